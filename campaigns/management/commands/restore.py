"""`dob restore FILE`."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from campaigns.management.backups.archive import contents
from campaigns.management.backups.restoring import restore
from campaigns.management.backups.taking import private_file
from campaigns.management.command import SiteCommand
from campaigns.management.database import prepare_database
from campaigns.management.server_lock import no_server


class Command(SiteCommand):
    help = "Make this site the one in a backup, from either database. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="what `dob backup` wrote")
        parser.add_argument("--overwrite", action="store_true", help="replace this site's accounts and campaigns")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        key_file = settings.DATA_DIR / "secret-key"
        with no_server():
            manifest = restore(file, overwrite=overwrite)
            with private_file(key_file) as stream:
                stream.write(manifest.secret_key.encode())
            prepare_database()
        self.stdout.write(f"Restored {contents(manifest)}, as of {manifest.taken_at}. Start the server afresh.")
        if os.environ.get("DOB_SECRET_KEY", "") not in ("", manifest.secret_key):
            self.stderr.write(
                "DOB_SECRET_KEY is not the key of the backup, so everyone would be signed out. "
                f"Before you start the server, unset it or set it to what is in {key_file}."
            )

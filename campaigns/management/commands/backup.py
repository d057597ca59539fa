"""`dob backup FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.management.backups.archive import contents
from campaigns.management.backups.taking import back_up
from campaigns.management.command import SiteCommand


class Command(SiteCommand):
    help = "Copy the whole site to one file, secrets included. The site can stay in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="where to write it; an earlier backup is replaced")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            manifest = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Backed up {contents(manifest)} to {file}.")
        self.stdout.write("It holds sealed orders, sign-ins and the secret key, so keep it private.")

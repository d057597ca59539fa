"""`dob export SLUG`."""

import shutil
import sys
from argparse import ArgumentParser
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from campaigns.management.arguments import no_such_campaign
from campaigns.management.command import SiteCommand
from campaigns.management.database import prepare_database
from campaigns.models import Campaign
from campaigns.queries.snapshot import snapshot
from campaigns.queries.transfer.zipped import write_export


class Command(SiteCommand):
    help = (
        "Print a campaign for `dob import`: as JSON or, if it has pictures, as a zip. Secrets stay behind: a battle "
        "not yet revealed comes back awaiting its levies, and an unsprung ambush as its check codes alone."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the campaign at /c/SLUG/")

    def handle(self, *, slug: str, **options: Any) -> None:
        prepare_database()
        # It is finished before any is printed, so that a slow pipe holds no snapshot open.
        with TemporaryFile(dir=settings.DATA_DIR) as file:
            with snapshot():
                campaign = Campaign.objects.filter(slug=slug).first()
                if not campaign:
                    raise no_such_campaign(slug)
                extension = write_export(campaign, file)
            if extension == "zip" and sys.stdout.isatty():
                raise CommandError(f"This campaign has pictures, so its export is a zip. Add `> {slug}.zip`.")
            file.seek(0)
            shutil.copyfileobj(file, sys.stdout.buffer)

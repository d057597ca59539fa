"""`dob export SLUG`."""

import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from campaigns.management.arguments import no_such_campaign
from campaigns.management.site import prepare_database
from campaigns.models import Campaign
from campaigns.queries.transfer.writing import exported


class Command(BaseCommand):
    help = (
        "Print a campaign as JSON, for `dob import`. Secrets stay behind: a battle not yet revealed comes back "
        "awaiting its levies, and an unsprung ambush as its fingerprints alone."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the campaign at /c/SLUG/")

    def handle(self, *, slug: str, **options: Any) -> None:
        prepare_database()
        campaign = Campaign.objects.filter(slug=slug).first()
        if not campaign:
            raise no_such_campaign(slug)
        sys.stdout.buffer.write(exported(campaign))

"""`dob import FILE`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from campaigns.actions.transfer.importing import import_for_host
from campaigns.management.arguments import seekable_input
from campaigns.management.command import SiteCommand
from campaigns.management.database import prepare_database
from campaigns.paths import path_to
from campaigns.queries.transfer.export_file import read_export_file
from campaigns.rules.refusal import Refusal

MOST_MEGABYTES = 200


class Command(SiteCommand):
    help = (
        f"Add an exported campaign of up to {MOST_MEGABYTES} MB, plus its pictures, to this site, and print a link "
        "for each organizer to join by."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="what `dob export` printed, or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        prepare_database()
        try:
            with seekable_input(file) as stream:
                invited = import_for_host(*read_export_file(stream, megabytes=MOST_MEGABYTES))
        except Refusal as refused:
            causes = [problem.message for problem in refused.problems]
            raise CommandError("\n".join(["Nothing was imported.", *causes])) from refused
        (campaign,) = {seat.campaign for seat, _ in invited}
        site = settings.SITE_URL or "http://127.0.0.1:8000"
        self.stdout.write(f"{campaign.name} is at {path_to('campaign', campaign.slug)}. No one has joined it yet.")
        for seat, token in invited:
            self.stdout.write(f"The invitation for {seat.name}, an organizer, good for one use:")
            self.stdout.write(f"{site}{reverse('link', args=[token])}")

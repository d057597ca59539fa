"""`dob audit`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns.management.arguments import no_such_campaign
from campaigns.management.command import SiteCommand
from campaigns.management.database import prepare_database
from campaigns.models import Campaign
from campaigns.queries.ledger.audit import audit
from campaigns.queries.snapshot import snapshot
from campaigns.rules.words import counted


class Command(SiteCommand):
    help = "Recompute honor, ranks and seals from the records. Exits 1 on any mismatch. Changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="the campaigns to audit (default: all)")

    def handle(self, *, slugs: list[str], **options: Any) -> None:
        prepare_database()
        known = list(Campaign.objects.order_by("slug").values_list("slug", flat=True))
        if unknown := [slug for slug in slugs if slug not in known]:
            raise no_such_campaign(unknown[0])
        found = []
        for slug in slugs or known:
            with snapshot():
                for campaign in Campaign.objects.filter(slug=slug):
                    found += [f"{slug}: {mismatch}" for mismatch in audit(campaign)]
        for line in found:
            self.stdout.write(line)
        audited = counted(len(slugs or known), "campaign")
        if found:
            raise CommandError(f"Audited {audited}: {counted(len(found), 'mismatch', 'mismatches')}.")
        self.stdout.write(f"Audited {audited}: no mismatch.")

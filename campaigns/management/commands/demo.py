"""`dob demo`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from campaigns.actions.campaign import hidden
from campaigns.actions.campaign.lifecycle import DEMO_SLUG
from campaigns.management.command import SiteCommand
from campaigns.management.database import prepare_database
from campaigns.management.demo.season import play_demo
from campaigns.models import Campaign
from campaigns.paths import path_to


class Command(SiteCommand):
    help = "Play a demo campaign, public at /c/demo/, in place of any earlier one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=9, help="2 to 250 (default: %(default)s)")
        parser.add_argument("--rounds", type=int, default=5, help="finished rounds, 0 to 100 (default: %(default)s)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed plays the same campaign")
        parser.add_argument("--no-photos", dest="photos", action="store_false", help="draw no pictures, to be quicker")

    def handle(self, *, players: int, rounds: int, seed: int, photos: bool, **options: Any) -> None:
        if not (2 <= players <= 250 and 0 <= rounds <= 100):
            raise CommandError("The demo takes 2 to 250 players and 0 to 100 rounds.")
        prepare_database()
        with transaction.atomic():
            for old in Campaign.objects.filter(slug=DEMO_SLUG):
                if old.seats.exclude(user=None).exists():
                    raise CommandError("People have joined the campaign at /c/demo/, so it was left alone.")
                hidden.discard(old.pk)
                hidden.clear(old.pk)
            campaign = play_demo(players=players, rounds=rounds, seed=seed, photos=photos)
        address = path_to("campaign", campaign.slug)
        self.stdout.write(f"{campaign.name} is at {address}, with {campaign.battles.count()} battles.")

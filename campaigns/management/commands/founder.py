"""`dob founder USERNAME`: who may found campaigns where sign-up is closed."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns.management.command import SiteCommand
from campaigns.management.database import prepare_database
from campaigns.models import User


class Command(SiteCommand):
    help = "Let an account found and import campaigns while sign-up is closed. With no username, list those who may."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?")
        parser.add_argument("--revoke", action="store_true", help="take the right away; they keep their campaigns")

    def handle(self, *, username: str | None, revoke: bool, **options: Any) -> str:
        prepare_database()
        if not username:
            names = User.objects.filter(is_founder=True).order_by("username").values_list("username", flat=True)
            return "\n".join(names) or "There are no founders yet."
        if not User.objects.filter(username__iexact=username).update(is_founder=not revoke):
            raise CommandError(f"No account is called {username}. A player chooses a username on their account page.")
        return f"{username} {'may not' if revoke else 'may'} found campaigns while sign-up is closed."

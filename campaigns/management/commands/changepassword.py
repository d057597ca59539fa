"""`dob changepassword`: the way back in for someone who gave no email address."""

from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from campaigns.actions.accounts.credentials import after_new_password
from campaigns.management.database import prepare_database
from campaigns.models import Seat, User


class Command(changepassword.Command):
    help = "Give an account a new password, and sign it out everywhere. With no username, list the organizers."
    requires_migrations_checks = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?")

    def handle(self, *, username: str | None, **options: Any) -> str:
        prepare_database()
        if not username:
            seats = Seat.objects.filter(is_organizer=True, user__isnull=False).order_by("campaign__name", "number")
            rows = seats.values_list("user__username", "name", "campaign__name")
            lines = [f"{account}: {name}, of {campaign}" for account, name, campaign in rows]
            return "\n".join(lines) or "There are no organizers yet."
        user = User.objects.filter(username__iexact=username).first()
        if not user:
            raise CommandError(f"No account is called {username}. With no username, this lists the organizers.")
        super().handle(username=user.username, database="default")
        after_new_password(user)
        return f"{user.username} can now sign in with the new password."

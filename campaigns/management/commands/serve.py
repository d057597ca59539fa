"""`dob serve`: the production server."""

import io
import os
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns.actions.campaign.lifecycle import DEMO_SLUG
from campaigns.management import network
from campaigns.management.backups.daily import back_up_daily
from campaigns.management.chores import keep_doing
from campaigns.management.command import SiteCommand
from campaigns.management.database import prepare_database, setup_lock
from campaigns.management.server_lock import serving
from campaigns.management.static_files import prepare_static_files
from campaigns.models import Campaign


class Command(SiteCommand):
    help = "Set up the data folder and run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, or all with --lan)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")
        parser.add_argument("--workers", type=int, default=1, help="worker processes (default: %(default)s)")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network join, by a QR code")
        parser.add_argument("--demo", action="store_true", help="load the demo campaign, if it is not there yet")

    def handle(self, *, host: str | None, port: int, workers: int, lan: bool, demo: bool, **options: Any) -> None:
        if not 1 <= workers <= 64:
            raise CommandError("--workers takes 1 to 64.")
        if settings.SENDS_MAIL and not (settings.SITE_URL or lan):
            raise CommandError("Mail holds links to the site, so DOB_EMAIL_URL needs DOB_URL too.")
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        address, port = network.claim(host, port)
        # Workers start afresh, and read their settings from the environment.
        os.environ["DOB_ALLOWED_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, *network.names_for(host, address)])
        greeting = _open_to_lan(address, port) if lan else _greeting(address, port)
        with serving():
            _prepare(demo=demo)
            threading.Thread(target=self._once_listening, args=(address, port, greeting), daemon=True).start()
            _run(address, port, workers)

    def _once_listening(self, address: str, port: int, greeting: str) -> None:
        network.await_listener(address, port)
        self.stdout.write(f"{greeting}\nIts data folder is {settings.DATA_DIR}. Ctrl+C stops it.")
        self.stdout.flush()
        if connection.vendor == "sqlite":
            # In this process, so that there is one however many workers there are, and it slows none of them.
            keep_doing(back_up_daily, 10 * 60)


def _url(address: str, port: int) -> str:
    return f"http://{network.in_url(address)}:{port}"


def _greeting(address: str, port: int) -> str:
    public = f", for {settings.SITE_URL}/" if settings.SITE_URL else ""
    wide = " and on every other address of this machine" if network.is_everywhere(address) else ""
    return f"dob is at {_url(network.from_here(address), port)}/{wide}{public}"


def _open_to_lan(address: str, port: int) -> str:
    """Make links use the machine's address on the network, and return the greeting that shows it."""
    import segno  # noqa: PLC0415

    found = network.lan_addresses() if network.is_everywhere(address) else [address]
    if not found:
        raise CommandError("This machine is on no network. Join the club’s Wi-Fi or a phone’s hotspot, and try again.")
    likeliest, *others = found
    url = _url(likeliest, port)
    os.environ["DOB_URL"] = url
    code = io.StringIO()
    segno.make(f"{url}/", micro=False).terminal(code, border=2, compact=True)
    greeting = f"{code.getvalue()}dob is at {url}/ for phones on the same network."
    if others:
        greeting += f"\nIf they cannot reach it, add --host with another address: {', '.join(others)}"
    return greeting


def _prepare(*, demo: bool) -> None:
    prepare_database()
    with setup_lock():
        prepare_static_files()
        if demo and not Campaign.objects.filter(slug=DEMO_SLUG).exists():
            call_command("demo")
    connection.close()
    if hasattr(connection, "close_pool"):  # only PostgreSQL has a pool
        connection.close_pool()


def _run(address: str, port: int, workers: int) -> None:
    from campaigns.management.server import Server  # noqa: PLC0415

    Server(address, port, workers).serve()

"""`dob serve`: the production server."""

import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connection

from campaigns.management.site import prepare_database, prepare_static_files
from campaigns.models import Campaign


class Command(BaseCommand):
    help = "Set up the data folder and run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")
        parser.add_argument("--workers", type=int, default=1, help="worker processes (default: %(default)s)")
        parser.add_argument("--demo", action="store_true", help="load the demo campaign, if it is not there yet")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        from granian import Granian  # noqa: PLC0415
        from granian.constants import Interfaces  # noqa: PLC0415
        from granian.log import LogLevels  # noqa: PLC0415

        prepare_database()
        prepare_static_files()
        if demo and not Campaign.objects.filter(slug="demo").exists():
            call_command("demo")
        connection.close()
        getattr(connection, "close_pool", lambda: None)()
        # Workers start afresh, and read their settings from the environment.
        os.environ["DOB_ALLOWED_HOSTS"] = ",".join(filter(None, [os.environ.get("DOB_ALLOWED_HOSTS"), host]))
        self.stdout.write(f"dob is at http://{host}:{port}/  (Ctrl+C stops it)")
        self.stdout.flush()
        Granian(
            "dob.worker:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=4,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.warning,
        ).serve()

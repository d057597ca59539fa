"""The `dob` command: every Django management command, and ours."""

import io
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a QR code that the terminal cannot show is no reason to stop.
        sys.stdout.reconfigure(errors="replace")
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dob.settings"))
    except OSError as error:
        sys.exit(f"The data folder cannot be used ({error}). Set DOB_DATA_DIR to one that can.")
    except (ImproperlyConfigured, ValueError) as error:
        sys.exit(f"A setting is wrong. {error}")
    try:
        execute_from_command_line(["dob", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)

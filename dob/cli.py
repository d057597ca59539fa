"""The `dob` command: every Django management command, and ours."""

import gc
import io
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from campaigns.queries import disk
from dob.datadir import hand_back


def main() -> None:
    # Importing and migrating make many objects and little garbage, so the collector need look less often.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a QR code that the terminal cannot show is no reason to stop.
        sys.stdout.reconfigure(errors="replace")
    try:
        settings = import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dob.settings"))
    except OSError as error:
        sys.exit(f"The data folder cannot be used ({error}). Set DOB_DATA_DIR to one that can.")
    except (ImproperlyConfigured, ValueError) as error:
        sys.exit(f"A setting is wrong. {error}")
    try:
        execute_from_command_line(["dob", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if not disk.was_full(error):
            raise
        sys.exit("The disk is full. Make room on it, and run the command again.")
    finally:
        hand_back(settings.DATA_DIR)

"""The `dob` command: every Django management command, and ours."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dob.settings")
    execute_from_command_line(["dob", *sys.argv[1:]])

#!/usr/bin/env python
"""The `dob` command, for a checkout."""

from dob.cli import main

if __name__ == "__main__":
    main()

"""Keeping secret links out of the log."""

import logging
import re

_TOKEN = re.compile(r"(/link/+|/password/reset/key/|/webhooks/\d+/)[^/\s]+", re.IGNORECASE)


class Discreet(logging.Formatter):
    """Django logs the path of every refused request. This blanks its token, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub(r"\1***", super().format(record))

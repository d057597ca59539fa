"""A week of daily backups, which `dob serve` keeps by itself on SQLite."""

from django.conf import settings
from django.db import connection

from campaigns import ambient
from campaigns.management.backups.taking import back_up
from campaigns.management.database import holds_data

KEPT = 7
_NAMES = "daily-????-??-??.dob"


def back_up_daily() -> None:
    """Take today's unless it is there. Older ones go by count, so a site that was off for a month still has seven."""
    folder = settings.DATA_DIR / "backups"
    today = folder / f"daily-{ambient.now():%Y-%m-%d}.dob"
    try:
        if today.exists() or not holds_data():
            return
        folder.mkdir(mode=0o700, exist_ok=True)
        back_up(today)
    finally:
        connection.close()
    others = sorted((path for path in folder.glob(_NAMES) if path != today), reverse=True)
    # A server that is stopped in the middle of a backup leaves its draft behind.
    drafts = [path for path in folder.glob(f".{_NAMES}.*") if today.name not in path.name]
    for path in [*others[KEPT - 1 :], *drafts]:
        path.unlink(missing_ok=True)

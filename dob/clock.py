"""A worker's chores. Each has its own thread, so a dead mail server delays no deadline, and a slow Discord no mail."""

import multiprocessing
import os
import signal
import threading
from functools import partial, update_wrapper

from django import db

from campaigns.management import server_lock
from campaigns.management.chores import keep_doing

# The pauses between one run of a chore and the next, in seconds.
TICK = 2
MINUTE = 60
SIX_HOURS = 6 * 60 * MINUTE


def start() -> None:
    """Call once Django is set up. Every worker runs every chore, and the database decides who does each job."""
    from campaigns.actions import cleanup  # noqa: PLC0415
    from campaigns.actions.campaign import hidden  # noqa: PLC0415
    from campaigns.actions.deadlines import expiry  # noqa: PLC0415
    from campaigns.notifications import channels, outbox  # noqa: PLC0415

    chores = [(expiry.fire_due, TICK), (hidden.clear_abandoned, MINUTE), (cleanup.sweep, SIX_HOURS)]
    for channel in channels.enabled_channels():
        chores.append((update_wrapper(partial(outbox.send_due, channel), outbox.send_due), TICK))
    if db.connection.vendor == "postgresql":
        chores.append((server_lock.pulse, server_lock.PULSE_SECONDS))
    for chore, pause in chores:
        keep_doing(chore, pause)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """Stop when `dob serve` is killed, or this worker would hold its port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

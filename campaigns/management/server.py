"""Granian, with the signals that a host expects."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer


class Server(MPServer):
    """A terminal signals every process of a command. Here only the main one responds, and it stops the workers."""

    def __init__(self, address: str, port: int, workers: int) -> None:
        super().__init__(
            "dob.worker:application",
            address=address,
            port=port,
            interface=Interfaces.RSGI,
            websockets=False,
            workers=workers,
            # Granian shares 1,024 places in the queue among its workers, and turns away whoever waits a second for one.
            backpressure=2048,
            backpressure_timeout=10_000,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.warning,
        )
        self.under_nohup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def signal_handler_interrupt(self, *args: Any) -> None:
        # A second signal may come while the first one's handler holds a lock.
        if not self.interrupt_signal:
            super().signal_handler_interrupt()  # type: ignore[no-untyped-call]

    def signal_handler_reload(self, *args: Any) -> None:
        """A hang-up, which Granian would take as an order to reload."""
        if not self.under_nohup:
            self.signal_handler_interrupt()

    def _spawn_workers(self, *args: Any, **kwargs: Any) -> None:
        with _terminal_signals_blocked():
            super()._spawn_workers(*args, **kwargs)  # type: ignore[no-untyped-call]

    def _respawn_workers(self, *args: Any, **kwargs: Any) -> None:
        with _terminal_signals_blocked():
            super()._respawn_workers(*args, **kwargs)


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """Block Ctrl+C and hang-ups for a while. A process started meanwhile keeps them blocked for good."""
    if sys.platform == "win32":
        yield
        return
    held = {signal.SIGINT, signal.SIGHUP}
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, held)
    try:
        # Starting this helper of multiprocessing lets SIGINT through again.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, held)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)

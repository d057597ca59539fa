"""What each worker of `dob serve` loads: the application, and the threads that keep its time."""

import gc
from importlib import import_module

from dob import clock
from dob.wsgi import application

__all__ = ["application"]

# Load the views before the first request, and spare the collector from ever walking through them.
import_module("dob.urls")
gc.freeze()
clock.start()

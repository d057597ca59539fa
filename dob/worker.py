"""What each worker of `dob serve` loads: the application, and its background threads."""

import gc
import sys
from importlib import import_module

from dob import clock
from dob.gateway import Gateway
from dob.wsgi import django

application = Gateway(django)

# Load the views before the first request, and spare the collector from ever walking through them.
import_module("dob.urls")
gc.freeze()
# A view releases the GIL for each row that it reads. Beside a long request, the default makes it wait 5 ms each time.
sys.setswitchinterval(0.0005)
clock.start()

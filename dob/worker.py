"""What each worker of `dob serve` loads: the application, and the threads that keep its time."""

from dob.clock import start
from dob.wsgi import application

__all__ = ["application"]

start()

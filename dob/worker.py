"""What each worker of `dob serve` loads: the application, and a thread that keeps the deadlines."""

from dob.wsgi import application

__all__ = ["application"]

"""The plain WSGI application. `dob serve` runs it through `dob.worker`, which adds the deadline clock."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dob.settings")
application = get_wsgi_application()

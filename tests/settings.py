"""The real settings, in a scratch data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["DOB_DATA_DIR"] = tempfile.mkdtemp(prefix="dob-test-")
atexit.register(shutil.rmtree, os.environ["DOB_DATA_DIR"], ignore_errors=True)

from dob.settings import *  # noqa: E402, F403
from dob.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and real servers share it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # No test cuts the power. Real servers still wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
    # Rows that were asked for in no order come backwards, so that code which counts on one fails.
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA reverse_unordered_selects=ON;"
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
# Each test client loads the middleware, and WhiteNoise would list the static files every time.
WHITENOISE_AUTOREFRESH = True

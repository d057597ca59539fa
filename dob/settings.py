"""The one settings file. docs/hosting.md lists the environment variables."""

from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from environ import Env

from dob import environment
from dob.datadir import secret_key

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = (
    Path(environment.text("DOB_DATA_DIR") or platformdirs.user_data_dir("dob", appauthor=False)).expanduser().resolve()
)
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = environment.switch("DOB_DEBUG", False)
SECRET_KEY = environment.text("DOB_SECRET_KEY") or secret_key(DATA_DIR)
SITE_URL: str = environment.text("DOB_URL").rstrip("/")
_site = urlsplit(SITE_URL)
if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
    raise ImproperlyConfigured(f"DOB_URL must look like https://dob.example.org, not {SITE_URL!r}.")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.names("DOB_ALLOWED_HOSTS")]
ALLOWED_HOSTS += [split_domain_port(_site.netloc)[0]] if SITE_URL else []
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "campaigns.views.site.errors.stale_form"
SIGNUP_OPEN: bool = environment.switch("DOB_SIGNUP", True)
# The most that a request may carry, files included. Django holds the rest of a form to 2.5 MB.
MOST_REQUEST_BYTES = 24 * 1024 * 1024
# /tmp may be memory.
FILE_UPLOAD_TEMP_DIR = DATA_DIR
# Seconds of silence after which an upload or a download is given up.
TRANSFER_TIMEOUT = environment.number("DOB_TRANSFER_TIMEOUT", 30, least=1)
# Where in `request.META` the server puts the status for a body that it could not take in whole.
NOT_TAKEN_IN = "dob.not_taken_in"
# What one account may store.
QUOTA_MEGABYTES: int = environment.number("DOB_QUOTA_MB", 50, least=1)
# What the pictures of one campaign may come to.
PICTURE_MEGABYTES: int = environment.number("DOB_PICTURES_MB", 50, least=1)
# A domain's form has 11 fields for each of up to 200 troop types.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500

# X-Forwarded-For and X-Forwarded-Proto are believed only when the host says how many proxies set them.
ALLAUTH_TRUSTED_PROXY_COUNT: int = environment.number("DOB_PROXIES", 0)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if ALLAUTH_TRUSTED_PROXY_COUNT else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _site.scheme == "https"
SECURE_SSL_HOST = _site.netloc or None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# These two ask for HSTS on subdomains and in browsers' preload lists, which would bind sites that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
]
MIDDLEWARE = [
    "campaigns.views.site.middleware.refuse_incomplete_requests",
    "campaigns.views.site.middleware.assume_https",
    "campaigns.views.site.middleware.protect_secret_links",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "dob.compression.compress_text",
    "csp.middleware.CSPMiddleware",
    "dob.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.views.site.middleware.forbid_caching",
    "campaigns.views.site.redirects.answer_redirects",
    "campaigns.views.site.middleware.renew_sessions",
    "campaigns.views.site.middleware.ShowRefusals",
    "campaigns.views.battles.phone_guard.PhoneGuard",
]
ROOT_URLCONF = "dob.urls"
WSGI_APPLICATION = "dob.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        # For the widgets of Django's forms.
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "campaigns.templating.environment.environment",
            "context_processors": ["campaigns.templating.environment.request_values"],
        },
    }
]
FORM_RENDERER = "campaigns.forms.base.Renderer"

DATABASES = {"default": Env.db_url_config(environment.text("DATABASE_URL") or "sqlite://")}
_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    if _database["NAME"] == ":memory:":
        _database["NAME"] = DATA_DIR / "dob.sqlite3"
    _database["ENGINE"] = "dob.backends.sqlite3"
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
    }
elif _database["ENGINE"].endswith("postgresql"):
    _database["ENGINE"] = "dob.backends.postgresql"
    # One connection for each of a worker's four threads and four for its chores. The pool's pauses
    # between tries double until `reconnect_timeout`, so a short one brings the site back as soon as the database is.
    _pool = {"min_size": 1, "max_size": 8, "timeout": 5, "reconnect_timeout": 3}
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {}), "pool": _pool}
    # Only a statement whose values are sent apart from it can be prepared.
    _database["OPTIONS"]["server_side_binding"] = True
    _database["CONN_HEALTH_CHECKS"] = True
else:
    raise ImproperlyConfigured("DATABASE_URL must begin postgres:// or sqlite://.")
# Seconds that PostgreSQL may take over one query. A command waits as long as it takes; `dob.wsgi` sets a limit.
QUERY_TIMEOUT: int | None = None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    # Rate limits, which every worker must share.
    "default": {
        "BACKEND": "dob.backends.cache.DatabaseCache",
        "LOCATION": "dob_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # Public parts of pages, keyed by a stamp or by their content, so that they are never stale.
    "template_fragments": {"BACKEND": "dob.fragments.FragmentCache", "OPTIONS": {"MAX_ENTRIES": 400}},
}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

USE_I18N = False
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = ["dob.sessions.Backend"]
SESSION_ENGINE = "dob.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# A player with no password has only his session, so it lasts the season.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
# Signing in never waits for an address. It can reset a password only once its owner has confirmed it.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_ADAPTER = "campaigns.views.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "campaigns.forms.accounts.SignInForm",
    "signup": "campaigns.forms.accounts.SignUpForm",
    "change_password": "campaigns.forms.accounts.ChangePasswordForm",
    "reset_password": "campaigns.forms.accounts.ResetForm",
    "reset_password_from_key": "campaigns.forms.accounts.NewPasswordForm",
    "user_token": "campaigns.forms.accounts.ResetTokenForm",
}
# A whole club shares one address, so the limits by address are wide. Those by account are what stop a guesser.
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "reset_password": "20/m/ip,5/h/key",
    "send_code": "5/h/key,10/h/user",
    "try_code": "10/h/user",
    # A browser's own limit comes first, so that one who has reached it uses up no more of his club's.
    "personal_key": "10/5m/key,120/m/ip",
    "ask_back": "10/h/key,120/h/ip",
    "join": "240/m/ip",
    "upload": "60/m/ip",
    "account": "20/m/user",
    "take_back": "5/15m/key",
}

SENDS_MAIL = bool(environment.text("DOB_EMAIL_URL"))
if SENDS_MAIL:
    vars().update(Env.email_url_config(environment.text("DOB_EMAIL_URL")))
DEFAULT_FROM_EMAIL = environment.text("DOB_EMAIL_FROM") or f"dob@{_site.hostname or 'localhost'}"
EMAIL_TIMEOUT = 20
# Besides Discord's own, organizers may give webhook addresses that begin with this.
WEBHOOK_PREFIX: str = environment.prefix("DOB_WEBHOOK_PREFIX")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"class": "dob.logs.Discreet", "format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "loggers": {
        # In place of Django's own handlers, which would print a path as it is.
        "django": {"handlers": [], "level": "WARNING"},
        # Its error page says what to set, and scanners would fill the log with it.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
}

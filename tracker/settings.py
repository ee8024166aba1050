from pathlib import Path

from django.utils.functional import lazy

from . import data_folder

BASE_DIR = Path(__file__).resolve().parent.parent

DEBUG = False
SECRET_KEY = lazy(data_folder.secret_key, str)()  # lazy, so that `replay` writes nothing
ALLOWED_HOSTS = ["*"]  # the list changes while we run, so `middleware.Guard` checks it
ROOT_URLCONF = "tracker.urls"
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "tracker",
    "grapple_rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "lucide",
]

MIDDLEWARE = [
    "tracker.middleware.Guard",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tracker.middleware.SignInRequired",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"builtins": ["django.templatetags.static", "lucide.templatetags.lucide"]},
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"
CRISPY_FAIL_SILENTLY = False

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.DATA_DIR / "wrastle.sqlite3",
        "OPTIONS": {
            # Without WAL and IMMEDIATE, two writers fail at once where they could have queued.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = data_folder.DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

# Every port on localhost shares one cookie jar, so ours need names of their own.
SESSION_COOKIE_NAME = "wrastle_session"
CSRF_COOKIE_NAME = "wrastle_csrf"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "tracker.views.signin.csrf_failure"
# Hides the token in a path. "no-referrer" would also make plain form posts fail the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it on a plain LAN address

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"without_tokens": {"()": "tracker.logs.WithoutTokens"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "without_tokens", "level": "ERROR"}
    },
    "root": {"handlers": ["console"]},
}

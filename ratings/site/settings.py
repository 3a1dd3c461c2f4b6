"""One file, driven by the environment. docs/deployment.md lists the variables."""

import datetime as dt
import logging
import re
from pathlib import Path
from urllib.parse import urlsplit

import environ

from ratings.site.home import home, private_file, secret_key
from ratings.site.variables import database, number, require, text, whole

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent.parent
HOME = home()

DEBUG = env.bool("FROSTRANK_DEBUG", False)
DEMO = env.bool("FROSTRANK_DEMO", False)
SECRET_KEY = text("FROSTRANK_SECRET_KEY") or secret_key(HOME)

# Addresses

SITE_URL = text("FROSTRANK_URL").rstrip("/")
require(
    re.fullmatch(r"(https?://[^/\s]+)?", SITE_URL),
    "FROSTRANK_URL must look like https://ratings.example.org, with no path.",
)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(SITE_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
TLS = SITE_URL.startswith("https://")
PROXIES = whole("FROSTRANK_PROXIES", int(TLS))
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = TLS
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if TLS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = TLS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None

# Storage

if text("DATABASE_URL"):
    DATABASES = {"default": database("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": private_file(HOME / "frostrank.sqlite3")}
    }
DATABASES["default"].update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Readers never wait under WAL. Writers queue at BEGIN, where waiting is safe.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 300,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536; "
        "PRAGMA journal_size_limit=67108864",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = text("REDIS_URL")
require(re.match(r"$|rediss?://", REDIS_URL), "REDIS_URL must look like redis://127.0.0.1:6379/0.")
LOCAL_CACHE = "django.core.cache.backends.locmem.LocMemCache"
CACHES: dict[str, dict] = {
    "default": {"BACKEND": LOCAL_CACHE, "OPTIONS": {"MAX_ENTRIES": 20_000}},
    # Keyed by the data's version, so each process can keep its own and still agree with the others.
    "pages": {"BACKEND": LOCAL_CACHE, "LOCATION": "pages", "OPTIONS": {"MAX_ENTRIES": 500}},
}
if REDIS_URL:
    CACHES["shared"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }

MEDIA_ROOT = HOME / "uploads"
MEDIA_ROOT.mkdir(mode=0o700, exist_ok=True)
MEDIA_URL = "/media/"
STATIC_URL = "/static/"
# Served straight from the installed packages, so there is no build step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

# Work

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 1,
    "socket_timeout": 5,
    "max_retries": 0,
    # With it, an acknowledgement that finds Redis gone never frees its slot, and the worker goes deaf.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_PUBLISH_RETRY = False  # the database remembers what is owed, and the next sweep finds it
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # in memory, so there is no file for a crash to spoil
GATHER_SECONDS = 1  # imports closer together than this share a recompute
SWEEP_SECONDS = number("FROSTRANK_SWEEP_SECONDS", 60)
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "ratings.tasks.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}
}
BACKGROUND_THREAD = True  # with no broker, the web process does the work itself

SYNC = text("FROSTRANK_SYNC").lower().replace(",", " ").split()
require(set(SYNC) <= {"nhl", "ibu"}, "FROSTRANK_SYNC can list only nhl, ibu.")
SYNC_MINUTES = number("FROSTRANK_SYNC_MINUTES", 30)
SYNC_PACE_SECONDS = number("FROSTRANK_SYNC_PACE", 1)
NHL_URL = text("FROSTRANK_NHL_URL", "https://api-web.nhle.com/v1/")
IBU_URL = text("FROSTRANK_IBU_URL", "https://bw.biathlonresults.com/modules/sportapi/api/")
IBU_KEY = text("FROSTRANK_IBU_KEY")

# Django

INSTALLED_APPS = [
    "ratings.site",
    "lab",
    "ratings",
    "ratings.site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "corsheaders.middleware.CorsMiddleware",
    "ratings.site.sizes.SizeLimitMiddleware",
    "ratings.site.throttle.ThrottleMiddleware",
    "ratings.site.cache.PageCacheMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "ratings.site.urls"
WSGI_APPLICATION = "ratings.site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel the templates are inside the package, where APP_DIRS finds them.
        "DIRS": [PACKAGE.parent / "templates"] if not (PACKAGE / "templates").is_dir() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["ratings.templatetags.figures", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ratings.views.base.site",
            ],
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False
LANGUAGE_CODE = "en"
FORMAT_MODULE_PATH = "ratings.site.formats"

# Security

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
OTP_TOTP_ISSUER = "Frostrank"
# By address and not by name, or any stranger could lock the editor out.
AXES_LOCKOUT_PARAMETERS = ["ip_address"]
AXES_CLIENT_IP_CALLABLE = "ratings.site.throttle.client_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = dt.timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "ratings.site.login.locked_out"
AXES_SENSITIVE_PARAMETERS = ["username", "code", "csrfmiddlewaretoken"]  # passwords get typed as names
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_METHODS = ["GET", "HEAD", "OPTIONS"]
CORS_ALLOW_HEADERS = ["accept", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After", "Link", "X-Data-Updated"]
# Requests a minute from one address.
API_RATE = whole("FROSTRANK_API_RATE", 1200)
SIMULATION_RATE = whole("FROSTRANK_SIMULATION_RATE", 60)

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "ratings.api.renderers.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "ratings.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Frostrank API",
    "DESCRIPTION": "Ratings, results, predictions and odds. Reading needs no key. Every list is paged, and "
    "comes whole as CSV with `format=csv`.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "POSTPROCESSING_HOOKS": [],
}

LOG_LEVEL = text("FROSTRANK_LOG_LEVEL", "INFO").upper()
require(
    LOG_LEVEL in logging.getLevelNamesMapping(), "FROSTRANK_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR."
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "ratings.site.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"ratings": {"level": LOG_LEVEL}, "django": {"handlers": [], "level": "WARNING"}},
}

import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from dealer.sources import Limits
from pokersite import configuration
from pokersite.configuration import env, number, one_of

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = configuration.data_folder()
REDIS_URL = env.str("REDIS_URL", "")
SECRET_KEY = configuration.secret_key(DATA_DIR, shared=bool(REDIS_URL))
DEBUG = one_of("POKERSITE_DEBUG", "off", "on") == "on"

# Where the site is
PROXIED = one_of("POKERSITE_PROXY", "off", "on") == "on"
SITE_URL = configuration.site_url(PROXIED)
SITE_HOST = configuration.bracketed(urlsplit(SITE_URL).hostname or "")
SSH_PORT = number("POKERSITE_SSH_PORT", 2222)
ALLOWED_HOSTS = [SITE_HOST, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
if PROXIED or SITE_URL.startswith("https:"):  # only a proxy can give TLS
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 86400
    # These two would bind the operator's other subdomains, which are not ours to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The operator's limits and choices
BOT_LIMITS = Limits(**{name: number(f"POKERSITE_MAX_{name.upper()}", n) for name, n in Limits()._asdict().items()})
REPOSITORY_MEGABYTES = number("POKERSITE_MAX_REPOSITORY_MEGABYTES", 1024)
MAX_PLAYERS = number("POKERSITE_MAX_PLAYERS", 5)
VERSIONS_AN_HOUR = number("POKERSITE_MAX_VERSIONS_AN_HOUR", 60)
TEST_HANDS_A_DAY = number("POKERSITE_MAX_TEST_HANDS_A_DAY", 200_000)
MIN_FREE_MEGABYTES = number("POKERSITE_MIN_FREE_MEGABYTES", 1024)
KEEP_HANDS_DAYS = number("POKERSITE_KEEP_HANDS_DAYS", 0)
PERSON_SECONDS = number("POKERSITE_PERSON_SECONDS", 30)
APPROVE_VERSIONS = one_of("POKERSITE_APPROVE_VERSIONS", "off", "on") == "on"
SIGNUP_OPEN = one_of("POKERSITE_SIGNUP", "open", "closed") == "open"
SIGNUP_DOMAINS = env.str("POKERSITE_SIGNUP_DOMAINS", "").lower().replace(",", " ").replace("@", " ").split()
TIME_ZONE = env.str("POKERSITE_TIME_ZONE", "UTC")

INSTALLED_APPS = [
    *("jobs", "accounts", "submissions", "histories", "tables", "tournaments", "pokersite"),
    "pokersite.apps.AdminConfig",
    *(f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages", "staticfiles")),
    *("allauth", "allauth.account", "allauth.mfa", "allauth.socialaccount", "django.contrib.humanize"),
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "pokersite.middleware.ContentSecurityPolicy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "pokersite.middleware.Refusals",
]
ROOT_URLCONF = "pokersite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "pokersite.formatting"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic to run
# whitenoise's files are small, so it does no harm that Django reads each whole.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_NUMBER_FILES = 1

# Embedded or scaled out
SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "site.sqlite3",
    # A transaction that starts by reading cannot wait for the write lock later, so each takes it at once.
    "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"},
}
DATABASES: dict[str, Any] = {"default": env.db("DATABASE_URL") if env.str("DATABASE_URL", "") else SQLITE}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    # A frozen worker must not hold its rows' locks for longer than its leases.
    DATABASES["default"].setdefault("OPTIONS", {})["options"] = "-c idle_in_transaction_session_timeout=10s"
    DATABASES["default"]["OPTIONS"].setdefault("connect_timeout", 10)
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "tables.broadcast.InProcessLayer"}}
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
# The cache holds the rate limits' counts, which its default of 300 entries would forget on a busy day.
CACHES: dict[str, Any] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
}
if REDIS_URL:
    CACHES["default"] = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # with a limit, a pool that runs as a thread stalls for up to 2 s
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "tables"
CELERY_TASK_ROUTES = {
    "tournaments.tasks.play_a_match": {"queue": "matches"},
    "submissions.tasks.*": {"queue": "builds"},
    "tables.tasks.tidy": {"queue": "builds"},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULE = {
    "tick": {"task": "tables.tasks.tick", "schedule": 1, "options": {"expires": 5}},
    "events": {"task": "tournaments.tasks.tick", "schedule": 1, "options": {"expires": 5}},
    "tidy": {"task": "tables.tasks.tidy", "schedule": 300, "options": {"expires": 300}},
}

# Accounts
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
HAS_MAIL_SERVER = bool(env.str("EMAIL_URL", ""))
LOGIN_REDIRECT_URL = "dashboard"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*" if SIGNUP_DOMAINS else "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SIGNUP_DOMAINS else "optional" if HAS_MAIL_SERVER else "none"
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.username_validators"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Pokersite] "
# A hall of 500 shares one address, and a refused form counts too. Guessing is held back by the limit for each account.
ACCOUNT_RATE_LIMITS = {
    "reset_password": "100/m/ip,5/m/key",
    "reset_password_from_key": "1000/m/ip",
    "signup": "1000/10m/ip",
    "login": "1000/m/ip",
    "login_failed": "500/m/ip,5/5m/key",
}
MFA_TOTP_ISSUER = "Pokersite"
MFA_ALLOW_UNVERIFIED_EMAIL = not SIGNUP_DOMAINS  # or a site with no mail server could have no second factor
SOCIALACCOUNT_AUTO_SIGNUP = False  # so that the form checks the name and the address
if GITHUB_CLIENT_ID := env.str("POKERSITE_GITHUB_CLIENT_ID", ""):
    INSTALLED_APPS.append("allauth.socialaccount.providers.github")
    SOCIALACCOUNT_PROVIDERS = {
        "github": {"APP": {"client_id": GITHUB_CLIENT_ID, "secret": env.str("POKERSITE_GITHUB_SECRET")}}
    }
globals().update(env.email("EMAIL_URL", default="consolemail://"))
DEFAULT_FROM_EMAIL = env.str("POKERSITE_MAIL_FROM", f"pokersite@{SITE_HOST}")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "pokersite.logs.Brief", "format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

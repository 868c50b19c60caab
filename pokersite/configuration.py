"""What the operator chooses, by environment variable. docs/operating.md lists them."""

import ipaddress
import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

MIN_KEY_LENGTH = 50  # as Django's deployment check asks

env = environ.Env()


def number(name: str, default: int) -> int:
    try:
        return int(env.str(name, "") or default)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a whole number, not {env.str(name)!r}") from None


def one_of(name: str, *choices: str) -> str:
    """The first choice is the default."""
    if (chosen := str(env.str(name, "")).strip().lower() or choices[0]) not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {chosen!r}")
    return chosen


def data_folder() -> Path:
    folder = Path(env.str("POKERSITE_DATA", "") or platformdirs.user_data_path("pokersite")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / "secret_key").exists():
            (folder / "secret_key").touch(0o600)
    except OSError as error:
        raise ImproperlyConfigured(f"the data folder {folder} cannot be used: {error.strerror}") from None
    return folder


def secret_key(folder: Path, shared: bool) -> str:
    if key := env.str("POKERSITE_SECRET_KEY", ""):
        if len(key) < MIN_KEY_LENGTH:
            raise ImproperlyConfigured(
                f"POKERSITE_SECRET_KEY needs {MIN_KEY_LENGTH} characters or more: `openssl rand -hex 32` makes one"
            )
        return str(key)
    if shared:
        raise ImproperlyConfigured("with REDIS_URL, set POKERSITE_SECRET_KEY: every process needs the same one")
    with FileLock(folder / "secret_key.lock"):
        if not (file := folder / "secret_key").read_text():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()


def site_url(proxied: bool) -> str:
    """From the public address: a URL, or a bare domain or IP.

    A bare one gets the port that is served or, behind a proxy, the usual port, with TLS for a domain.
    """
    address = str(env.str("POKERSITE_ADDRESS", "")).strip().lower() or "localhost"
    if _is_ipv6(address):
        address = f"[{address}]"
    if proxied and "://" not in address:
        is_domain = re.search(r"\.[a-z][^.]*$", address) is not None
        address = f"{'https' if is_domain else 'http'}://{address}"
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise ValueError
        port = parts.port or (None if "://" in address else number("POKERSITE_PORT", 8000))
    except ValueError:
        raise ImproperlyConfigured(f"POKERSITE_ADDRESS must be a domain or an IP, not {address!r}") from None
    usual = port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{bracketed(parts.hostname)}{'' if usual else f':{port}'}"


def bracketed(host: str) -> str:
    return f"[{host}]" if _is_ipv6(host) else host


def _is_ipv6(text: str) -> bool:
    try:
        return ipaddress.ip_address(text).version == 6
    except ValueError:
        return False

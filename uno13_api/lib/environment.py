"""Reads environment variables, and names the one that is wrong. An empty variable counts as unset.

django-environ reads only our URLs. Its other readers take a mistyped switch for "off" and a secret that begins with
"$" for the name of another variable, and their errors name no variable.
"""

import os
import re
import secrets
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str, *, default: bool = False) -> bool:
    value = text(name).lower()
    if not value:
        return default
    if value not in ("1", "on", "true", "yes", "0", "off", "false", "no"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ("1", "on", "true", "yes")


def number(name: str, default: int, *, least: int = 0, most: int = 1_000_000) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and least <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def one_of(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def origins(name: str) -> list[str]:
    values = [value.rstrip("/").lower() for value in items(name)]
    for value in values:
        if not re.fullmatch(r"\*|localhost|[a-z][a-z0-9+.-]*://[^/*]+", value):
            raise ImproperlyConfigured(f"{name} lists origins like https://app.example.com, not {value!r}.")
    return values


def rates(name: str, defaults: dict[str, str]) -> dict[str, str]:
    """The defaults, with those replaced that the variable lists as name=rate."""
    chosen = dict(defaults)
    for item in items(name):
        which, _, rate = item.lower().partition("=")
        if which not in defaults or not re.fullmatch(
            r"[1-9][0-9]{0,8}/([1-9][0-9]{0,3})?(second|minute|hour|day)s?", rate
        ):
            raise ImproperlyConfigured(
                f"{name} takes items like moves=600/minute, for {', '.join(defaults)}; not {item!r}."
            )
        chosen[which] = rate
    return chosen


def url(name: str, *schemes: str, default: str = "") -> str:
    value = text(name, default)
    try:
        parts = urlsplit(value)
        readable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        readable = False
    if value and not readable:
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(f"{name} must be a URL like {schemes[0]}://host:port.")
    return value


def file_text(name: str) -> str:
    """What is in the file that the variable names."""
    if not text(name):
        return ""
    try:
        content = Path(text(name)).expanduser().read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{name} must name a file that can be read: {error.strerror}.") from error
    except UnicodeError:
        content = ""
    if not content:
        raise ImproperlyConfigured(f"{name} names a file that is empty, or not text.")
    return content


def needed(name: str, *, by: str) -> str:
    """A variable that must be set if that other one is."""
    if text(by) and not text(name):
        raise ImproperlyConfigured(f"{by} needs {name} too.")
    return text(name)


def needs_extra(name: str, extra: str, *modules: str) -> None:
    if text(name) and not all(map(find_spec, modules)):
        raise ImproperlyConfigured(f"{name} needs more packages: install UNO13 with its extra, as uno13[{extra}].")


def folder(name: str, default: str) -> Path:
    path = Path(text(name, default)).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{name}: cannot create the folder {path}: {error.strerror}.") from error
    return path


def temporary_folder(name: str, called: str) -> Path:
    """Like `folder`, but by default in the place that all users share, where another may have been first."""
    path = folder(name, f"{tempfile.gettempdir()}/{called}")
    if path.name != called or path.stat().st_uid != os.geteuid():
        raise ImproperlyConfigured(f"{path} belongs to another user. Set {name} to a folder of your own.")
    return path


def kept_secret(path: Path) -> str:
    """The secret in this file, which is generated on first use."""
    try:
        if not path.exists():
            # Linking a finished file lets processes that start together agree on one secret.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot write {path}: {error.strerror}. Set UNO13_SECRET_KEY.") from error
    if not (secret := path.read_text().strip()):
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to have a new secret generated.")
    return secret

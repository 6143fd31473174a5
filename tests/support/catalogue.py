"""Keeps the Latvian catalogue in step with the code, with no gettext: `python -m tests.support.catalogue`."""

import io
import os
from pathlib import Path

import django
from babel.messages import extract, mofile, pofile
from django.utils import translation
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "uno13_api/locale/lv/LC_MESSAGES/django.po"
COMPILED = SOURCE.with_suffix(".mo")

_HEADER = rb"""msgid ""
msgstr ""
"Project-Id-Version: uno13 1\n"
"Language: lv\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
_CALLS = extract.DEFAULT_KEYWORDS | {"gettext_lazy": None, "gettext_noop": None, "ngettext_lazy": (1, 2)}
# The messages of DRF's own that our fields can give.
_DRF = {
    "Field": ("required", "null"),
    "CharField": ("blank", "max_length", "min_length"),
    "IntegerField": ("max_value", "min_value"),
    "FloatField": ("invalid", "overflow"),
    "UUIDField": ("invalid",),
    "ListField": ("not_a_list", "empty", "max_length", "min_length"),
    "DictField": ("not_a_dict",),
}


def marked_messages():
    """Every message that a player may read. The admin is in English."""
    from rest_framework import fields

    with translation.override(None):
        found = [str(getattr(fields, name).default_error_messages[key]) for name, keys in _DRF.items() for key in keys]
    for path in sorted(path for package in ("uno13_api", "players", "games") for path in (ROOT / package).rglob("*")):
        if path.suffix in (".py", ".html") and "admin" not in path.relative_to(ROOT).with_suffix("").parts:
            text = path.read_text(encoding="utf-8")
            if path.suffix == ".html":
                text = "\n".join(line.strip() for line in templatize(text).splitlines())
            if "gettext" in text:
                found += [message for _, message, _, _ in extract.extract("python", io.BytesIO(text.encode()), _CALLS)]
    return list(dict.fromkeys(found))


def read():
    with SOURCE.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def untranslated(catalogue):
    return [message.id for message in catalogue if message.id and (message.fuzzy or not all(forms(message.string)))]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text or [""])


def update():
    catalogue = read()
    known = {message.id: message.string for message in catalogue if message.id}
    for message_id in known:
        del catalogue[message_id]
    for message_id in marked_messages():
        catalogue.add(message_id, known.get(message_id, ""))
    with SOURCE.open("wb") as file:
        file.write(_HEADER)
        pofile.write_po(file, catalogue, width=120, omit_header=True)
    with COMPILED.open("wb") as file:
        mofile.write_mo(file, catalogue)
    for message_id in untranslated(catalogue):
        print(f"Translate in {SOURCE.relative_to(ROOT)}, then run this again: {message_id!r}")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    update()

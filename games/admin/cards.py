"""Cards as HTML. The colour is always written out too, so that nothing depends on seeing it."""

from collections.abc import Iterable
from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import engine
from uno13_api.adminkit import markup

_FACES = {"draw2": "+2", "draw4": "+4", "wild": ""}


@cache
def card(name: engine.Card) -> SafeString:
    """A chip in a sentence; the style sheet makes it a whole card on the table."""
    face = engine.FACE_OF[name]
    return format_html(
        '<span class="card card-{0} face-{1}"><span>{0}</span> <b>{2}</b></span>',
        engine.COLOR_OF[name] or "wild",
        face,
        _FACES.get(face, face),
    )


def cards(names: Iterable[engine.Card]) -> SafeString:
    return markup.joined(map(card, names))


def hand(names: Iterable[engine.Card]) -> SafeString:
    return cards(sorted(names, key=engine.CARD_NAMES.index))


def color(name: engine.Color) -> SafeString:
    return format_html('<span class="color card-{0}">{0}</span>', name)

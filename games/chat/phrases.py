"""What strangers can say to each other. Each reads it in their own language. Messages store the keys."""

from django.utils.translation import gettext_lazy as _

PHRASES = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "oops": _("Oops!"),
    "ouch": _("Ouch!"),
    "sorry": _("Sorry!"),
    "thanks": _("Thanks!"),
    "one_moment": _("One moment, please."),
    "good_game": _("Good game!"),
    "rematch": _("Another one?"),
    "bye": _("I have to go. Bye!"),
}

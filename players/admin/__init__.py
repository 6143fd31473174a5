"""Players in the admin, and its sign-in page."""

from players.admin import players as players

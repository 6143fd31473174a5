"""Players in the admin, and its sign-in page."""

from players.admin import players as players
from players.admin import sign_up_links as sign_up_links

"""Checking an exported match, with no server and no database."""

from games.fairplay.export import FORMAT, FORMAT_VERSION, Export, ExportedEntry, ExportedPlayer, ExportedSeat, as_file
from games.fairplay.replaying import Mismatch, replay
from games.fairplay.verifying import verify

__all__ = [
    "FORMAT",
    "FORMAT_VERSION",
    "Export",
    "ExportedEntry",
    "ExportedPlayer",
    "ExportedSeat",
    "Mismatch",
    "as_file",
    "replay",
    "verify",
]

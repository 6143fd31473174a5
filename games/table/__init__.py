"""What a match stores beside the engine's state: its seats, clocks and the events of its log. Pure."""

from games.table.stored import Clock, Occupant, OnAbsence, Table, Turn, resolve_clock

__all__ = ["Clock", "Occupant", "OnAbsence", "Table", "Turn", "resolve_clock"]

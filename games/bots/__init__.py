"""Computer players. A bot gets its own seat's view and what it remembers of its own log, and nothing else."""

from games.bots.inference import remember
from games.bots.levels import LEVELS, REMEMBERS, Level, choose
from games.bots.memory import Memory

__all__ = ["LEVELS", "REMEMBERS", "Level", "Memory", "choose", "remember"]

"""Bots against each other, in memory: for measuring the bots, the rules and standing orders."""

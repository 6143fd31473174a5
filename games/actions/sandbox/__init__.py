"""Matches from set positions, with time that can be advanced: for building and testing clients."""

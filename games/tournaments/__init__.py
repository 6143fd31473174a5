"""Tournaments: `entries` is what people ask for, `rounds` what follows by itself, and `standings` what they read."""

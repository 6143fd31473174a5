"""Breaks a running service on purpose, and checks that it kept its promises. See docs/reliability.md."""

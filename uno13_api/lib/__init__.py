"""Plumbing that knows nothing of UNO or HTTP."""

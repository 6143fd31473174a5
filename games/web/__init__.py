"""The web table: one page of static files that plays through the public API."""

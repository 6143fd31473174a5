"""Server-Sent Events, served on the event loop with no thread or database connection for each stream."""

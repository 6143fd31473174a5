"""Steps taken on a match while `games.changes` holds its lock. Nothing here commits or talks to Redis."""

"""Talk at a table. A message is no entry of the log, and holds the match's lock only to get its number."""

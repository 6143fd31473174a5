"""What someone asks for, a file a feature. Each write goes through `games.change.transaction`."""

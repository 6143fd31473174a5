"""What stands between two players: friendship, blocks and reports."""

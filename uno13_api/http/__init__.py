"""What every endpoint shares: parsing, problems, paging, rate limits, the schema. It knows nothing of the game."""

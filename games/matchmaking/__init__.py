"""Quick match: players say what they seek, and a job seats those who suit each other."""

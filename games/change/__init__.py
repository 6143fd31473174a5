"""What runs under a match's lock. Only `transaction` commits, or talks to Redis."""

"""One file for each way in which a message can leave, and one line for it in `registry`."""

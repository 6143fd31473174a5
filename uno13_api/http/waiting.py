"""Under load, a request can look something up for those that wait behind it, and spare each a round trip.

The server that queues them puts both keys in each environ.
"""

WAITING = "uno13.waiting"  # a function that gives so many environs from the head of the queue
FOUND_AHEAD = "uno13.found_ahead"  # a dict, for what a request ahead has looked up

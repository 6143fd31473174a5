"""Prometheus collectors. With PROMETHEUS_MULTIPROC_DIR set, as `uno13` does, they add up across processes."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Histogram(
    "uno13_request_seconds",
    "Time taken to answer a request",
    ["method", "route", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
MOVES = Counter("uno13_moves", "Moves stored, by who made them", ["by"])
SWEEP_LAG = Histogram(
    "uno13_sweep_lag_seconds", "How late the sweep took up due work", buckets=(0.25, 0.5, 1, 2, 5, 15, 60, 300)
)
STREAMS = Gauge("uno13_streams", "Open streams", multiprocess_mode="livesum")
NOTICES = Counter("uno13_notices", "Attempts to deliver a notice", ["outcome"])
RATE_LIMITED = Counter("uno13_rate_limited", "Requests refused by a rate limit", ["name"])
REFUSED = Counter("uno13_refused", "Requests refused before they reached a thread", ["code"])

"""Sizes and rates; docs/limits.md lists them."""

from uno13_api.lib import environment as env

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
UNO13_BODY_SECONDS = env.number("UNO13_BODY_SECONDS", 10, least=1)
UNO13_MAX_STREAMS = env.number("UNO13_MAX_STREAMS", 15_000, least=1)
UNO13_STREAMS_PER_PLAYER = env.number("UNO13_STREAMS_PER_PLAYER", 30, least=1)
UNO13_STREAM_HEARTBEAT_SECONDS = env.number("UNO13_STREAM_HEARTBEAT_SECONDS", 15, least=1)
UNO13_STREAM_CHECK_SECONDS = env.number("UNO13_STREAM_CHECK_SECONDS", 5, least=1)
UNO13_RATE_LIMITS = env.flag("UNO13_RATE_LIMITS", default=True)
UNO13_RATES = env.rates(
    "UNO13_RATES",
    {
        "reads": "600/10seconds",  # a short window, so that a whole allowance spent at once delays nobody for long
        "writes": "300/minute",
        "anonymous": "6000/minute",
        "estimates": "20/minute",
        "streams": "240/minute",
        "exports": "60/minute",
        "own_data": "20/hour",
        "profile": "20/hour",
        # Those by address are above what a room of 300 does on one Wi-Fi.
        "signup": "1000/hour",
        "guests": "1000/hour",
        "signin_address": "1000/minute",
        "signin_account": "10/minute",
        "signin_anywhere": "60/hour",
        "signin_besieged": "5/hour",
        "current_password": "30/hour",
        "join_codes": "1500/minute",
        "moves": "1200/minute",
        "matches": "300/hour",
        "messages": "20/minute",
        "friend_requests": "50/hour",
        "reports": "20/hour",
        "sign_up_links": "20/day",
        "mail": "10/hour",
        "sandbox": "600/minute",
    },
)

"""Which notice a change calls for, and its words. `players.delivery` takes it from there.

`outbox` writes notices. When one is due, `delivery` asks `relevance` whether it still holds, `gathering` what else
its mail should cover and `content` for the words, and hands it over.
"""

"""Whether an export is true to its seed, to the rules, and to what a player saved before the deal."""

import re
from collections.abc import Sequence

from games.engine import State, seed_hash
from games.fairplay.bookkeeping import check_seats, with_labels_checked
from games.fairplay.export import Export
from games.fairplay.replaying import Mismatch, as_json, calls_off, replay


def verify(export: Export, *, saved_hash: str | None = None, saved_lucks: Sequence[str] = ()) -> State | None:
    """The match's last state, None if nothing was dealt. Raises Mismatch at the first thing that is wrong."""
    lucks = [seat.luck or "" for seat in export.seats]
    _check_seed(export, saved_hash)
    for luck in saved_lucks:
        if export.position is not None:
            raise Mismatch(None, "the first table was laid out by hand, so no luck went into it")
        if luck not in lucks:
            raise Mismatch(None, f"no seat has the luck {luck!r}")
    if [seat.seat for seat in export.seats] != list(range(len(export.seats))):
        raise Mismatch(None, "the seats are not numbered 0, 1, 2 and so on")
    entries = with_labels_checked(export.moves)
    state = replay(
        rules=export.rules,
        rules_version=export.rules_version,
        seed=export.seed,
        lucks=lucks,
        people=[seat.bot is None for seat in export.seats],
        position=export.position,
        entries=entries,
    )
    _check_outcome(export, state)
    check_seats(export)
    return state


def _check_seed(export: Export, saved_hash: str | None) -> None:
    if not re.fullmatch("[0-9a-fA-F]{64}", export.seed):
        raise Mismatch(None, "the seed is not 64 hexadecimal digits")
    if seed_hash(export.seed) != export.seed_hash.lower():
        raise Mismatch(None, "the seed does not hash to the file's seed_hash")
    if saved_hash is not None and saved_hash.lower() != export.seed_hash.lower():
        raise Mismatch(None, f"the seed hashes to {export.seed_hash}, not to the seed_hash that you saved")


def _check_outcome(export: Export, state: State | None) -> None:
    result = state.result if state else None
    endings = (event["status"] for entry in export.moves for event in entry.events if calls_off(event))
    status = "finished" if result else next(endings, None)
    if status is None:
        raise Mismatch(len(export.moves) + 1, "it is missing: the log stops before the match has ended")
    if status != export.status:
        raise Mismatch(None, f"the status is {export.status}, but by its log the match was {status}")
    if export.result != result:
        raise Mismatch(None, f"the result is {as_json(export.result)}, but the replay gives {as_json(result)}")
    scores = [seat.score for seat in export.seats]
    replayed = list(state.scores) if state else [0] * len(scores)
    if scores != replayed:
        raise Mismatch(None, f"the seats' scores are {scores}, but the replay gives {replayed}")

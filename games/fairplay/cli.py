"""`uno13 verify FILE`."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from games.engine import State
from games.fairplay.export import Export
from games.fairplay.reading import Unreadable, read_export
from games.fairplay.replaying import Mismatch
from games.fairplay.verifying import verify

VERIFIED, WRONG, UNREADABLE = 0, 1, 2


def main(argv: Sequence[str]) -> int:
    """`argv` is what follows the word `verify`."""
    options = _parser().parse_args(argv)
    try:
        export = read_export(sys.stdin.buffer.read() if options.file == "-" else Path(options.file).read_bytes())
        state = verify(export, saved_hash=options.seed_hash, saved_lucks=options.luck)
    except (OSError, Unreadable) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        sys.stderr.write(f"Cannot verify {options.file}: {cause}.\n")
        return UNREADABLE
    except Mismatch as mismatch:
        sys.stdout.write(f"WRONG: {mismatch}.\n")
        return WRONG
    sys.stdout.write(_report(export, state, held_to_both=bool(options.seed_hash and options.luck)))
    return VERIFIED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="uno13 verify",
        description="Replay an exported match from its seed, and name the first entry that is wrong.",
        epilog="Exit status: 0 verified, 1 wrong, 2 unreadable.",
    )
    parser.add_argument("file", help="the reply of GET /api/v1/matches/{id}/export; - reads standard input")
    parser.add_argument("--seed-hash", type=_hash, help="the seed_hash that you saved before the deal")
    parser.add_argument("--luck", action="append", default=[], help="the luck that you sent; may be repeated")
    return parser


def _hash(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{64}", text.strip()):
        raise argparse.ArgumentTypeError("a seed_hash is 64 hexadecimal digits")
    return text.strip()


def _report(export: Export, state: State | None, *, held_to_both: bool) -> str:
    lines = [f"OK: all {len(export.moves)} entries of match {export.id} agree with its seed and the rules."]
    if state is None:
        lines.append(f"It was {export.status} before the deal.")
    else:
        winners = f" Winning seats: {list(state.result.winners)}." if state.result else ""
        lines.append(f"It was {export.status} in partija {state.number}. Scores: {list(state.scores)}.{winners}")
    if export.position is not None:
        lines.append("This is a sandbox match: its first table was laid out by hand, not shuffled.")
    elif not held_to_both:
        lines.append("To rule out a seed chosen to suit the deal, give both --seed-hash and --luck as you saved them.")
    return "\n".join(lines) + "\n"

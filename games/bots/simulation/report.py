"""A tally in words and figures."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, sqrt
from statistics import NormalDist, fmean, median

from games.bots.simulation.pace import Ending
from games.bots.simulation.playing import Tally

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% confidence interval of a rate."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(centre - margin, 0), min(centre + margin, 1)


def report(tally: Tally, line_up: Sequence[str], *, cpu_seconds: float, whole_matches: bool, with_orders: bool) -> str:
    lengths = tally.turns_per_partija
    unit, wins = ("matches", tally.matches_won) if whole_matches else ("partijas", tally.partijas_won)
    lines = [f"{'bot':<8}{unit + ' won':>13}{'rate':>8}  {'95% interval':<16}ms a decision: mean, 99.9%, longest"]
    for place, level in enumerate(line_up):
        lines.append(_rate(level, wins[place], tally.matches) + _timing(tally.decision_microseconds[place]))
    if whole_matches:
        lines.append(f"{'bot':<8}{'best score':>13}{'rate':>8}  {'95% interval':<16}a tie counts for nobody")
        lines += [_rate(level, tally.best_scores[place], tally.matches).rstrip() for place, level in enumerate(line_up)]
    lines += [
        f"Partijas: {len(lengths):,}, of which {len(lengths) - tally.partijas_won.total():,} blocked",
        f"Turns a partija: mean {fmean(lengths):.1f}, median {median(lengths):g}, longest {max(lengths)}",
        f"Steps: {tally.steps:,}, at {tally.steps / max(cpu_seconds, 1e-9):,.0f} per second of CPU, bots included",
    ]
    if with_orders:
        needed, turns = tally.turns_needing_a_person, sum(lengths)
        lines.append(
            f"With standing orders, people are needed in {needed / turns:.1%} of turns ({needed:,} of {turns:,})"
        )
    return "\n".join(lines)


def _rate(level: str, count: int, games: int) -> str:
    low, high = wilson_interval(count, games)
    return f"{level:<8}{count:>13,}{count / games:>8.1%}  {f'{low:.1%} to {high:.1%}':<16}"


def _timing(microseconds: Counter[int]) -> str:
    times = sorted(microseconds.elements())
    if not times:
        return "none made"
    return ", ".join(f"{time / 1000:.2f}" for time in (fmean(times), times[len(times) * 999 // 1000], times[-1]))


def pace_report(matches: Sequence[Sequence[Ending]]) -> str:
    partijas = f"Matches: {len(matches):,}, of {fmean(map(len, matches)):.1f} partijas on average"
    return f"{days_report('match', [endings[-1].day for endings in matches])}\n{partijas}"


def days_report(of: str, lengths: Sequence[float]) -> str:
    days = sorted(lengths)
    ninetieth = days[ceil(len(days) * 0.9) - 1]
    return f"Days a {of}: median {median(days):.1f}, 90th percentile {ninetieth:.1f}, longest {days[-1]:.1f}"

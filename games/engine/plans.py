"""Plans: a ranked hand that takes all of a seat's turns until something worth waking for happens.

Whether a plan moves depends on `reason_to_wake` and its count of turns, and neither looks at a hidden card. So the
time that a plan takes tells the others nothing.
"""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from games.engine.cards import COLORS, FACE_OF, Card, Cards, Color, is_wild, longest_color
from games.engine.errors import Malformed
from games.engine.legality import ACCEPT, CHALLENGE, DRAW, PASS
from games.engine.moves import SAME_TURN_GOES_ON, SeatMove, check_form, needs_target
from games.engine.rule_of_thumb import best_swap, harms_the_side, is_bluff, worth_of
from games.engine.visibility import SeatView

AgainstDraw4 = Literal["accept", "challenge", "ask"]
StopReason = Literal["wake_at", "draw4", "turns", "new_deal"]


class RankedCard(msgspec.Struct, frozen=True, omit_defaults=True):
    """With no `color`, a wild names the hand's longest; with no `target`, a 7 swaps with the smallest hand."""

    card: Card
    color: Color | None = None
    target: int | None = None


class Plan(msgspec.Struct, frozen=True):
    """How a seat's turns are to be taken while its player is away."""

    cards: tuple[RankedCard, ...] = ()
    keep: Cards = ()
    turns: int | None = None
    wake_at: int = 1
    draw4: AgainstDraw4 = "accept"


class RunningPlan(msgspec.Struct, frozen=True, omit_defaults=True):
    plan: Plan
    unplayed: tuple[RankedCard, ...]  # a copy that is drawn later does not inherit a played card's rank
    someone_was_low: bool
    turns_taken: int = 0


def begin(plan: Plan, view: SeatView) -> RunningPlan:
    return RunningPlan(plan, plan.cards, _someone_is_low(plan, view))


def check(plan: Plan, view: SeatView) -> None:
    """Raise Malformed for a colour or target that its card can't take."""
    for index, ranked in enumerate(plan.cards):
        color = ranked.color or (COLORS[0] if is_wild(ranked.card) else None)
        target = _completed(view, RankedCard(ranked.card)).target if ranked.target is None else ranked.target
        try:
            check_form(view.rules, SeatMove("play", ranked.card, color, target), seat=view.seat, playing=view.playing)
        except Malformed as error:
            raise Malformed(f"cards.{index}.{error.field}", error.reason) from None


def ranking(view: SeatView, named: Sequence[RankedCard] = ()) -> list[RankedCard]:
    """The whole hand, best first: the named cards that it holds, and then the others as the rule of thumb suggests."""
    ranked, rest = [], list(view.hand)
    for each in named:
        if each.card in rest:
            rest.remove(each.card)
            ranked.append(each)
    return ranked + sorted(
        map(RankedCard, rest),
        key=lambda each: _worth_of_holding(view, each.card) - worth_of(view, _completed(view, each)),
    )


def choices(view: SeatView) -> list[RankedCard]:
    """Each colour or target that a card in the hand can be given."""
    cards = dict.fromkeys(view.hand)
    colors = [RankedCard(card, color=color) for card in cards if is_wild(card) for color in COLORS]
    return colors + [
        RankedCard(card, target=seat) for card in cards if needs_target(view.rules, card) for seat in _others(view)
    ]


def reason_to_wake(running: RunningPlan, view: SeatView) -> StopReason | None:
    """Why the plan leaves this turn to its player, if it does."""
    if running.plan.draw4 == "ask" and CHALLENGE in view.legal_moves:
        return "draw4"
    if _someone_is_low(running.plan, view) and not running.someone_was_low:
        return "wake_at"
    return None


def move_on_turn(running: RunningPlan, view: SeatView) -> tuple[SeatMove, RunningPlan | None]:
    """The plan's move, and the plan afterwards: None once it has taken its last turn."""
    move = _choose(running, view)
    taken = running.turns_taken + (move.type not in SAME_TURN_GOES_ON)
    if taken == running.plan.turns:
        return move, None
    return move, replace(after(running, move), someone_was_low=_someone_is_low(running.plan, view), turns_taken=taken)


def after(running: RunningPlan, move: SeatMove) -> RunningPlan:
    """The plan once its seat has made this move."""
    for index, ranked in enumerate(running.unplayed):
        if ranked.card == move.card:
            return replace(running, unplayed=running.unplayed[:index] + running.unplayed[index + 1 :])
    return running


def _choose(running: RunningPlan, view: SeatView) -> SeatMove:
    if view.phase == "color":
        return SeatMove("choose_color", color=longest_color(view.hand))
    playable = {move.card for move in view.legal_moves}
    plays = [_completed(view, each) for each in ranking(view, running.unplayed) if each.card in playable]
    honest = [move for move in plays if not is_bluff(view, move)]
    named = {each.card for each in running.unplayed}
    wanted = [move for move in honest if move.card in named or not harms_the_side(view, move)]
    free = [move for move in wanted if len(view.hand) == 1 or move.card not in running.plan.keep]
    challenges = running.plan.draw4 == "challenge" and not harms_the_side(view, CHALLENGE)
    others = (CHALLENGE, ACCEPT) if challenges else (ACCEPT,)
    without_a_card = [move for move in (*others, DRAW, PASS) if move in view.legal_moves]
    # `force_play` can leave nothing but a kept card or, at the very last, a bluff.
    return (free or without_a_card or honest or plays)[0]


def _worth_of_holding(view: SeatView, card: Card) -> float:
    """A plan plays to go out, and its player can be woken to shed points. So it holds on to what helps it to finish."""
    rules = view.rules
    sure_last_card = is_wild(card) and rules.finish_on_action
    answer = FACE_OF[card] == "draw2" and rules.draw_answer != "none"
    pair = rules.jump_in and view.hand.count(card) > 1
    return 90 * sure_last_card + 6 * answer + 4 * pair


def _completed(view: SeatView, ranked: RankedCard) -> SeatMove:
    color = (ranked.color or longest_color(view.hand)) if is_wild(ranked.card) else None
    target = None
    if needs_target(view.rules, ranked.card):
        target = ranked.target if ranked.target in _others(view) else best_swap(view)
    return SeatMove("play", ranked.card, color, target, uno=True)


def _others(view: SeatView) -> list[int]:
    return [seat for seat, playing in enumerate(view.playing) if playing and seat != view.seat]


def _someone_is_low(plan: Plan, view: SeatView) -> bool:
    return min(view.card_counts[seat] for seat in _others(view)) <= plan.wake_at

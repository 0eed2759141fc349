"""Help while a setup is being made: how far each minimum is met, and where a counter may go."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from setup_solver.game.setup import Setup
from setup_solver.game.units import Unit
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import span_of
from setup_solver.rules.wording import bounds_of, counted_text, joined, where_text


@dataclass(frozen=True, slots=True)
class Progress:
    rule: str
    cites: tuple[str, ...]
    nation: str
    # What the minimum asks for, such as "10 x 2-3 infantry in the border zone".
    label: str
    have: int
    min: int
    max: int | None
    met: bool
    # False for a quota that is only due.
    binds: bool


def progress_of(ruleset: Ruleset, setup: Setup) -> list[Progress]:
    count, _ = evaluator_for(ruleset).add_up(setup.counts())
    result = []
    for tally in ruleset.tallies:
        applies = all(any(guard.outcome(count).possibly for guard in group) for group in tally.guards)
        if not tally.least or not applies or tally.to_build or tally.breach in ("note", "not_checked"):
            continue
        _, least, most = bounds_of(tally, count, certain=False)
        if least:
            label = f"{counted_text(ruleset, tally, least)} {where_text(tally)}"
            numbers = span_of(tally.amount, count).low, least, most
            met = tally.outcome(count).certainly
            result.append(
                Progress(
                    tally.rule.id, tally.rule.cites, joined(tally.nations), label, *numbers, met, tally.binds
                )
            )
    return result


def places_open_to(ruleset: Ruleset, setup: Setup, nation: str, unit: Unit) -> list[str]:
    board, counts = ruleset.board, setup.counts()
    count, _ = evaluator_for(ruleset).add_up(counts)
    spots = board.everywhere.certain & ~(board.kind_masks["city"] | board.kind_masks["stated"])
    for tally in ruleset.tallies:
        term = tally.amount.term
        if term and tally.most and tally.binds and not tally.guards and nation in term.nations:
            weight = term.weigh(unit).high
            if weight and span_of(tally.amount, count).high + weight > span_of(tally.most, count).low:
                spots &= ~term.region.possible
    places = list(board.spots_in(spots))
    for room in ruleset.rooms:
        if (net := room.net(nation, unit)) > 0:
            loads = Counter[str]()
            for (owner, other, name), number in counts.items():
                loads[name] += room.net(owner, other) * number
            places = [place for place in places if loads[place.name] + net <= room.capacity(place).low]
    return [place.name for place in places]

"""The United States plays from Fall 1939, whenever war breaks out in Europe (GS 10.21, 10.24)."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from setup_solver.game.forces import Forces, UnitCounts
from setup_solver.game.rule import Facts
from setup_solver.game.units import Unit
from setup_solver.transition.calendar.facts import pacific_start_turn


def redated(classic: Forces, facts: Facts) -> Forces:
    """Forces that were listed for a Fall 1939 start, in a war that starts in any turn."""
    start = pacific_start_turn(facts)
    if start == 1:
        return classic
    # The first turn's builds are compulsory, and the later ones are not.
    at_start = Counter(classic.at_start) + Counter(classic.allowable if start < 1 else {})
    delayed: dict[int | None, UnitCounts] = {start: classic.allowable} if start > 1 else {}
    turns = {turn: turn + start - 1 for turn in classic.delayed if turn is not None}
    delayed |= {max(1, moved): classic.delayed[turn] for turn, moved in turns.items()}
    may_have_grown = facts["moment"] == "setup" and min(turns.values()) < 1
    unlisted = classic.unlisted + ("ground", "air") * may_have_grown
    return replace(classic, at_start=dict(at_start), allowable={}, delayed=delayed, unlisted=unlisted)


def compulsory_builds(forces: Forces, facts: Facts) -> Counter[Unit]:
    """The units of a redated pool that the United States must have built during the war so far."""
    start = pacific_start_turn(facts)
    if facts["moment"] == "setup" or facts["storm_over_asia"] or not 1 <= start <= int(facts["turn"] or 1):
        return Counter()
    return forces.possible_by(start) - forces.possible_by(start - 1)

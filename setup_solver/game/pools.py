"""The forces that follow from a scenario's facts, by `constraints/tables/forces.toml`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from setup_solver.game.data import load_table
from setup_solver.game.forces import Forces
from setup_solver.game.rule import Facts, holds
from setup_solver.game.units import Unit, units_from_table

_Row = Mapping[str, Any]


def commonwealth_forces(facts: Facts) -> dict[str, Forces]:
    """The pools of Canada, South Africa, Australia and India, before `with_additions`."""
    forces: dict[str, Forces] = {}
    for row in _rows_in_force(facts):
        if not row.get("bonus"):
            forces[row["nation"]] = _plus(forces.get(row["nation"], Forces()), row, facts)
    return forces


def with_additions(forces: Mapping[str, Forces], facts: Facts) -> dict[str, Forces]:
    """Every nation's forces, with what research and production add whoever listed the pool."""
    result, now = dict(forces), int(facts["turn"] or 1)
    for row in _rows_in_force(facts):
        if row.get("bonus"):
            result[row["nation"]] = _plus(result[row["nation"]], row, facts)
        if "factors" in row:
            result[row["nation"]] = replace(result[row["nation"]], producible_factors=row["factors"])
    openings = {int(facts["spring_1942_turn"] or 0), _first_turn_of_war_with_japan(facts)}
    earlier = {turn: _producible(facts, turn - 1) for turn in sorted(openings) if 1 < turn <= now}
    for name, units in _producible(facts, now).items():
        result[name] = replace(
            result[name],
            producible=dict(Counter(result[name].producible) | units),
            producible_before={turn: dict(each[name]) for turn, each in earlier.items()},
        )
    return result


def _first_turn_of_war_with_japan(facts: Facts) -> int:
    """The first Allied turn after the outbreak; the earliest possible, unless the facts date it."""
    since = facts["allied_turns_since_japan_war"]
    return 1 if since is None else int(facts["turn"] or 1) - int(since) + 1


def _producible(facts: Facts, turn: int) -> defaultdict[str, Counter[Unit]]:
    """By nation, what production can have added by this or an earlier turn."""
    at_war = facts["britain_japan_war"] and turn >= _first_turn_of_war_with_japan(facts)
    then = {**facts, "turn": turn, "britain_japan_war": at_war}
    found = defaultdict[str, Counter[Unit]](Counter)
    for row in _rows_in_force(then):
        if "producible" in row:
            found[row["nation"]] |= _units(row, "producible", then)
    return found


def _rows_in_force(facts: Facts) -> Iterator[_Row]:
    for row in load_table("forces")["forces"]:
        when = row.get("when", {})
        if holds(tuple(when) if isinstance(when, list) else (when,), facts):
            yield row


def _units(row: _Row, key: str, facts: Facts) -> Counter[Unit]:
    times = int(facts[row["per"]["fact"]] or 0) // row["per"]["steps"] if "per" in row else 1
    return Counter({unit: count * times for unit, count in units_from_table(row.get(key, {})).items()})


def _plus(forces: Forces, row: _Row, facts: Facts) -> Forces:
    delayed = dict(forces.delayed)
    if arriving := _units(row, "delayed", facts):
        delayed[row["turn"]] = dict(Counter(delayed.get(row["turn"], {})) + arriving)
    return replace(
        forces,
        at_start=dict(Counter(forces.at_start) + _units(row, "at_start", facts)),
        allowable=dict(Counter(forces.allowable) + _units(row, "allowable", facts)),
        delayed=delayed,
    )

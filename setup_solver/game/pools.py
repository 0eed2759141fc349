"""The forces that follow from a scenario's facts, by `constraints/tables/forces.toml`."""

from __future__ import annotations

from collections import Counter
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
    result = dict(forces)
    for row in _rows_in_force(facts):
        pool = result[row["nation"]]
        if row.get("bonus"):
            pool = _plus(pool, row, facts)
        producible = Counter(pool.producible) | _units(row, "producible", facts)
        result[row["nation"]] = replace(pool, producible=dict(producible))
    return result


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

"""Puts a conflict into plain words, with the numbers that clash."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from setup_solver.game.units import Unit
from setup_solver.rules.capacity import Room
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.tally import NOTHING, Tally, constant_of
from setup_solver.rules.wording import (
    amount_text,
    bounds_of,
    counted_text,
    joined,
    placement_text,
    sentence,
    where_text,
)
from setup_solver.solver.explain.conflicts import Conflict
from setup_solver.solver.model.supply import PLENTY

_DOUBT = (
    "These rules can be met together only by leaning on something unknown: a disputed hex, a base that our "
    "map may lack, a nation left out, or forces, a choice or a fact that the scenario does not give."
)


def _demand(conflict: Conflict, tally: Tally) -> tuple[str, int | None, int | None]:
    _, least, most = bounds_of(tally, lambda _: NOTHING, conflict.certain)
    who, where = joined(tally.nations, most=6) or "The sheet", where_text(tally)
    if tally.least and not constant_of(tally.least):
        return f"The least that {who} must have {where} depends on other units.", None, most
    if least is not None and least == most:
        return f"{who} must have exactly {counted_text(conflict.ruleset, tally, least)} {where}.", least, most
    limits = [f"must have at least {counted_text(conflict.ruleset, tally, least)}"] if least else []
    if most is not None:
        limits.append(
            f"may have at most {counted_text(conflict.ruleset, tally, most)}" if most else "may have none"
        )
    return f"{who} {' and '.join(limits)} {where}." if limits else tally.doubt, least, most


def _tally_findings(conflict: Conflict) -> Iterator[Finding]:
    by_rule: dict[str, list[Tally]] = defaultdict(list)
    for tally in conflict.tallies:
        by_rule[tally.rule.id].append(tally)
    for tallies in by_rule.values():
        rule, demands = tallies[0].rule, [_demand(conflict, tally) for tally in tallies]
        nations = {name for tally in tallies for name in tally.nations}
        message = " ".join([sentence(rule.text), *(text for text, _, _ in demands)])
        nation = nations.pop() if len(nations) == 1 else None
        yield Finding(rule.id, rule.kind, rule.cites, message, nation, None, *demands[0][1:])


def _room_finding(room: Room) -> Finding:
    rule, most = room.rule, room.rule.max.base if room.rule.max else 0
    limit = f"Each {rule.room['per']} holds {amount_text(rule.selection, most)}."
    return Finding(rule.id, rule.kind, rule.cites, f"{sentence(rule.text)} {limit}", max=most)


def _forces_finding(conflict: Conflict) -> Finding:
    scenario, rule = conflict.ruleset.scenario, conflict.ruleset.pool_rule
    units: dict[str, dict[Unit, int]] = defaultdict(dict)
    for (nation, unit), supply in (conflict.supplies or {}).items():
        if supply.most < PLENTY and unit.branch != "base":
            units[nation][unit] = supply.most
    said = [
        f"{name} {'has' if scenario.forces[name].complete else 'is only known to have'} "
        f"{scenario.nations[name].listing(own) or 'none'}."
        for name, own in units.items()
    ]
    text = sentence(rule.text) if rule else "Only known units are placed."
    message = " ".join(
        [text, "Of the units concerned:" if said else "No such unit is known to be at hand.", *said]
    )
    return Finding(
        "forces",
        "forces",
        rule.cites if rule else (),
        message,
        next(iter(units)) if len(units) == 1 else None,
    )


def conflict_report(conflict: Conflict) -> Report:
    """One finding for each rule: violations if the conflict is certain, and otherwise undecided."""
    findings = [*_tally_findings(conflict), *map(_room_finding, conflict.rooms)]
    if conflict.supplies is not None:
        findings.append(_forces_finding(conflict))
    lines = tuple(sorted({each.line for each in conflict.entries if each.line}))
    places = tuple(dict.fromkeys(each.place for each in conflict.entries))
    kept = joined(f"{placement_text(conflict.ruleset, each)} for {each.nation}" for each in conflict.entries)
    remarks = [f"The sheet fixes {kept}."] * bool(kept) + [_DOUBT] * (not conflict.certain)
    findings[-1] = replace(findings[-1], message=" ".join([findings[-1].message, *remarks]))
    found = tuple(replace(each, lines=lines, places=places) for each in findings)
    return Report(violations=found) if conflict.certain else Report(undecided=found)

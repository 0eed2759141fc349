"""A report as a flat list of figures, and what differs between two reports."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from setup_solver.analysis.holdings import STATES, Holding, Strength
from setup_solver.analysis.scorecard.score import ARRIVALS, ECONOMY, POLITICS
from setup_solver.analysis.study import Figure, Study
from setup_solver.game.rule import Rule, holds
from setup_solver.game.scenario import Scenario

Value = bool | int | float | str | None
# Section, subject and name.
Key = tuple[str, str, str]


class Change(NamedTuple):
    """`before` is the other scenario's. None is unknown, and `ABSENT` that there is no such thing."""

    section: str
    subject: str
    name: str
    before: Value
    after: Value


ABSENT = "none"


def _holding_figures(section: str, subject: str, holding: Holding) -> Iterator[Figure]:
    for state in STATES:
        for measure in Strength._fields:
            name = f"{state.replace('_', ' ')} {'BRPs' if measure == 'brps' else measure}"
            yield Figure(section, subject, name, holding.figure(state, measure))


def figures_of(study: Study) -> list[Figure]:
    """The scorecard's figures and then the rest of the report's, each once."""
    scores = (Figure("scorecard", each.subject, each.name, each.value) for each in study.scores)
    return list({each.key: each for each in (*scores, *_inventory(study))}.values())


def _inventory(study: Study) -> Iterator[Figure]:
    for front in study.fronts:
        for side in front.sides:
            yield Figure("front", front.name, f"{side.name} min", side.min)
            yield Figure("front", front.name, f"{side.name} max", side.max)
        yield Figure("front", front.name, "ratio", front.ratios["ratio"])
    for holding in study.sides:
        yield from _holding_figures("side", holding.side_title, holding)
    for holding in study.nations:
        yield from _holding_figures("nation", holding.name, holding)


def _inputs(scenario: Scenario) -> dict[Key, Value]:
    found: dict[Key, Value] = {("fact", name, "value"): value for name, value in scenario.facts.items()}
    found |= {("control", name, "controller"): owner for name, owner in scenario.control.items()}
    for name, forces in scenario.forces.items():
        lists = {"at start": forces.at_start, "allowable": forces.allowable, "delayed": forces.all_delayed()}
        for state, units in lists.items():
            listed = scenario.nations[name].listing(units)
            found["forces", name, state] = listed or (ABSENT if forces.complete else None)
    return found


def _results(study: Study) -> dict[Key, Value]:
    """What only a scenario with a legal setup has."""
    found: dict[Key, Value] = {figure[:3]: figure.value for figure in figures_of(study)}
    for status in study.rules:
        found["rule", status.rule.id, "limit"] = status.demand or status.rule.text
        found["rule", status.rule.id, "redundant"] = status.redundant
        found["rule", status.rule.id, "slack"] = ABSENT if status.slack is None else status.slack
    for due in study.due:
        found["due", due.rule.id, "quota"] = due.demand or due.rule.text
        found["due", due.rule.id, "short by"] = due.short
    found |= {("forced", each.nation, each.place): each.units for each in study.forced}
    return found


def _barred(study: Study) -> dict[tuple[str, str], set[str]]:
    return {(each.nation, unit): set(each.never) for each in study.unreachable for unit in each.units}


def _reach_changes(before: Study, after: Study) -> Iterator[Change]:
    """Only the places that differ, with the units that share a change together."""
    old, new = _barred(before), _barred(after)
    shared: dict[tuple[str, str, str], list[str]] = {}
    for key in {**old, **new}:
        was, now = old.get(key, set()), new.get(key, set())
        if was != now:
            ends = (", ".join(sorted(places)) or ABSENT for places in (was - now, now - was))
            shared.setdefault((key[0], next(ends), next(ends)), []).append(key[1])
    for (nation, opened, closed), units in shared.items():
        yield Change("unreachable", nation, ", ".join(units), opened, closed)


def _rule_changes(before: Scenario, after: Scenario) -> Iterator[Change]:
    def in_force(scenario: Scenario) -> dict[str, Rule]:
        return {rule.id: rule for rule in scenario.rules if holds(rule.when, scenario.facts)}

    old, new = in_force(before), in_force(after)
    for name in {**old, **new}:
        if (name in old) != (name in new):
            yield Change("rule", name, "in force", name in old, name in new)
        elif old[name] != new[name]:
            yield Change("rule", name, "definition", "as written", "changed")


def _differences(old: dict[Key, Value], new: dict[Key, Value]) -> Iterator[Change]:
    for key in {**new, **old}:
        before, after = old.get(key, ABSENT), new.get(key, ABSENT)
        # A new rule or nation is not worth a line for each thing that it is not or has not.
        if before != after and not (ABSENT in (before, after) and 0 in (before, after) and key[2] != "slack"):
            yield Change(*key, before, after)


def changes_between(before: Study, after: Study) -> list[Change]:
    """Figures that need a legal setup are compared only if both scenarios have one."""

    def verdict(study: Study) -> dict[Key, Value]:
        conflict = ", ".join(each.rule for each in study.report.violations) or ABSENT
        return {
            ("verdict", "legal setup", "exists"): study.feasible,
            ("verdict", "conflict", "rules"): conflict,
        }

    def pools(study: Study) -> dict[Key, Value]:
        unplaced = {each.key for each in study.scores if each.topic in (ECONOMY, POLITICS, ARRIVALS)}
        return {
            each[:3]: each.value
            for each in figures_of(study)
            if each.key in unplaced
            or (each.section != "front" and each.name.startswith(("at start", "allowable", "delayed")))
        }

    both = before.feasible and after.feasible
    old, new = (
        verdict(each) | _inputs(each.scenario) | (_results if both else pools)(each)
        for each in (before, after)
    )
    changes = list(_differences(old, new))
    worded = {each.subject for each in changes if each.name in ("limit", "quota")}
    changes += [each for each in _rule_changes(before.scenario, after.scenario) if each.subject not in worded]
    return changes + list(_reach_changes(before, after) if both else ())

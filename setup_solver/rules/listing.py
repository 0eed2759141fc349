"""Describes rules: those in force with their current numbers, and any rule as it is written."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from setup_solver.game.rule import Condition, Count, Limit, Rule, Selection, holds
from setup_solver.game.scenario import Scenario
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.tally import NOTHING, Tally, constant_of
from setup_solver.rules.wording import amount_text, bounds_of, joined, places_text

_BREACHES = {
    "due": "A shortfall is due, not illegal",
    "undecided": "A breach is undecided",
    "not_checked": "Reported as not checked",
    "note": "A breach is legal, and gets a note",
}


@dataclass(frozen=True, slots=True)
class RuleEntry:
    rule: Rule
    # "in force", "not in force" or "disabled".
    status: str
    # What it asks, with the scenario's numbers where they are fixed.
    demand: str
    min: int | None = None
    max: int | None = None
    breach: str = "violation"

    def details(self) -> Iterator[str]:
        rule = self.rule
        if rule.when:
            yield f"Applies when {condition_text(rule.when)}."
        if rule.only_if_any:
            guards = (f"at least {_counted(guard.selection, guard.min)}" for guard in rule.only_if_any)
            yield f"Only with {joined(guards, 'or')}."
        if rule.breach != "violation":
            binding = f", but a violation when {condition_text(rule.binds_when)}" if rule.binds_when else ""
            yield f"{_BREACHES[rule.breach]}{binding}."
        if rule.waits_for:
            yield "It waits until the earlier garrison can be filled."
        if rule.assumption:
            yield "Part of this is our assumption."

    def to_json(self) -> dict[str, Any]:
        rule = self.rule
        return {
            **{"id": rule.id, "kind": rule.kind, "cites": list(rule.cites), "text": rule.text},
            **{"status": self.status, "demand": self.demand, "min": self.min, "max": self.max},
            **{"breach": self.breach, "assumption": rule.assumption, "details": " ".join(self.details())},
        }


def _value_text(wanted: Any) -> str:
    if isinstance(wanted, Mapping) and "fact" in wanted:
        return f"{wanted['fact']} {wanted['plus']:+}"
    if isinstance(wanted, Mapping):
        words = {"min": "at least", "max": "at most", "below": "below"}
        return " and ".join(f"{words[key]} {_value_text(limit)}" for key, limit in wanted.items())
    return joined(map(_value_text, wanted), "or") if isinstance(wanted, list) else str(wanted).lower()


def condition_text(condition: Condition) -> str:
    options = (
        joined(f"{name} is {_value_text(wanted)}" for name, wanted in option.items()) for option in condition
    )
    return "; or when ".join(options)


def _counted(chosen: Selection, number: int | str) -> str:
    owners = f" of {joined(chosen.nations)}" if chosen.nations else ""
    owners += f" (other than {joined(chosen.except_units, 'or')})" if chosen.except_units else ""
    owners += f" of any nation but {joined(chosen.except_nations)}" if chosen.except_nations else ""
    return f"{amount_text(chosen, number)}{owners} {places_text(chosen)}"


def _count_text(count: Count) -> str:
    extras = [f"up to {count.up_to}"] * (count.up_to is not None) + [f"times {count.times}"] * (
        count.times != 1
    )
    extras += [f"when {condition_text(count.when)}"] * bool(count.when) + [f"or else {count.or_fact}"] * bool(
        count.or_fact
    )
    return _counted(count.selection, "the").replace("the x ", "the ") + "".join(
        f", {each}" for each in extras
    )


def limit_text(limit: Limit) -> str:
    """A bound as it is written, before any scenario."""
    parts = [str(limit.base)] * bool(limit.base)
    if limit.table:
        parts.append(f"{'/'.join(map(str, limit.table))} by {limit.fact} from 0")
    elif limit.fact:
        parts.append(limit.fact if limit.times == 1 else f"{limit.times} x {limit.fact}")
    parts += ["the force pool"] * limit.pool + [f"the shortfall of {limit.shortfall_of}"] * bool(
        limit.shortfall_of
    )
    parts += map(_count_text, limit.counts)
    text = " + ".join(parts).replace("+ -1 x", "-") or "0"
    return (
        text if text.isdigit() else f"({text}{f', never below {limit.at_least}' if limit.at_least else ''})"
    )


def demand_text(rule: Rule, least: int | None = None, most: int | None = None) -> str:
    """What the rule asks, using the given numbers in place of its written bounds."""
    if rule.each in ("counter", "ship"):
        return "Every nation: compared with its forces." if rule.each == "counter" else "Every named ship."
    chosen = rule.selection
    low, high = (
        limit and (limit_text(limit) if number is None else str(number))
        for limit, number in ((rule.min, least), (rule.max, most))
    )
    size, last = (
        ("exactly", low)
        if low == high
        else (f"from {low} to", high)
        if low and high
        else ("at least", low)
        if low
        else ("at most", high)
    )
    amount = amount_text(chosen, int(last) if last and last.isdigit() else last or "")
    amount = (
        f"no {amount_text(chosen, 0)[2:].removeprefix('x ')}"
        if last == "0" and not low
        else f"{size} {amount}"
    )
    but = f" (other than {joined(chosen.except_units, 'or')})" if chosen.except_units else ""
    who = joined(chosen.nations) or ("Each nation" if rule.each == "nation" else "All nations")
    who += f" but {joined(chosen.except_nations)}" if chosen.except_nations else ""
    written = rule.where if chosen.fronts else ""
    where = f"for each {rule.room['per']}" if rule.room else written or places_text(chosen)
    return f"{who}: {amount}{but} {where}{', in each' if rule.each == 'place' else ''}."


def written_entry(rule: Rule, status: str) -> RuleEntry:
    return RuleEntry(rule, status, demand_text(rule), breach=rule.breach)


def _entry(rule: Rule, tally: Tally) -> RuleEntry:
    _, least, most = bounds_of(tally, lambda _: NOTHING, certain=False)
    least, most = (
        number if constant_of(bound) else None for number, bound in ((least, tally.least), (most, tally.most))
    )
    return RuleEntry(rule, "in force", demand_text(rule, least, most), least, most, tally.breach)


def rule_entries(scenario: Scenario) -> list[RuleEntry]:
    """Every rule of the scenario, in force or not."""
    tallies = defaultdict(list)
    for tally in compile_rules(scenario, scenario.nations).tallies:
        tallies[tally.rule.id].append(tally)
    entries = []
    for rule in scenario.rules:
        if tallies[rule.id]:
            entries.append(_entry(rule, tallies[rule.id][0]))
        else:
            applies = rule.each in ("hex", "counter", "ship") and holds(rule.when, scenario.facts)
            entries.append(written_entry(rule, "in force" if applies else "not in force"))
    return entries + [written_entry(rule, "disabled") for rule in scenario.disabled]

"""Puts a conflict into plain words, with the numbers that cannot all hold."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from setup_solver.game.names import with_article
from setup_solver.game.rule import Rule
from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.tally import Requirement
from setup_solver.rules.wording import joined, sentence
from setup_solver.rules.wording.demands import demand_text, settled_bounds
from setup_solver.rules.wording.numbers import placement_text
from setup_solver.solver.explain.conflicts import Conflict
from setup_solver.solver.model.supply import PLENTY

_DOUBT = (
    "Whether these rules can all be met depends on what we do not know: a hex that our map may have wrong, "
    "a base that it may lack, a nation left out, or forces or a fact that the scenario does not give."
)


def _rule_finding(conflict: Conflict, rule: Rule, requirements: Sequence[Requirement]) -> Finding:
    bounds = {settled_bounds(each, conflict.certain) for each in requirements}
    least, most = bounds.pop() if len(bounds) == 1 else (None, None)
    nations = tuple(dict.fromkeys(name for each in requirements for name in each.nations))
    if not requirements and rule.max:
        most = rule.max.base
    own = replace(rule, selection=replace(rule.selection, nations=nations)) if rule.each == "nation" else rule
    demand = demand_text(own if len(nations) == 1 else rule, (least, most))
    message = " ".join(map(sentence, filter(None, [rule.text, demand])))
    return Finding(
        rule.id, rule.kind, rule.cites, message, nations[0] if len(nations) == 1 else None, None, least, most
    )


def _forces_finding(conflict: Conflict) -> Finding:
    scenario, allowances = conflict.ruleset.scenario, conflict.ruleset.allowances
    units: dict[str, dict[Unit, int]] = defaultdict(dict)
    for (nation, unit), supply in (conflict.supplies or {}).items():
        if (nation, unit) in conflict.chosen:
            units[nation][unit] = allowances.holdings.at_hand(nation).get(unit, 0)
        elif supply.most < PLENTY and not unit.info.installation:
            units[nation][unit] = supply.most
    said = []
    for name, own in units.items():
        has = "has" if scenario.forces[name].complete else "is only known to have"
        listing = scenario.nations[name].listing({unit: count for unit, count in own.items() if count})
        varies = ", and no other force-pool choice helps" * any(
            (name, unit) in conflict.chosen for unit in own
        )
        said.append(f"{with_article(name)} {has} {listing or 'none'}{varies}")
    rule = allowances.pool_rule
    text = sentence(rule.text) if rule else "Only known units are placed."
    held = f"Of the units concerned, {'; '.join(said)}." if said else "No such unit is known to be at hand."
    whose = next(iter(units)) if len(units) == 1 else None
    return Finding("forces", "forces", rule.cites if rule else (), f"{text} {held}", whose)


def conflict_report(conflict: Conflict) -> Report:
    """One finding for each rule: violations if the conflict is certain, and otherwise undecided."""
    findings = [_rule_finding(conflict, *each) for each in conflict.rules]
    if conflict.supplies is not None:
        findings.append(_forces_finding(conflict))
    lines = tuple(sorted({each.line for each in conflict.entries if each.line}))
    places = tuple(dict.fromkeys(each.place for each in conflict.entries))
    kept = joined(f"{placement_text(conflict.ruleset, each)} for {each.nation}" for each in conflict.entries)
    remarks = [f"The sheet fixes {kept}."] * bool(kept) + [_DOUBT] * (not conflict.certain)
    findings[-1] = replace(findings[-1], message=" ".join([findings[-1].message, *remarks]))
    found = tuple(replace(each, lines=lines, places=places) for each in findings)
    return Report(violations=found) if conflict.certain else Report(undecided=found)

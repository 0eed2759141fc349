"""Sorts the outcomes of a sheet's requirements into a report, whichever engine reached them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from setup_solver.game.setup import Placement, Setup
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.quantities import TermCounts, fixed, span_of
from setup_solver.rules.reading import Outcome
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.sheet_index import SheetIndex
from setup_solver.rules.tally import Requirement, Tally
from setup_solver.rules.wording import joined
from setup_solver.rules.wording.outcomes import finding_for, waiting_note

_SECTIONS = {"violation": "violations", "note": "notes"}
# Units listed by area leave a rule open in every hex of it, and a few of those tell the tale.
_MOST_OPEN_HEXES = 3


def report_of(
    ruleset: Ruleset, setup: Setup, count: TermCounts, outcomes: Iterable[tuple[Requirement, Outcome]]
) -> Report:
    sections: dict[str, dict[object, Finding]] = defaultdict(dict)
    open_hexes: dict[str, list[str]] = defaultdict(list)
    index: SheetIndex[Placement] | None = None
    unmet = set()
    for each, (certainly, possibly) in outcomes:
        if each.shortages and (note := waiting_note(each, count)):
            sections["notes"].setdefault(each.rule.waits_for, note)
            unmet.add(each.rule.id)
        if certainly or (possibly and (each.breach == "note" or each.to_build)):
            continue
        unmet.add(each.rule.id)
        if not possibly and each.with_unseen:
            each, possibly = _with_unseen_units(each, each.with_unseen, count)
        section = "undecided" if possibly and each.binds else _SECTIONS.get(each.breach, each.breach)
        if possibly and each.place and not each.rule.room:
            open_hexes[each.rule.id].append(each.place)
            if len(open_hexes[each.rule.id]) > _MOST_OPEN_HEXES:
                continue
        index = index or SheetIndex(ruleset.board, setup.placements)
        key = (each.rule.id, each.place) if each.place else each
        sections[section][key] = finding_for(ruleset, each, count, index.concerning(each), not possibly)
    for rule, places in open_hexes.items():
        for findings in sections.values() if len(places) > _MOST_OPEN_HEXES else ():
            if last := findings.get(key := (rule, places[_MOST_OPEN_HEXES - 1])):
                findings[key] = _also_in(last, places[_MOST_OPEN_HEXES:])
    allowances = ruleset.allowances
    checked = {
        rule.id for rule in (*ruleset.binding_rules, allowances.pool_rule, allowances.ship_rule) if rule
    }
    found = {name: tuple(findings.values()) for name, findings in sections.items()}
    return Report(**found, rules_met=len(checked - unmet))


def _with_unseen_units(broken: Requirement, quota: Tally, count: TermCounts) -> tuple[Requirement, bool]:
    """The requirement once the units left off the sheet are counted, and whether those may meet it."""
    tally = broken.tally
    assert tally and tally.least
    # Those units are on the board, or else the sheet would list them as unbuilt.
    demand = replace(tally, least=fixed(span_of(tally.least, count).high))
    if quota.outcome(count).possibly:
        return replace(broken, demand=demand, excuses=(*broken.excuses, quota)), True
    return replace(broken, demand=demand), False


def _also_in(finding: Finding, places: list[str]) -> Finding:
    message = f"{finding.message} It is undecided in {joined(places, most=8)} too."
    return replace(finding, message=message, places=(*finding.places, *places))

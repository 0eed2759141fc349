"""Holds the units that a sheet lists off the board, with those that it places, to the force pool."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Setup, Unbuilt
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import joined, with_article

Judge = Callable[[Scenario, Setup], Report]
Entries = Sequence[Placement | Unbuilt]


def off_board_report(scenario: Scenario, setup: Setup, judge: Judge) -> Report:
    if not (setup.unbuilt or setup.in_warfare_boxes):
        return Report()
    pools = replace(scenario, rules=tuple(filter(_limits_a_pool, scenario.rules)))
    report = Report()
    for nation in setup.nations:
        placed, at_sea, unbuilt = (
            [each for each in entries if each.nation == nation]
            for entries in (setup.placements, setup.in_warfare_boxes, setup.unbuilt)
        )
        if at_sea:
            report += _warfare_report(pools, placed, at_sea, judge)
        if unbuilt:
            report += Report(undecided=tuple(_unbuilt_doubts(pools, [*placed, *at_sea], unbuilt, judge)))
    return report


def _limits_a_pool(rule: Rule) -> bool:
    counts = [rule.clause, *rule.clause.counts()]
    placed = any(each.min or each.selection.names_places or each.selection.theater for each in counts)
    return rule.kind == "forces" and bool(rule.origin) and not placed


def _added_faults(pools: Scenario, shown: Entries, added: Entries, judge: Judge) -> Report:
    """What only the added units break. No rule left in `pools` asks where a unit stands."""
    anywhere, nations = next(iter(pools.board.places)), (added[0].nation,)

    def report_on(entries: Entries) -> Report:
        units = (Placement(each.nation, each.unit, anywhere, each.counters, each.line) for each in entries)
        return judge(pools, Setup(tuple(units), nations))

    before, after = report_on(shown), report_on([*shown, *added])
    return Report(
        violations=tuple(each for each in after.violations if each not in before.violations),
        undecided=tuple(each for each in after.undecided if each not in before.undecided),
    )


def _finding(
    rule: str, wording: str, pools: Scenario, added: Entries, faults: Sequence[Finding]
) -> Iterator[Finding]:
    if not faults:
        return
    nation, lines = pools.nations[added[0].nation], {line for each in faults for line in each.lines}
    suspects = [each for each in added if each.line in lines] or added
    units = joined(dict.fromkeys(nation.phrase(each.unit, each.counters) for each in suspects), most=6)
    cites = tuple(dict.fromkeys(cite for each in faults for cite in each.cites))
    message = wording.format(units=units, nation=with_article(nation.name))
    yield Finding(rule, "forces", cites, message, nation.name, lines=tuple(sorted(lines)))


def _warfare_report(pools: Scenario, placed: Entries, at_sea: Entries, judge: Judge) -> Report:
    found, rule = _added_faults(pools, placed, at_sea, judge), "warfare-beyond-pool"
    beyond = "With the {units} in strategic warfare boxes, the sheet gives {nation} more than it"
    perhaps = f"{beyond} is known to have. The rest may have been produced since."
    return Report(
        violations=tuple(_finding(rule, f"{beyond} can have built.", pools, at_sea, found.violations)),
        undecided=tuple(_finding(rule, perhaps, pools, at_sea, found.undecided)),
    )


def _unbuilt_doubts(pools: Scenario, shown: Entries, unbuilt: Entries, judge: Judge) -> Iterator[Finding]:
    """A list that cannot be true is only a doubt, since the fault may lie in it and not on the board."""
    last = load_table("facts")["turn"]["range"][-1]
    with_every_arrival = replace(pools, facts={**pools.facts, "moment": "turn-end", "turn": last})
    found = _added_faults(with_every_arrival, shown, unbuilt, judge)
    # Before the first turn, no mobilization can explain a unit.
    settled = pools.at_setup and not pools.forces[unbuilt[0].nation].delayed.get(None)
    compared = {rule.id for rule in pools.rules if rule.each == "counter" and settled}
    faults = [*found.violations, *(each for each in found.undecided if each.rule in compared)]
    wording = (
        "With the {units} listed as unbuilt, the sheet gives {nation} more units than its force pool "
        "holds. Correct that list, or what is on the board."
    )
    yield from _finding("unbuilt-beyond-pool", wording, pools, unbuilt, faults)

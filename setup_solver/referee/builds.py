"""What has been built by the end of a turn: units that had to be, and units that hardly can have been."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.turns import SEASONS
from setup_solver.referee.gaps import unknown_forces
from setup_solver.referee.off_board import Judge
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import with_article
from setup_solver.transition.calendar.american_builds import compulsory_builds
from setup_solver.transition.calendar.facts import pacific_start_turn

_UNITED_STATES = "United States"
_GROWN_SLOWLY = ("CA", "DD", "submarine", "specialized", "airborne", "air transport", "strategic bomber")


def build_report(scenario: Scenario, setup: Setup, found: Report, whole: bool, judge: Judge) -> Report:
    """`found` is the report so far, and `whole` says that the sheet is meant to show every unit."""
    if scenario.at_setup:
        return Report()
    report = Report(not_checked=(*_overdue(scenario, found), *_beyond_any_start(scenario, setup, judge)))
    if any(rule.each == "counter" for rule in scenario.rules):
        report += _american_builds(scenario, setup, whole)
        report += Report(undecided=(*_on_the_slips(scenario, setup), *_early_armor(scenario, setup)))
    return report


def _beyond_any_start(scenario: Scenario, setup: Setup, judge: Judge) -> Iterator[Finding]:
    """Unknown forces may grow in any turn, but early in the war a checker should know that they have."""
    unknown = set(unknown_forces(scenario, setup.nations)) & set(EUROPEAN_POWERS)
    if int(scenario.facts["turn"] or 1) > len(SEASONS) or not unknown:
        return
    ceilings = tuple(rule for rule in scenario.rules if _limits_a_start(rule))
    start = replace(scenario, facts={**scenario.facts, "moment": "setup"}, rules=ceilings)
    for each in judge(start, setup).violations:
        if each.nation in unknown:
            message = (
                f"{each.message} That limit is for setup; whether the rest was built since is not checked."
            )
            yield replace(each, message=message)


def _limits_a_start(rule: Rule) -> bool:
    """The ceilings on one power's total, its light ships and its units from research."""
    chosen = rule.selection
    of_one_power = len(chosen.nations) == 1 or rule.each == "nation"
    of_one_kind = len(chosen.units) == 1 and chosen.units[0] in _GROWN_SLOWLY
    return rule.yields_to_forces and of_one_power and (of_one_kind or chosen.measure == "brps")


def _on_the_slips(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    """Where the end state names every ship afloat, the rule on forces has this doubt already."""
    for power, state in scenario.end_state.powers.items() if scenario.end_state else ():
        building = {hull.ship.name for hull in state.under_construction if hull.ship.name}
        for each in setup.placements:
            if (
                each.nation == power
                and each.unit.name in building
                and not scenario.forces[power].knows_all(each.unit)
            ):
                message = (
                    f"The {each.unit.name} was under construction when war broke out, and we lack the rules "
                    "that say when it is launched. Once it is, move it to the end state's `launched`."
                )
                lines = (each.line,) if each.line else ()
                yield Finding(
                    "ship-unfinished",
                    "forces",
                    ("GS 4.822",),
                    message,
                    power,
                    lines=lines,
                    places=(each.place,),
                )


def _early_armor(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    """For an end state that lists a power's armor alone: more of it than has arrived (GS 4.13E)."""
    state, turn = scenario.end_state, int(scenario.facts["turn"] or 1)
    for power in unknown_forces(scenario, setup.nations):
        if state is None or power not in state.powers or state.powers[power].armor is None:
            continue
        from setup_solver.transition.pool.basis import Basis  # Loaded with any end state.

        basis = Basis(state, power)
        dates = basis.mobilization_turns("armor")
        most = basis.armor.total - sum(made + basis.delay("armor") > turn for made in dates)
        most += sum(grant.unit.type == "armor" for grant in basis.grants)
        armor = [each for each in setup.placements if each.nation == power and each.unit.type == "armor"]
        # Armor that is mobilized in the war's first turn comes no sooner than this.
        if turn <= basis.delay("armor") and (have := sum(each.counters for each in armor)) > most:
            message = (
                f"{power} has {have} armor units on the board, and its end state gives {most} by now. "
                "The rest cannot have been mobilized in time, but may have been produced."
            )
            lines = tuple(sorted({each.line for each in armor if each.line}))
            yield basis.finding("armor", ["GS 4.13"], message, have=have, max=most, lines=lines)


def _overdue(scenario: Scenario, found: Report) -> Iterator[Finding]:
    """A garrison's missing units must be built as soon as possible, and no sheet shows when that was."""
    rules = {rule.id for rule in scenario.rules if rule.origin and rule.lacking == "due"}
    for name in dict.fromkeys(each.nation for each in found.due if each.rule in rules and each.nation):
        message = (
            f"Whether {with_article(name)} truly lacks the units that are due, and could not have built "
            "them by now. Ask how any At Start unit was lost."
        )
        yield Finding("overdue-builds", "garrison", (), message, name)


def _american_builds(scenario: Scenario, setup: Setup, whole: bool) -> Report:
    if _UNITED_STATES not in setup.nations:
        return Report()
    forces, nation = scenario.forces[_UNITED_STATES], scenario.nations[_UNITED_STATES]
    builds = compulsory_builds(forces, scenario.facts)
    missing = builds & (builds + Counter(forces.at_start) - setup.units_of(_UNITED_STATES))
    demand = "The United States must build its allowable units in Fall 1939"
    unbuilt = missing & setup.unbuilt_of(_UNITED_STATES)
    if unbuilt and scenario.facts["turn"] == pacific_start_turn(scenario.facts):
        listed = (each for each in setup.unbuilt if each.nation == _UNITED_STATES and each.unit in unbuilt)
        message = f"{demand}, and lists {nation.listing(unbuilt)} as unbuilt."
        lines = tuple(sorted({each.line for each in listed if each.line}))
        fault = Finding("us-builds", "forces", ("GS 10.24",), message, _UNITED_STATES, lines=lines)
        return Report(violations=(fault,))
    if not (unbuilt or (missing and whole)):
        return Report()
    message = f"{demand}. Whether it did: the board lacks {nation.listing(missing)}."
    return Report(not_checked=(Finding("us-builds", "forces", ("GS 10.24",), message, _UNITED_STATES),))

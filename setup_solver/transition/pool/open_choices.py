"""What the player's open choices could change, for answers that were found with one set of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import joined
from setup_solver.transition.pool.conversion import basis_for, convert, default_conversion, forces_of

if TYPE_CHECKING:
    from setup_solver.solver.explain.conflicts import Conflict


def _chosen_units(scenario: Scenario, power: str) -> set[Unit]:
    """The At Start counters whose number depends on a choice that the scenario leaves open."""
    state = scenario.end_state
    if state is None or power not in state.powers or power in scenario.claims:
        return set()
    basis = basis_for(state, power, scenario.claims)
    if not basis.state.lists_units:
        return set()
    default = default_conversion(basis)
    usual, units = Counter(forces_of(default).at_start), set[Unit]()
    for choice in (each for each in default.choices if not each.fixed):
        for value in choice.options:
            other = Counter(forces_of(convert(basis, {**default.picks, choice.name: value})).at_start)
            units |= {*(usual - other), *(other - usual)}
    return units


def choice_gaps(scenario: Scenario, nations: Iterable[str]) -> Iterator[Finding]:
    if powers := [name for name in nations if _chosen_units(scenario, name)]:
        message = (
            f"Only one set of the force-pool choices of {joined(powers)} is tried; `pool` lists the others."
        )
        yield Finding("open-choices", "pool", ("GS 4",), message)


def conflict_findings(conflict: Conflict) -> Report:
    """A conflict in words.

    It is undecided if other choices would change the counters that its rules concern.
    """
    from setup_solver.solver.explain.wording import conflict_report

    scenario = conflict.ruleset.scenario
    terms = [term for tally in conflict.tallies if tally.least for term in tally.terms()]
    # With no rule in it but the forces, the sheet has already been compared with every set of choices.
    if conflict.supplies is None or not (conflict.tallies or conflict.rooms):
        return conflict_report(conflict)
    supplies = conflict.supplies
    involved = {name for name, _ in supplies}.union(*(term.nations for term in terms))

    def counts(name: str, unit: Unit) -> bool:
        return (name, unit) in supplies or any(
            name in term.nations and term.weigh(unit).high for term in terms
        )

    concerned = [
        name
        for name in conflict.ruleset.nations
        if name in involved and any(counts(name, unit) for unit in _chosen_units(scenario, name))
    ]
    if not concerned:
        return conflict_report(conflict)
    gaps = Report(not_checked=tuple(choice_gaps(scenario, concerned)))
    return conflict_report(replace(conflict, certain=False)) + gaps

"""Each minor country's standing, forces and alignment (GS 7.2-7.9, 8.11)."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.game.nations import NEUTRAL, Nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit, units_from_table
from setup_solver.transition.control import areas_of
from setup_solver.transition.minor_forces import MinorForces, irish_partisans, minor_forces
from setup_solver.transition.opening.alignment import alignment
from setup_solver.transition.opening.figures import Figure, counted, heading
from setup_solver.transition.unit_tables import unit_table

_STATUS_RULES = {
    "Austria": "7.42",
    "Czechoslovakia": "7.52",
    "Albania": "7.62",
    "Greece": "7.72",
    "Yugoslavia": "7.72",
    "Croatia": "7.81",
    "Serbia": "7.91",
    "Poland": "8.11",
}


def minor_figures(state: EndState, scenario: Scenario) -> Iterator[Figure]:
    for country, minor in minor_forces(state, scenario.control).items():
        row = load_table("minors")["country"][country]
        status = _status(state, country, minor, scenario.control)
        yield status
        yield from _forces(state, scenario, country, minor)
        if minor.gone:
            continue
        if "partisans" in row:
            yield _partisans(state, country, row["partisans"])
        # An Allied minor is no diplomatic target (GS 7.42B and the like).
        if "alignment" in row and scenario.control.get(areas_of(country)[0]) != "Allies":
            yield alignment(state, country)


def _status(state: EndState, country: str, minor: MinorForces, control: Mapping[str, str]) -> Figure:
    figure = heading(f"minors.{country}.status", "Status", _STATUS_RULES.get(country, "1.21F"))
    if minor.gone:
        return figure.worked(minor.gone)
    if minor.needs:
        return figure.lacking([minor.needs])
    holder = control.get(areas_of(country)[0], NEUTRAL)
    if holder == "Allies":
        role = "associated minor country" if country == "Albania" else "minor ally"
        return figure.worked("at war on the Allied side", f"an Allied {role} if it survives the first attack")
    if country in state.unfinished:
        return heading(figure.key, figure.label, "7.32B").worked("at war with Italy")
    return figure.worked("Axis minor ally" if holder == "Axis" else holder)


def _forces(state: EndState, scenario: Scenario, country: str, minor: MinorForces) -> Iterator[Figure]:
    nation, pool = scenario.nations[country], minor.forces.whole_pool()
    cites = dict.fromkeys(("GS 7.31", *(change.cite for change in minor.changes)))
    figure = Figure(f"minors.{country}.forces", "Forces", tuple(cites))
    if minor.needs:
        yield figure.lacking([minor.needs])
        return
    if minor.gone.startswith("held") and state.aggressions is None and state.influences(country):
        # Its flags suggest that it is independent, but only the aggressions can change the map.
        yield figure.lacking(["aggressions"])
        return
    steps = []
    if minor.changes:
        steps.append(nation.listing(units_from_table(load_table("minors")["country"][country]["forces"])))
    for units, reason, _ in minor.changes:
        sign = "less" if min(units.values()) < 0 else "plus"
        steps.append(
            f"{sign} {nation.listing({unit: abs(count) for unit, count in units.items()})} for {reason}"
        )
    own = scenario.forces.get(country)
    if own and own.complete and own.whole_pool() != pool:
        steps.append(
            f"setups use the scenario's own list instead: {nation.listing(own.whole_pool()) or 'none'}"
        )
    yield _with_units(figure, nation, pool, "; ".join(filter(None, steps)))
    if minor.forces.allowable:
        if country in state.unfinished:
            rule, working = (
                "7.32B",
                f"two factors for each of {counted(state.unfinished[country], 'turn')} of attack",
            )
        else:
            rule, working = "7.72A", "one unit is built for each turn since Yugoslavia fell"
        unbuilt = heading(f"minors.{country}.unbuilt", "Of those, unbuilt", rule)
        yield _with_units(unbuilt, nation, minor.forces.allowable, working)


def _with_units(figure: Figure, nation: Nation, units: Mapping[Unit, int], working: str) -> Figure:
    return figure.worked(unit_table(nation, units), working, nation.listing(units) or "none")


def _partisans(state: EndState, country: str, printed: Mapping[str, str]) -> Figure:
    levels, working = dict(printed), ""
    if country == "Ireland" and (removed := int(printed["Axis"]) - irish_partisans(state)):
        levels["Axis"] = str(irish_partisans(state))
        working = f"{printed['Axis']} basic, less {removed} for the Allied flags"
    text = ", ".join(f"{side} {level}" for side, level in levels.items())
    return heading(f"minors.{country}.partisans", "Partisans", "7.31").worked(levels, working, text)

"""Holds a setup to an end state that does not settle a power's forces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, EUROPEAN_POWERS, EndState
from setup_solver.game.power_state import PowerState
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import unit_from_label
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.known_units import garrison_units
from setup_solver.rules.wording import joined
from setup_solver.transition.switches import switched_off


def starting_force_report(scenario: Scenario, setup: Setup, found: Report, whole: bool) -> Report:
    """`found` is the report so far, and `whole` says that the sheet is meant to show every unit."""
    state, report = scenario.end_state or _state_of_facts(scenario, setup), Report()
    if state is None or not scenario.at_setup or not scenario.compares_forces:
        return report
    # A ceiling that two partners share names neither of them.
    if any(each.kind == "forces" and each.nation is None for each in found.violations):
        return report
    faulted = {each.nation for each in found.violations if each.kind in ("forces", "pool")}
    unknown = [name for name in setup.nations if name in EUROPEAN_POWERS and name not in faulted]
    unknown = [name for name in unknown if not _lists_its_army(scenario, name)]
    for power in unknown:
        if scenario.end_state and power in state.powers:
            report += _power_report(scenario, state, setup, power, whole)
    report += Report(violations=tuple(_light_ship_faults(scenario, state, setup, unknown, faulted)))
    if whole and scenario.end_state:
        report += Report(undecided=tuple(_carrier_doubts(scenario, state, setup)))
        report += Report(not_checked=tuple(_fixed_units_missing(scenario, state, setup, unknown)))
    return switched_off(report, scenario.disabled)


def _lists_its_army(scenario: Scenario, power: str) -> bool:
    """Whether the forces are whole in all that Gathering Storm units convert to."""
    forces, labels = scenario.forces[power], load_table("pools")["power"][power]["units"]
    return all(forces.knows_all(unit_from_label(label)) for label in labels)


def _carrier_doubts(scenario: Scenario, state: EndState, setup: Setup) -> Iterator[Finding]:
    """A sheet may show ships that the end state does not name, but a CVL also changes the air force."""
    from setup_solver.transition.pool.air import NAS
    from setup_solver.transition.pool.basis import Basis, pool_table

    for power in setup.nations:
        basis, units = Basis(state, power, scenario.claims), setup.units_of(power)
        if power in state.powers and scenario.forces[power].complete and "nas" in basis.rules["cites"]:
            needed = pool_table()["nas_per_cvl"] * sum(n for unit, n in units.items() if unit.type == "CVL")
            if power in AXIS_POWERS and basis.most_nas is not None:
                # Those that training does not allow At Start are allowable builds (GS 4.34D).
                needed = min(needed, basis.most_nas)
            if needed > max(basis.carrier_nas, units[NAS]):
                message = (
                    f"{power}'s CVLs need {needed} NAS, and it sets up {units[NAS]}. Its end state does not "
                    f"list all those ships: give {basis.key('launched')}."
                )
                yield basis.finding("naval-air", [basis.cite("nas")], message)


def _fixed_units_missing(
    scenario: Scenario, state: EndState, setup: Setup, unknown: list[str]
) -> Iterator[Finding]:
    """Forces that are not complete have only ceilings, but a checker should know what a sheet leaves out."""
    from setup_solver.transition.pool.air import BOMBER, NAS
    from setup_solver.transition.pool.basis import Basis
    from setup_solver.transition.pool.navy import basic_light_ships, named_ships

    hiding = {force.nation for force in setup.task_forces if force.hidden}
    for power in unknown:
        basis, shown = Basis(state, power), setup.units_of(power)
        fixed = Counter({BOMBER: basis.rules.get("starting_bombers", 0)})
        if power not in hiding:
            fixed += named_ships(basis) + basic_light_ships(basis)
            fixed[NAS] = basis.carrier_nas * ("starting_cvls" in basis.rules)
        # A sheet may give a ship's size without its name.
        fixed, shown = (
            Counter(unit._replace(name="") for unit in each.elements()) for each in (fixed, shown)
        )
        if missing := fixed - shown:
            message = (
                f"Every start gives {power} {basis.nation.listing(missing)} more than the sheet shows. "
                "Where they stand is not checked."
            )
            yield basis.finding("unknown", ["GS 4.8", basis.cite("air")], message)


def _state_of_facts(scenario: Scenario, setup: Setup) -> EndState | None:
    """Without an end state: the light ship research of each alliance that has no lists but sets up ships."""
    powers = {}
    for fact, (project, *partners) in load_table("opening")["research_facts"].items():
        if project == "light_ships" and not any(scenario.forces[name].whole_pool() for name in partners):
            fleets = {each.nation for each in setup.placements if each.unit.matches("light ship")}
            if fleets.issuperset(partners):
                powers[partners[0]] = PowerState(research={project: int(scenario.facts[fact] or 0)})
    return EndState(powers) if powers else None


def _light_ship_faults(
    scenario: Scenario, state: EndState, setup: Setup, unknown: list[str], faulted: set[str | None]
) -> Iterator[Finding]:
    """The ceilings count cruisers and destroyers apart, and know nothing of a partner's share."""
    from setup_solver.transition.pool.basis import Basis
    from setup_solver.transition.pool.choices.shared_ships import LightShipChoices

    judged = set(faulted)
    for power in unknown:
        basis = Basis(state, power, scenario.claims)
        pair = [basis, basis.partner] if basis.partner else []
        names = [each.power for each in pair]
        if judged.intersection(names) or not state.powers.keys() & names:
            continue
        judged.update(names)
        shown = {(name, unit): count for name in names for unit, count in setup.units_of(name).items()}
        if not LightShipChoices(pair, scenario.forces).allows(shown):
            message = (
                f"No division of the light ships from research between {joined(names)} gives those on the "
                "sheet. A result's cruiser and destroyers go to one partner, as its claim or choices say."
            )
            ships = (
                each for each in setup.placements if each.nation in names and each.unit.matches("light ship")
            )
            lines = tuple(sorted({each.line for each in ships if each.line}))
            yield basis.finding("light-ships", ["GS 4.832", "GS 6.47"], message, lines=lines)


def _power_report(scenario: Scenario, state: EndState, setup: Setup, power: str, whole: bool) -> Report:
    # These load the solver.
    from setup_solver.transition.pool.basis import UNIT_KINDS, Basis, is_converted
    from setup_solver.transition.pool.claims.starting_force import can_start_with

    # A choice that is fixed may suit only the units that the power really had.
    basis = Basis(state, power).with_units(choices={})
    units = {
        unit: count
        for unit, count in setup.units_of(power).items()
        if is_converted(unit) and not unit.is_oversized
    }
    armor = {unit: count for unit, count in units.items() if unit.type == "armor"}
    # Unknown forces excuse no garrison, so a power may always show what its garrisons list.
    listed = garrison_units(scenario, power)
    if all(count <= listed[unit] for unit, count in units.items()):
        return Report()
    cites = [basis.cite(part) for part in ("total", *UNIT_KINDS)]
    lines = tuple(sorted({each.line for each in setup.placements if each.line and each.nation == power}))
    if whole and can_start_with(basis, units, all_its_armor=True):
        # A key that is left out may explain a remainder, so that is only a doubt.
        if (
            basis.state.mobilizations is None
            or can_start_with(basis, units, exact=True)
            or not can_start_with(basis, {}, exact=True)
        ):
            return Report()
        message = f"Beside these units, no Gathering Storm units make up the rest of {power}'s total exactly."
        return Report(undecided=(basis.finding("claim", cites, message, lines=lines),))
    if can_start_with(basis, units):
        # A sheet without any of the armor that the end state lists is plainly an excerpt.
        if not whole or (basis.state.armor is not None and not armor):
            return Report()
        message = (
            f"By its end state, {power} can start with these units only beside armor that the sheet does not "
            "show: the lesser armor comes first, and brings some of the other units. Whether that armor is "
            "set up is not checked."
        )
        report = Report(not_checked=(basis.finding("claim", [basis.cite("armor")], message, lines=lines),))
    elif can_start_with(basis, {}):
        alone = [unit for unit in units if not can_start_with(basis, {unit: units[unit]})]
        beyond = [basis.nation.phrase(unit, units[unit]) for unit in alone] or ["all these units together"]
        message = f"No Gathering Storm units that fit its end state let {power} start with {joined(beyond)}."
        report = Report(violations=(basis.finding("claim", cites, message, lines=lines),))
    else:
        message = f"No Gathering Storm units fit what the end state says of {power}."
        report = Report(undecided=(basis.finding("end-state", cites, message),))
    return report

"""Minor countries' forces as Gathering Storm leaves them (GS 7.3-7.9, 8.11)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState, Influence
from setup_solver.game.forces import Forces
from setup_solver.game.units import Unit, unit_from_label, units_from_table
from setup_solver.transition.control import areas_of

_SMALL, _LARGE = Unit("infantry", 1), Unit("infantry", 2)


class Change(NamedTuple):
    """Units gained, or lost if the count is negative."""

    units: Mapping[Unit, int]
    reason: str
    cite: str


@dataclass(frozen=True, slots=True)
class MinorForces:
    forces: Forces
    changes: tuple[Change, ...] = ()
    # Why the country does not stand on its own; empty if it does.
    gone: str = ""
    # The key without which its forces are not known.
    needs: str = ""


def minor_forces(state: EndState, control: Mapping[str, str]) -> dict[str, MinorForces]:
    """Every minor country's forces. `control` is the map after the end state."""
    return {country: _forces_of(country, state, control) for country in load_table("minors")["country"]}


def flags_count(state: EndState, country: str) -> bool:
    """Not in a country that has been annexed, conquered or divided, or that was never formed."""
    if country in ("Croatia", "Serbia"):
        return state.yugoslavia_split
    if country == "Poland":
        return state.poland != "conquered" and (state.poland is not None or not state.completed(country))
    return not state.completed(country) and not (country == "Yugoslavia" and state.yugoslavia_split)


def forbidden_change(country: str, state: EndState, influence: Influence) -> tuple[str, str] | None:
    """The rule that a side's choice of forces breaks, and how."""
    first, second = influence.changes
    removes = min(first, second) < 0
    if not (first or second):
        return None
    if not influence.flags:
        return "GS 7.31", f"A side without a flag in {country} may not change its forces."
    if second and not influence.trade_pact:
        return "GS 7.31B", f"A second change to the forces of {country} needs three or four flags."
    if removes and influence.side == "allies" and country in load_table("minors")["bordering_russia"]:
        return "GS 7.31E", f"The Allies may not reduce the forces of {country}, which borders Russia."
    if country == "Ireland" and (removes if influence.side == "axis" else max(first, second) > 0):
        return "GS 7.31A", "In Ireland the Axis can only add infantry, and the Allies only remove partisans."
    if any(other.flags > influence.flags for other in state.influences(country)):
        return "GS 7.31D", f"Only the side with the most flags in {country} may change its forces."
    if any(
        any(other.changes) and other.flags == influence.flags and other is not influence
        for other in state.influences(country)
    ):
        return "GS 7.31D", f"Only one side may change the forces of {country}."
    return None


def irish_partisans(state: EndState) -> int:
    """Allied flags remove them (GS 7.31A, B)."""
    removals = (
        each
        for each in state.influences("Ireland")
        if each.side != "axis" and not forbidden_change("Ireland", state, each)
    )
    basic = int(load_table("minors")["country"]["Ireland"]["partisans"]["Axis"])
    return basic + sum(sum(each.changes) for each in removals)


def unbuilt_factors(country: str, state: EndState, pool: Mapping[Unit, int]) -> int:
    """The infantry factors that an unfinished Italian attack has cost (GS 7.32B)."""
    due: int = load_table("minors")["unbuilt_factors_a_turn"] * state.unfinished.get(country, 0)
    return min(due, infantry_factors(pool))


def infantry_factors(units: Mapping[Unit, int]) -> int:
    return sum(unit.factor * count for unit, count in units.items() if unit.type == "infantry")


def _forces_of(country: str, state: EndState, control: Mapping[str, str]) -> MinorForces:
    pool = Counter(units_from_table(load_table("minors")["country"][country]["forces"]))
    holder = control.get(areas_of(country)[0])
    if country == "Croatia" and state.completed("Yugoslavia"):
        return _croatian_units(state, pool)
    if holder in EUROPEAN_POWERS:
        return MinorForces(Forces(), gone=f"held by {holder}")
    if country in ("Croatia", "Serbia") and not state.yugoslavia_split:
        return MinorForces(Forces(), gone="part of Yugoslavia")
    if country == "Yugoslavia" and state.yugoslavia_split:
        return MinorForces(Forces(), gone="divided into Croatia and Serbia")
    if country == "Poland" and state.completed("Poland") and state.poland is None:
        return MinorForces(Forces(complete=False), needs="poland")
    if country == "Poland" and state.poland == "conquered":
        return MinorForces(Forces(), gone="conquered by Germany")
    changes = tuple(_changes(country, state, control))
    for change in changes:
        pool.update(change.units)
    unbuilt = _unbuilt(country, state, +pool)
    return MinorForces(Forces(dict(+pool - unbuilt), dict(unbuilt)), changes)


def _croatian_units(state: EndState, pool: Counter[Unit]) -> MinorForces:
    """After Italy conquers Yugoslavia, one Croatian unit is built each turn (GS 7.72A)."""
    turns, gone = state.turns_since_yugoslavia_fell, "held by Italy"
    if turns is None:
        return MinorForces(Forces(complete=False), gone=gone, needs="turns_since_yugoslavia_fell")
    built = pool & Counter({_SMALL: turns})
    return MinorForces(Forces(dict(built), dict(pool - built)), gone=gone)


def _changes(country: str, state: EndState, control: Mapping[str, str]) -> Iterator[Change]:
    table = load_table("minors")

    def listed(name: str, reason: str, cite: str) -> Change:
        return Change(units_from_table(table["change"][name]), reason, cite)

    if country == "Czechoslovakia" and control.get("Sudetenland") == "Germany":
        yield listed("sudetenland_lost", "the loss of the Sudetenland", "GS 7.51D")
    satellite = country == "Poland" and state.poland == "satellite"
    if country == "Poland" and state.danzig_taken_peacefully:
        yield listed("corridor_lost", "the loss of the Corridor", "GS 8.11B" if satellite else "GS 8.11D")
    if satellite:
        # The rule has already counted the German flags.
        yield listed("satellite", "the German trade pact", "GS 8.11B")
        if control.get("Czechoslovakia") == "Germany":
            yield listed("czech_armor", "the occupation of Czechoslovakia", "GS 8.11B")
        return
    labels = table["country"][country].get("changes", table["usual_changes"])
    for influence in state.influences(country):
        if forbidden_change(country, state, influence) or (country == "Ireland" and influence.side != "axis"):
            continue
        steps = zip(labels, influence.changes, ("flags", "trade pact"), "AB", strict=True)
        for label, count, what, letter in steps:
            if label and count:
                yield Change(
                    {unit_from_label(label): count}, f"{influence.owner}'s {what}", f"GS 7.31{letter}"
                )


def _unbuilt(country: str, state: EndState, pool: Counter[Unit]) -> Counter[Unit]:
    """The Allies' choice if it is a legal one; otherwise as many of the smallest units as add up."""
    factors = unbuilt_factors(country, state, pool)
    chosen = Counter(state.unbuilt.get(country, {}))
    if infantry_factors(chosen) == factors and chosen <= pool:
        return +chosen
    large = max(0, factors - pool[_SMALL] + 1) // 2
    return +Counter({_LARGE: large, _SMALL: factors - 2 * large})

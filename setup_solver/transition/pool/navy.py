"""Ships and strategic warfare units (GS 4.8, 4.9, 6.47-6.49)."""

from __future__ import annotations

from collections import Counter
from itertools import product
from typing import NamedTuple

from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.forces import Forces
from setup_solver.game.power_state import Hull
from setup_solver.game.units import Unit, units_from_table
from setup_solver.rules.stated_ceilings import starting_ships
from setup_solver.transition.pool.basis import Basis, pool_table, rung
from setup_solver.transition.pool.ledger import AT_START, Ledger

CA, DD = Unit("CA", 2), Unit("DD")
_SHARE_CHOICES = ("light_ship_results", "light_ship_cruiser")


class Share(NamedTuple):
    """Light ships from research: whole results, and the lone cruiser of an unfinished one (GS 6.47)."""

    results: int
    cruiser: int

    def ships(self) -> Counter[Unit]:
        return _times("result", self.results) + _times("part", self.cruiser)


def _times(row: str, count: int) -> Counter[Unit]:
    return Counter(
        {unit: each * count for unit, each in units_from_table(pool_table()["light_ships"][row]).items()}
    )


def alliance_share(basis: Basis) -> Share:
    """What the power and its partner have to divide. Russia has no such research."""
    if basis.partner is None:
        return Share(0, 0)
    unfinished = basis.steps("light_ships") in pool_table()["light_ships"]["part_steps"]
    return Share(basis.results("light_ships"), int(unfinished))


def basic_light_ships(basis: Basis) -> Counter[Unit]:
    return Counter(units_from_table(basis.rules["light_ships"]))


def share_held(basis: Basis, forces: Forces) -> Share:
    """The least share that accounts for the light ships in some forces."""
    whole, each = alliance_share(basis), _times("result", 1)
    extra = Counter(forces.at_start) + Counter(forces.allowable) - basic_light_ships(basis)
    results = max(-(-extra[DD] // each[DD]), extra[CA] - whole.cruiser)
    return Share(results, max(0, extra[CA] - results))


def share_bounds(basis: Basis) -> tuple[Share, Share]:
    """The least and the most that the power can take, given what its partner's choices fix."""
    whole = alliance_share(basis)
    fixed = basis.partner.state.choices if basis.partner else {}
    pairs = list(zip(_SHARE_CHOICES, whole, strict=True))
    least = Share(*(max(0, total - fixed.get(name, total)) for name, total in pairs))
    return least, Share(*(max(0, total - fixed.get(name, 0)) for name, total in pairs))


def light_ship_options(basis: Basis) -> list[Counter[Unit]]:
    """Every set of light ships that the fixed choices leave open to the power."""
    fixed = basis.state.choices
    shares = (
        [min(most, fixed[name])] if name in fixed else range(least, most + 1)
        for name, least, most in zip(_SHARE_CHOICES, *share_bounds(basis), strict=True)
    )
    return [basic_light_ships(basis) + Share(*share).ships() for share in product(*shares)]


def lists_light_ships(claim: Forces) -> bool:
    return any(unit.matches("light ship") for unit in claim.at_start)


def _default_share(basis: Basis, partner: Basis) -> Share:
    """What a claim shows; otherwise all goes to the power under which the research is listed."""
    whole = alliance_share(basis)
    if basis.claim and lists_light_ships(basis.claim):
        return share_held(basis, basis.claim)
    if partner.claim and lists_light_ships(partner.claim):
        taken = share_held(partner, partner.claim)
        return Share(whole.results - taken.results, whole.cruiser - taken.cruiser)
    lister = max(
        basis, partner, key=lambda each: (each.state.steps("light_ships"), -EUROPEAN_POWERS.index(each.power))
    )
    return whole if lister is basis else Share(0, 0)


def add_light_ships(basis: Basis, ledger: Ledger) -> None:
    for unit, count in basic_light_ships(basis).items():
        ledger.add(AT_START, unit, count)
    if partner := basis.partner:
        terms = zip(_SHARE_CHOICES, *share_bounds(basis), _default_share(basis, partner), strict=True)
        for row, (name, least, most, default) in zip(("result", "part"), terms, strict=True):
            chosen = ledger.choose(name, least, most, default)
            for unit, each in _times(row, 1).items():
                ledger.add(AT_START, unit, each * chosen)


def named_ships(basis: Basis) -> Counter[Unit]:
    return starting_ships(basis.power, basis.state)


def warfare_units(basis: Basis) -> tuple[Counter[Unit], Counter[Unit]]:
    """The built and the unbuilt submarines, ASW and transports."""
    built, unbuilt = Counter[Unit](), Counter[Unit]()
    for name in basis.rules.get("warfare", ()):
        rules = pool_table()["warfare"][name]
        row = rung(rules["ladder"], basis.steps(rules["project"]))
        built[Unit(name)], unbuilt[Unit(name)] = row["built"], row["unbuilt"]
    return +built, +unbuilt


def shipyard_places(basis: Basis) -> list[tuple[Hull, str]]:
    """Each ship under construction with its yard. Italy and France deal each type out evenly (GS 4.823)."""
    yards = basis.rules.get("yards", [""])
    hulls = sorted(basis.state.under_construction, key=lambda hull: (hull.ship.type, -hull.ship.factor))
    return [(hull, yards[index % len(yards)]) for index, hull in enumerate(hulls)]

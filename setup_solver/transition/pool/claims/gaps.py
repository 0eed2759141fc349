"""What an end state leaves unchecked, with the key that would settle it."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.forces import Forces
from setup_solver.rules.findings import Finding
from setup_solver.transition.pool.air import NAS
from setup_solver.transition.pool.basis import REPLACEMENT, UNIT_KINDS, Basis
from setup_solver.transition.pool.navy import named_ships
from setup_solver.transition.pool.powers.britain import specialized_units


def pool_not_checked(basis: Basis) -> Finding:
    wanted = [basis.key("mobilizations")] * (basis.state.mobilizations is None)
    if basis.claim is None:
        wanted.append(f"either the power's armor, infantry and air or its [forces.{basis.power.lower()}]")
    extent = "held only to what any game allows" if basis.claim else "not checked"
    message = f"{basis.power}'s force pool is {extent}. Give {', and '.join(wanted)}."
    return basis.finding("unknown", [basis.cite("total")], message)


def gaps(basis: Basis, forces: Forces, judged_mix: bool) -> Iterator[Finding]:
    state, power, pool = basis.state, basis.power, forces.whole_pool()

    def gap(rule: str, cite: str, text: str, *keys: str) -> Finding:
        return basis.finding(rule, [cite], f"{text}. Give {', '.join(map(basis.key, keys))}.")

    if state.mobilizations is None:
        yield gap(
            "mobilizations", basis.cite("total"), f"{power}'s BRP total is not checked", "mobilizations"
        )
    elif not forces.complete:
        message = f"{power}'s forces are marked incomplete, so they are held only to the maximums."
        yield basis.finding("incomplete", [basis.cite("total")], message)
    if state.shipyards is None and "shipyards" in basis.rules:
        text = f"{power}'s BRP total assumes {basis.shipyards} shipyards"
        yield gap("shipyards", basis.cite("total"), text, "shipyards")
    if basis.purge_infantry_unknown:
        text = f"Russia's pool assumes that excess purges added {basis.purge_infantry} x 3-3 infantry"
        yield gap("purge-infantry", "GS 4.73E", text, "purge_infantry")
    if (missing := [name for name in UNIT_KINDS if getattr(state, name) is None]) and judged_mix:
        text = f"{power}'s claim is held to any units that it could have had, not to those that it did have"
        yield gap("mix", "GS 4.11", text, *missing)
    elif missing:
        yield gap("mix", "GS 4.11", f"{power}'s mix of units is not checked", *missing)
    if state.purge_infantry and state.purge_infantry > basis.excess_purges:
        message = (
            f"Nothing shows the excess purge events behind Russia's {state.purge_infantry} x 3-3 infantry."
        )
        yield basis.finding("purge-infantry", ["GS 4.73E"], message)
    if power == "Italy" and state.infantry_counters is None:
        text = "The texts do not say how many infantry counters of each size Italy has"
        yield gap("infantry-counters", "GS 4.43A", text, "infantry_counters")
    if power in ("Germany", "Italy") and basis.trained_nas is None and (pool[NAS] or basis.claim is None):
        text = f"{power}'s At Start NAS are not checked against its training"
        yield gap("naval-air", basis.cite("nas"), text, "naval_air_turns")
    if power == "Britain" and specialized_units(basis) > 1:
        message = "The texts do not say how many specialized units of each kind Britain may have."
        yield basis.finding("specialized-units", ["GS 6.53A"], message)
    if state.replacements is None and (pool[REPLACEMENT] or not forces.knows_all(REPLACEMENT)):
        odd_step = ", less the one that the Maginot Line costs" if basis.maginot_factors % 2 else ""
        yield gap(
            "replacements",
            "GS 4.2",
            f"The texts do not give {power}'s replacements{odd_step}",
            "replacements",
        )
    others = any(unit.info.named for unit in pool - named_ships(basis))
    if state.launched is None and (others or basis.claim is None):
        yield gap("launched", "GS 4.82", f"The texts do not say which ships {power} launched", "launched")
    if any(unit.matches("named ship") or unit.type == "CA" for unit in forces.all_delayed()):
        message = f"{power}'s delayed ships are not checked against the capacity of its shipyards."
        yield basis.finding("delayed-ships", ["GS 4.822", "GS 4.831"], message)

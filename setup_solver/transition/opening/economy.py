"""BRP bases and levels, and German oil (GS 1.4, 5)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState, GameTurn
from setup_solver.transition.minor_forces import flags_count
from setup_solver.transition.opening.figures import (
    Figure,
    absent,
    counted,
    heading,
    listed,
    power_number,
    summed,
)
from setup_solver.transition.opening.pact import german_interest, russian_interest


def economy_figures(state: EndState) -> Iterator[Figure]:
    yield from _oil(state)
    for power in EUROPEAN_POWERS:
        yield _brp_base(state, power)
        if power == "Germany":
            yield german_interest(state)
        if power == "Russia":
            yield russian_interest(state)
        yield from (_tile_brps(state, power), _support_brps(state, power), brp_level(state, power))


@dataclass(slots=True)
class _Sum:
    """Named amounts, and the keys without which some are unknown."""

    terms: list[tuple[int, str]] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)

    def add(self, amount: int | None, what: str, *needs: str) -> None:
        if amount is None:
            self.needs += needs
        elif amount:
            self.terms.append((amount, what))

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.terms)


def _brp_base(state: EndState, power: str) -> Figure:
    extra = {"Germany": ("5.42A",), "Britain": ("5.12",), "Russia": ("5.13",)}.get(power, ())
    figure = heading(f"powers.{power}.brp_base", "BRP base", "5.11", *extra)
    tables, made = load_table("opening"), power_number(state, power, "mobilizations")
    if made is None:
        return figure.lacking([f"{power.lower()}.mobilizations"])
    base = _Sum()
    base.add(
        made * tables["economy"]["factory_brps"], counted(made, "military factory", "military factories")
    )
    base.add(tables["power"][power].get("dominions", 0), "the Dominions and India")
    working = ""
    if power == "Germany" and state.danzig_taken_peacefully:
        base.add(tables["economy"]["corridor_brps"], "Danzig and the Corridor")
    elif power == "Germany" and state.aggressions is None:
        working = "; no aggressions are listed, so nothing is counted for the Corridor"
    return figure.worked(base.total, summed(base.terms) + working)


def _tile_brps(state: EndState, power: str) -> Figure:
    figure = heading(f"powers.{power}.tile_brps", "BRPs for unused tile points", "1.42", "1.44")
    points, table = power_number(state, power, "tile_points"), load_table("opening")["economy"]
    if points is None:
        return figure.lacking([f"{power.lower()}.tile_points"])
    used, rate = min(points, table["most_tile_points"]), table["tile_point_brps"]
    working = f"{rate} x {counted(used, 'point')}" + (
        f"; the other {points - used} are lost" if points > used else ""
    )
    return figure.worked(used * rate, working)


def _support_brps(state: EndState, power: str) -> Figure:
    figure = heading(f"powers.{power}.support_brps", "BRPs for support", "5.45")
    if state.at_war is None:
        return figure.lacking(["at_war"])
    enemies = state.enemies_of(power)
    if not enemies:
        return figure.worked(0, "no adjustment for a neutral power")
    if needs := absent(state, *(f"{each.lower()}.support" for each in (power, *enemies))):
        return figure.lacking(needs)
    own, *others = (power_number(state, each, "support") or 0 for each in (power, *enemies))
    average = Fraction(sum(others), len(others))
    levels = ceil(own - average) if own > average else floor(own - average)
    table = load_table("opening")["economy"]
    rate, most = table["support_level_brps"], table["most_support_brps"]
    brps = max(-most, min(most, levels * rate))
    working = f"{own} against {float(average):.3g} for {listed(enemies)}: {levels:+d} x {rate}"
    return figure.worked(
        brps, working + (f", but at most {most} either way" if brps != levels * rate else "")
    )


def brp_level(state: EndState, power: str) -> Figure:
    figure = heading(f"powers.{power}.brp_level", "Starting BRP level", "5.41")
    yearly, flat = _yearly_brps(state, power), _Sum()
    for part, what in ((_tile_brps(state, power), "tile points"), (_support_brps(state, power), "support")):
        flat.add(part.value, what, *part.needs)
    if state.first_turn is None or yearly.needs or flat.needs:
        return figure.lacking([*absent(state, "last_turn"), *yearly.needs, *flat.needs])
    percent = load_table("opening")["economy"]["percent_by_season"][state.first_turn.season]
    prorated = yearly.total * percent // 100
    working = f"{summed(yearly.terms) or 0}, at {percent}% for a {state.first_turn.season_name} start"
    working += f", rounded down: {summed([(prorated, 'prorated'), *flat.terms])}"
    return figure.worked(prorated + flat.total, working)


def _yearly_brps(state: EndState, power: str) -> _Sum:
    """What GS 5.41A and C prorate."""
    tables, yearly = load_table("opening"), _Sum()
    row, base = tables["power"][power], _brp_base(state, power)
    yearly.add(base.value, "base", *base.needs)
    colonies = power_number(state, power, "colony_brps")
    if "colonies" in row or colonies:
        yearly.add(colonies, row.get("colonies", "colonies"), f"{power.lower()}.colony_brps")
    if state.first_turn and state.first_turn >= GameTurn.named(tables["economy"]["pacific_colonies_from"]):
        yearly.add(row.get("pacific", 0), "Pacific colonies")
    _add_conquests(yearly, state, power)
    _add_trade_pacts(yearly, state, power)
    if power in ("Germany", "Russia"):
        interest = german_interest(state) if power == "Germany" else russian_interest(state)
        yearly.add(interest.value, "economic interest under the Pact", *interest.needs)
    return yearly


def _add_conquests(yearly: _Sum, state: EndState, power: str) -> None:
    tables = load_table("opening")
    values = tables["territory_brps"]
    if power in ("Germany", "Italy"):
        yearly.needs += absent(state, "aggressions")
    if power == "Italy":
        for country in filter(state.completed, ("Albania", "Greece", "Yugoslavia")):
            yearly.add(state.conquest_brps.get(country), country, f"conquest_brps.{country}")
    if power != "Germany":
        return
    if state.completed("Baltic States"):
        yearly.add(
            sum(values[area] for area in tables["aggression"]["Baltic States"]["areas"]), "Baltic States"
        )
    if state.completed("Poland"):
        yearly.needs += absent(state, "poland")
    if state.poland in ("conquered", "satellite"):
        yearly.add(values["Central Poland"], "central Poland")
        if state.poland == "satellite" or not state.has_pact:
            yearly.add(values["Eastern Poland"], "eastern Poland")


def _add_trade_pacts(yearly: _Sum, state: EndState, power: str) -> None:
    rows = load_table("minors")["country"]
    for country, influences in (state.minors or {}).items():
        # A satellite is counted whole instead.
        if not flags_count(state, country) or (country == "Poland" and state.poland == "satellite"):
            continue
        for each in influences:
            if each.trade_pact and each.owner == power:
                brps = rows[country].get("trade_brps", each.brps)
                yearly.add(brps, f"trade pact with {country}", f"minors.{country}.brps")


def _oil(state: EndState) -> Iterator[Figure]:
    figures = (
        heading("oil.plants", "German synthetic oil plants", "5.52"),
        heading("oil.credits", "Credits towards the next plant", "5.52"),
    )
    turn, table = state.last_turn, load_table("opening")["oil"]
    for index, figure in enumerate(figures):
        if turn is None:
            yield figure.lacking(["last_turn"])
        elif row := table.get(str(turn.year)):
            yield figure.worked(row[turn.season][index], f"war broke out in {turn}")
        else:
            reason = f"the table ends with Winter {max(table)}"
            yield figure._replace(working=reason, unstated=reason)
    tracked = heading("oil.tracked_from_start", "The Axis track oil use from the first turn", "5.51")
    yield tracked.worked(
        not state.has_pact, "the normal rules apply" if state.has_pact else "there is no Pact"
    )

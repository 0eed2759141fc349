"""The Nazi-Soviet Pact: its line and the economic interests (GS 5.43, 5.44, 7.33, 8.2, 9.6, 9.7)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import WESTERN_POWERS, EndState
from setup_solver.game.power_state import STEPS_PER_RESULT
from setup_solver.transition.opening.alignment import shift_chances
from setup_solver.transition.opening.figures import Figure, absent, counted, heading, listed, summed


def pact_figures(state: EndState) -> Iterator[Figure]:
    signed = heading("pact.signed", "The Pact is in effect", "9.61", "9.65")
    if state.pact_level is None:
        yield signed.worked(
            False, "what the Axis control is on their side of the line, and the rest on Russia's"
        )
        yield _wartime_level(state)
    else:
        yield signed.worked(True)
        level = heading("pact.level", "Concession level", "5.43A", "9.62")
        yield level.worked(rounded_level(state.pact_level), f"{state.pact_level}, to the nearest five")
        yield from _line(state)
    yield _border_areas(state)


def rounded_level(level: int) -> int:
    return (level + 2) // 5 * 5


def known_territory(state: EndState) -> list[tuple[int, str]]:
    """Each of Russia's concessions that the rules put a value on, with the least that it is worth."""
    tables = load_table("opening")
    values = tables["territory_brps"] | tables["pact"]["least_brps"]
    return [(values[area], area) for area in state.pact_concessions or () if area in values]


def spare_concessions(state: EndState) -> int | None:
    """The most that Russia can have left for GS 5.44 and 9.62A; None without the value of its territory."""
    level = state.pact_level or 0
    if level < load_table("opening")["pact"]["surplus_level"]:
        return 0
    if state.pact_territory_brps is None:
        return None
    if level - state.pact_territory_brps < 2:
        return 0
    # The text does not say whether the level is rounded first, so the larger reading is allowed.
    return max(level, rounded_level(level)) - state.pact_territory_brps


def german_interest(state: EndState) -> Figure:
    figure = heading("powers.Germany.russian_interest", "Economic interest in Russia", "5.43")
    level = state.pact_level
    if level is None:
        return figure.worked(0, "there is no Pact")
    brps = load_table("opening")["pact"]["interest_by_remainder"][level % 5]
    spare = spare_concessions(state)
    if brps and spare is None:
        return figure.lacking(["pact_territory_brps"])
    if spare:
        return figure.worked(
            0, f"at a level of {level}, Russia took territory worth only {state.pact_territory_brps}"
        )
    rounding = rounded_level(level) - level
    how = (
        f"is rounded {'up' if rounding > 0 else 'down'} by {abs(rounding)}"
        if rounding
        else "needs no rounding"
    )
    return figure.worked(brps, f"the Pact's level of {level} {how}")


def russian_interest(state: EndState) -> Figure:
    figure = heading("powers.Russia.german_interest", "Economic interest in Germany", "5.44")
    table = load_table("opening")["pact"]
    used = min(state.pact_economic_concessions, table["most_economic_concessions"])
    rate = table["concession_brps"]
    working = f"{rate} x {counted(used, 'concession')}" if used else "no concession is spent on one"
    return figure.worked(used * rate, working)


def _line(state: EndState) -> Iterator[Figure]:
    side = heading("pact.russian_side", "On Russia's side of the line", "9.62", "9.73")
    poland = heading("pact.line_in_poland", "The line in Poland", "8.21")
    taken = state.pact_concessions
    if taken is None:
        yield from (side.lacking(["pact_concessions"]), poland.lacking(["pact_concessions"]))
        return
    baltic = load_table("opening")["aggression"]["Baltic States"]["areas"]
    split = 0 < len(set(baltic) & set(taken)) < len(baltic)
    yield side.worked(list(taken), "the line splits the Baltic States into three countries of 5 BRPs" * split)
    if "Central Poland" in taken:
        yield poland.worked("between central Poland and the Corridor", "the Corridor is an area worth 5 BRPs")
    else:
        yield poland.worked("between central and eastern Poland", "eastern Poland is an area worth 10 BRPs")


def _border_areas(state: EndState) -> Figure:
    figure = heading("pact.border_areas", "Border areas that Russia may demand", "7.33", "9.72")
    if not state.has_pact:
        return figure.worked([], "without a Pact, Bessarabia and the Finnish border are not separate areas")
    if state.pact_concessions is None:
        return figure.lacking(["pact_concessions"])
    areas = {"Finnish Border": "Finland", "Bessarabia": "Rumania"}
    found = [area for area, country in areas.items() if {area, country} & set(state.pact_concessions)]
    return figure.worked(found, "each becomes a separate area only if Russia demands it")


def _wartime_level(state: EndState) -> Figure:
    figure = heading("pact.wartime_level", "Level of a Pact made on attacking Poland", "9.63", "9.64")
    if needs := absent(state, "aggressions", "at_war", *["poland"] * state.completed("Poland")):
        return figure.lacking(needs)
    attacked = {"Poland", "Danzig Corridor", "Baltic States"} & set(state.war_over)
    if attacked or state.poland in ("conquered", "satellite") or state.completed("Baltic States"):
        working = "Germany has already attacked or taken Poland or the Baltic States"
        return figure.worked({"min": None, "max": None}, working, "no longer possible")
    table, most_steps = load_table("opening")["pact"], 3 * STEPS_PER_RESULT
    terms, unrolled, least, most = [(table["wartime_level"], "basic")], [], 0, 0
    for power, sign in (("Germany", -1), ("Russia", 1)):
        research = state.powers[power].research if power in state.powers else {}
        terms += [
            (sign, f"{power}'s {name} research") for name, steps in research.items() if steps >= most_steps
        ]
    for country in table["wartime_countries"]:
        for each in state.influences(country):
            sign = {"axis": -1, "russia": 1}.get(each.side, 0)
            shifts = sorted(sign * shift for shift in shift_chances([each]))
            terms.append((sign * each.trade_pact, f"trade pact with {country}"))
            if shifts[0] == shifts[-1]:
                terms.append((shifts[0], f"alignment of {country}"))
            else:
                unrolled.append(f"{shifts[0]:+d} to {shifts[-1]:+d} for the roll in {country}")
                least, most = least + shifts[0], most + shifts[-1]
    terms += [
        (table["each_western_power"], f"{each} at war") for each in WESTERN_POWERS if state.enemies_of(each)
    ]
    total = sum(amount for amount, _ in terms)
    working = (
        listed([summed(term for term in terms if term[0]), *unrolled]) + ", as things stand at the start"
    )
    text = f"{total + least} to {total + most}" if unrolled else str(total)
    return figure.worked({"min": total + least, "max": total + most}, working, text)

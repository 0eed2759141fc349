"""When the war starts, who fights it, and who may join (GS 1.12, 2, 12)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, EUROPEAN_POWERS, WESTERN_POWERS, EndState
from setup_solver.transition.opening.figures import Figure, absent, counted, heading, listed
from setup_solver.transition.opening.mobilization import mobilizations_left

_SHIELDED = "Belgium/Luxembourg, the Netherlands, Denmark, Norway or Ireland"


def war_figures(state: EndState, others: Iterable[Figure]) -> Iterator[Figure]:
    first = heading("first_turn", "First turn", "1.12", "2.41")
    if state.first_turn:
        yield first.worked(str(state.first_turn), f"the turn after {state.last_turn}")
    else:
        yield first.lacking(["last_turn"])
    yield from _belligerents(state)
    yield from others
    yield _first_turn_limits(state)
    yield _declarations(state)
    yield heading("victory_conditions", "Victory conditions", "12.11").worked(
        "the normal ones", "whenever war breaks out"
    )
    for power in EUROPEAN_POWERS:
        yield _may_declare_war(state, power)


def _belligerents(state: EndState) -> Iterator[Figure]:
    at_war, neutral = heading("at_war", "At war", "2.11"), heading("neutral", "Neutral", "2.11")
    if state.at_war is None:
        yield from (at_war.lacking(["at_war"]), neutral.lacking(["at_war"]))
    else:
        causes = [f"war over {target}" for target in state.war_over]
        causes += [f"a pre-emptive declaration by {state.preemptive}"] if state.preemptive else []
        yield at_war.worked(list(state.at_war), listed(causes))
        yield neutral.worked([power for power in EUROPEAN_POWERS if power not in state.at_war])
    rows = load_table("opening")["aggression"]
    wars = [
        f"{rows[target].get('country', target)} against {rows[target]['by']}" for target in state.under_attack
    ]
    working = (
        "a minor country over which war broke out sets up before the major powers" if state.war_over else ""
    )
    yield heading("minors_at_war", "Minor countries at war", "2.43", "7.32").worked(wars, working)


def _first_turn_limits(state: EndState) -> Figure:
    figure = heading("first_turn_limits", "Limits on the first Axis player turn", "2.42")
    allied_first = state.preemptive in WESTERN_POWERS
    keys = ["at_war"] * allied_first + ["polish_resistance"] * state.polish_resistance_applies
    if needs := absent(state, *keys):
        return figure.lacking(needs)
    rows, limits = load_table("opening")["aggression"], []
    for power in AXIS_POWERS:
        if targets := [
            rows[each].get("country", each) for each in state.war_over if rows[each]["by"] == power
        ]:
            limits.append(
                ("2.43", f"{power} may declare no war, and may attack only {listed(targets)}, raiders aside")
            )
        elif allied_first and state.enemies_of(power):
            limits.append(
                ("2.44", f"{power} may declare no war, and may attack only with submarines and raiders")
            )
    if state.polish_resistance_applies and (levels := state.polish_resistance):
        held = f"{levels} armor, {2 * levels} x 3-3 infantry and {2 * levels} AAF"
        limits.append(("2.45A", f"Germany starts {held} in Poland, and they may not attack"))
    if limits:
        figure = heading(figure.key, figure.label, *dict.fromkeys(rule for rule, _ in limits))
    working = (
        "the same binds any Axis power that made an aggression in the last turn" if state.war_over else ""
    )
    return figure.worked([limit for _, limit in limits], working)


def _declarations(state: EndState) -> Figure:
    figure = heading("declarations", "Later declarations of war", "2.21", "2.221", "2.222", "2.31")
    if state.at_war is None:
        return figure.lacking(["at_war"])
    axis = [power for power in AXIS_POWERS if power in state.at_war]
    west = [power for power in WESTERN_POWERS if power in state.at_war]
    lines = []
    if axis and len(west) == 1:
        other = next(power for power in WESTERN_POWERS if power not in west)
        lines.append(f"war between {other} and {listed(axis, 'or')} costs no BRPs and has no USAT effect")
    if west and len(axis) == 1:
        other = next(power for power in AXIS_POWERS if power not in axis)
        lines.append(
            f"a declaration between {other} and Britain or France sets both Axis powers against both"
        )
    if west and axis == ["Italy"]:
        lines.append("a German attack on Russia starts a separate war")
    if not west and "Germany" in axis:
        lines.append(
            "a declaration between Germany and Britain or France brings in both, and Italy stays neutral"
        )
        if "Italy" not in axis:
            lines.append("Italy may declare war on the Western Allies only once Germany is at war with them")
            lines.append("a Western Allied attack on Italy starts a separate war")
    if not west or "Germany" not in axis:
        lines.append(f"Germany, Britain and France may not attack {_SHIELDED} before they fight each other")
    lines.append(
        "no war between future partners, nor on a minor country that a neutral major power is fighting"
    )
    return figure.worked(lines, "any other declaration on a major power costs 35 BRPs, with its USAT effect")


def _may_declare_war(state: EndState, power: str) -> Figure:
    rule = "2.21D" if power == "Russia" else "2.21C"
    figure = heading(f"powers.{power}.may_declare_war", "May declare war on a major power", rule)
    if state.at_war is None:
        return figure.lacking(["at_war"])
    if power in state.at_war:
        return figure.worked("at war", text="already at war; for further declarations, see above")
    if power == "Russia" and state.has_pact:
        return figure.worked("when Russo-German tension reaches 50", "the Pact is in effect")
    if power == "Russia":
        working = "there is no Pact; GS 9.51A also asks for a Russo-German tension of 50"
        return figure.worked("when it mobilizes its fifth civilian factory", working)
    left = mobilizations_left(state, power)
    if left.value is None or state.first_turn is None:
        return figure.lacking([*absent(state, "last_turn"), *left.needs])
    working = f"the turn after it is fully mobilized, with {counted(left.value, 'mobilization')} to come"
    turn = state.first_turn.later(left.value)
    return figure.worked(str(turn), working if left.value else "it is fully mobilized", f"from {turn}")

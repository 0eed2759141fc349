"""Russian cohesion, Russo-German tension, and surprise (GS 9)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.transition.calendar.mobilizations import cohesion_level, idle_factories_left, starting_rgt
from setup_solver.transition.opening.figures import Figure, absent, counted, heading, power_number, summed


def russia_figures(state: EndState) -> Iterator[Figure]:
    cohesion, tension = (
        heading("cohesion", "Cohesion", "9.21"),
        heading("rgt", "Russo-German tension", "9.32"),
    )
    rgt = starting_rgt(state)
    if rgt is None or state.purges is None:
        yield from (cohesion.lacking(["purges"]), tension.lacking(["purges"]))
    else:
        yield cohesion.worked(cohesion_level(state), f"a purge level of {state.purges}")
        working = (
            f"{counted(-rgt, 'purge level')} short of" if rgt < 0 else f"{counted(rgt, 'turn')} played at"
        )
        yield tension.worked(rgt, f"{working} full cohesion")
    if "Russia" not in state.enemies_of("Germany"):
        yield from (_tension_modifiers(state), _actions(state, rgt))
    yield from (_surprise(state, rgt), _garrisons(state), _ic_value(state))


def _tension_modifiers(state: EndState) -> Figure:
    figure = heading("russia.rgt_modifiers", "Extra change in tension each turn, as things stand", "9.33A")
    made = power_number(state, "Russia", "mobilizations")
    poland_stands = state.has_pact and state.poland != "conquered"
    needs = absent(state, "russia.mobilizations")
    if poland_stands:
        needs += absent(state, "aggressions", "pact_concessions", *["poland"] * state.completed("Poland"))
    if needs or made is None:
        return figure.lacking(needs)
    terms = [] if state.has_pact else [(1, "no Pact")]
    if poland_stands and "Central Poland" not in (state.pact_concessions or ()):
        terms.append((1, "central Poland unconquered"))
    if idle := idle_factories_left(made):
        terms.append((-idle, "idle factories"))
    change = sum(amount for amount, _ in terms)
    return figure.worked(change, summed(terms), f"{change:+d}" if change else "none")


def _actions(state: EndState, rgt: int | None) -> Figure:
    figure = heading("russia.may", "At this tension Russia may", "9.35", "9.52", *["2.31C"] * state.has_pact)
    if rgt is None:
        return figure.lacking(["purges"])
    actions = {int(level): action for level, action in load_table("opening")["rgt_actions"].items()}
    # Under a Pact, its own side of the line is open at any tension (GS 2.31C, 8.41B).
    reached = max(rgt, min(actions)) if state.has_pact else rgt
    allowed = [action for level, action in actions.items() if level <= reached]
    later = [f"at {level} it may {action}" for level, action in actions.items() if level > reached][:1]
    if reached != rgt:
        later.insert(0, "under the Pact this needs no tension")
    made = state.mobilizations("Russia")
    if allowed and made is not None and idle_factories_left(made):
        waiting = "a civilian factory" if state.has_pact else "a civilian factory or an attack on Poland"
        later.append(f"{waiting} must wait for its idle factories (GS 8.42, 9.42)")
    return figure.worked(allowed, "; ".join(later), None if allowed else "attack no one")


def _surprise(state: EndState, rgt: int | None) -> Figure:
    key, label = "russia.surprise", "Surprise in a German invasion"
    if state.preemptive_war_in_east and state.preemptive == "Germany":
        return heading(key, label, "9.91B").worked(
            "Axis player turn only", "Germany declared a pre-emptive war"
        )
    if state.preemptive_war_in_east:
        return heading(key, label, "9.92B").worked("none", "Russia declared a pre-emptive war")
    figure, table = heading(key, label, "9.83A", "9.93", "9.95"), load_table("opening")["russia"]
    if "Russia" in state.enemies_of("Germany"):
        return figure.worked("none", "the war did not begin with a German declaration on Russia")
    if needs := absent(state, "at_war", "purges"):
        return figure.lacking(needs)
    working = f"at a tension of {rgt}, {'with' if state.has_pact else 'without'} the Pact"
    made = power_number(state, "Russia", "mobilizations") or 0
    if not state.has_pact and made >= max(load_table("pools")["power"]["Russia"]["factories"]):
        return figure.worked("none", "Russia is fully mobilized, and there is no Pact")
    if (rgt or 0) >= table["war_rgt"]:
        return figure.worked("none", working)
    unready = state.has_pact and (rgt or 0) < table["alert_rgt"]
    return figure.worked("both player turns" if unready else "Axis player turn only", working)


def _garrisons(state: EndState) -> Figure:
    figure = heading(
        "russia.border_garrison_at_setup", "The border garrison binds at setup", "9.82", "9.91A", "9.92A"
    )
    if state.preemptive_war_in_east is None:
        return figure.lacking(["at_war"])
    if state.preemptive_war_in_east:
        return figure.worked(
            True, "a pre-emptive war between Germany and Russia; the Siberian garrison comes first"
        )
    if "Russia" in state.enemies_of("Germany"):
        return figure.worked(False, "it never binds, since Russia is already at war with Germany")
    return figure.worked(False, "it binds at the end of each Russian player turn, while Russia is at peace")


def _ic_value(state: EndState) -> Figure:
    figure = heading("russia.ics_grow", "ICs grow to 20 BRPs once Russia is fully mobilized", "9.91-9.96")
    if not state.preemptive_war_in_east:
        return figure.worked("if Germany declares the war", "if Russia declares it, they stay at 10")
    grows = state.preemptive == "Germany"
    figure = heading(figure.key, figure.label, "9.91D" if grows else "9.92D")
    return figure.worked("yes" if grows else "no", f"{state.preemptive} declared the war")

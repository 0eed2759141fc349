"""Draws end states that can have happened, and choices for them."""

from dataclasses import replace

from hypothesis import strategies as st

from setup_solver.game.end_state import EndState
from setup_solver.game.power_state import Counts, PowerState
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.conversion import convert

PROJECTS = (
    *("armor", "specialized_units", "air_transport", "strategic_bombers", "naval_air_training"),
    *("light_ships", "submarines"),
)
# GS 3.12B, 4.75A
RATES = {"Germany": 20, "Italy": 8, "Britain": 16, "France": 12, "Russia": 20}
# GS 4.53A, 4.73A
STARTING_INFANTRY = {"Britain": 1, "Russia": 4}


def _germany(draw, research):
    made, shipyards = draw(st.integers(5, 15)), draw(st.integers(2, 3))
    # Armor and shipyards are 8 BRPs each and infantry and air 6, which fixes the armor to a multiple of 3.
    armor = made - (shipyards - 1) - 3 * draw(st.integers(0, 1))
    others = (20 * made - 8 * (armor + shipyards - 1)) // 6
    air = draw(st.integers(4, others))
    return made, shipyards, armor, others - air, air


def _italy(draw, research):
    made, shipyards = draw(st.integers(4, 6)), draw(st.integers(2, 3))
    armor, air = draw(st.integers(0, 4)), draw(st.integers(1, 2))
    return made, shipyards, armor, 2 * made - (shipyards - 2) - armor - air, air


def _britain(draw, research):
    made, shipyards = draw(st.integers(6, 8)), draw(st.integers(3, 4))
    armor = draw(st.integers(0, 6 if research["armor"] >= 6 else 3))
    infantry = 2 if made == 8 else 1
    return made, shipyards, armor, infantry, 3 * made - (shipyards - 1) - armor - infantry


def _france(draw, research):
    research["maginot_line"] = draw(st.integers(0, 18))
    made, armor, air = draw(st.integers(5, 6)), draw(st.integers(0, 4)), draw(st.integers(1, 3))
    return made, None, armor, 2 * made - armor - air, air


def _russia(draw, research):
    made = draw(st.integers(5, 14))
    return made, None, made - 1, made - 1, made + 2


_TOTALS = {"Germany": _germany, "Italy": _italy, "Britain": _britain, "France": _france, "Russia": _russia}


def _divided(draw, total, most_active=None, most_delayed=3):
    delayed = draw(st.integers(0, min(total, most_delayed)))
    active = draw(st.integers(0, min(total - delayed, total if most_active is None else most_active)))
    return Counts(active, total - delayed - active, delayed)


@st.composite
def power_states(draw, power):
    research = {project: draw(st.integers(0, 18)) for project in PROJECTS}
    made, shipyards, armor, infantry, air = _TOTALS[power](draw, research)
    turns = sorted(
        (draw(st.integers(0, 6)) for _ in range(min(2, research["naval_air_training"] // 6))), reverse=True
    )
    return PowerState(
        made,
        shipyards,
        research,
        armor=_divided(draw, armor, 12),
        infantry=_divided(draw, infantry, most_delayed=min(3, infantry - STARTING_INFANTRY.get(power, 0))),
        air=_divided(draw, air),
        cvls=draw(st.integers(0, 2)) if shipyards else 0,
        naval_air_turns=tuple(turns) if power in ("Germany", "Italy") else (),
        purge_infantry=draw(st.integers(0, 3)) if power == "Russia" else 0,
    )


def draw_choices(draw, power, state):
    """One of the options of each choice in turn."""
    basis, picks = Basis(EndState({power: state}), power), {}
    for index in range(len(convert(basis).choices)):
        choice = convert(basis, picks).choices[index]
        picks[choice.name] = draw(st.sampled_from(choice.options))
    return picks


@st.composite
def settled_states(draw, power):
    """An end state that fixes every choice."""
    state = draw(power_states(power))
    return replace(state, choices=draw_choices(draw, power, state))

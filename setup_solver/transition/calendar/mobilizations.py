"""When each power makes the mobilizations that Gathering Storm left undone (GS 3.1, 3.2, 9.4)."""

from __future__ import annotations

from dataclasses import dataclass

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.game.turns import GameTurn


@dataclass(frozen=True, slots=True)
class Mobilizations:
    """A power's mobilizations still to come."""

    power: str
    # None if the end state does not say.
    left: int | None
    # The turns of the war of those whose turn is fixed. Russia's others wait for tension or war.
    turns: tuple[int, ...] = ()
    # The end-state keys without which `left` or `turns` is not known.
    needs: tuple[str, ...] = ()

    @property
    def turns_to_full(self) -> int | None:
        """The turn of the last one: 0 if none is left, None if it has no fixed turn."""
        return max(self.turns, default=0) if len(self.turns) == self.left else None


def gained_factories(state: EndState) -> list[str]:
    """The aggressions that gave Germany a factory during Gathering Storm (GS 5.21)."""
    return list(filter(state.completed, load_table("pools")["power"]["Germany"]["factories_from"]))


def factories(state: EndState, power: str) -> list[tuple[int, str]]:
    """All that a power can mobilize, by origin. The Rhineland's comes with the war, if not before."""
    gained = dict.fromkeys(("Rhineland", *gained_factories(state))) if power == "Germany" else {}
    return [
        (load_table("pools")["power"][power]["factories"][1], "factories"),
        *((1, name) for name in gained),
    ]


def cohesion_level(state: EndState) -> str | None:
    """GS 9.21."""
    if state.purges is None:
        return None
    levels: list[str] = [
        name for name, row in load_table("opening")["cohesion"].items() if row["purges"] <= state.purges
    ]
    return levels[-1]


def starting_rgt(state: EndState) -> int | None:
    """GS 9.32."""
    if state.purges is None:
        return None
    short: int = state.purges - load_table("opening")["cohesion"]["full"]["purges"]
    return short if short < 0 else state.turns_at_full_cohesion


def idle_factories_left(made: int) -> int:
    return max(0, int(load_table("pools")["power"]["Russia"]["before_civilian"]) - made)


def peacetime_idle_turns(state: EndState, count: int) -> tuple[range, range]:
    """The earliest and the latest turns of Russia's next idle factories, by what is known (GS 9.41A)."""
    levels, level = load_table("opening")["cohesion"], cohesion_level(state)
    intervals = [row["interval"] for name, row in levels.items() if level in (name, None)]
    fastest, slowest = min(intervals), max(intervals)
    named = state.powers["Russia"].last_mobilization if "Russia" in state.powers else None
    if named and state.first_turn:
        last = GameTurn.named(named).number(state.first_turn)
        earliest, latest = max(1, last + fastest), max(1, last + slowest)
    else:
        earliest, latest = 1, slowest
    return range(earliest, earliest + count * fastest, fastest), range(
        latest, latest + count * slowest, slowest
    )


def mobilizations_to_come(state: EndState, power: str) -> Mobilizations:
    made = state.mobilizations(power)
    needs = state.lacks(f"{power.lower()}.mobilizations", *["aggressions"] * (power == "Germany"))
    if needs or made is None:
        return Mobilizations(power, None, needs=needs)
    left = max(0, sum(count for count, _ in factories(state, power)) - made)
    if power != "Russia" or state.starts_at_war(power):
        return Mobilizations(power, left, tuple(range(1, left + 1)))
    idle = idle_factories_left(made)
    keys = ("last_turn", "purges", "russia.last_mobilization") if idle else ()
    if needs := state.lacks("at_war", *keys) if left else ():
        return Mobilizations(power, left, needs=needs)
    if left and not idle and (starting_rgt(state) or 0) >= load_table("opening")["russia"]["civilian_rgt"]:
        # GS 9.42A. The turns of any others are in a rule that the transition rules only refer to.
        return Mobilizations(power, left, (1,))
    return Mobilizations(power, left, tuple(peacetime_idle_turns(state, idle)[0]))

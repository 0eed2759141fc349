"""Who is at war, and who may attack whom in the first turn (GS 2.11, 2.43-2.45, 9.91, 9.92)."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, WESTERN_POWERS, EndState
from setup_solver.game.nations import NEUTRAL
from setup_solver.game.scenario import Scenario

STATED, ASSUMED = "the scenario", "our assumption"
_COALITIONS = (WESTERN_POWERS, ("Russia",))


@dataclass(frozen=True, slots=True)
class Attack:
    """One war of the first turn. A defender may be a country without an army, such as Luxembourg."""

    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    # A citation, STATED or ASSUMED.
    source: str
    # Neutrals that the Axis may declare war on and march through. They are not among the defenders.
    through: tuple[str, ...] = ()


class Outbreak:
    """Reads the war from the end state, or else from the facts and from who controls what."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._state = scenario, scenario.end_state or EndState()
        state, facts = self._state, scenario.facts
        # Without a word on how the war began, it is the historical one as far as the map allows.
        self.is_known = state.at_war is not None or bool(state.preemptive or state.war_over)
        self._in_east = bool(facts["russia_germany_war"] or facts["preemptive_war_in_east"])
        self.powers = self._powers_at_war()
        self._enemies = {power: self._enemies_of(power) for power in AXIS_POWERS}
        self._contested = state.war_over if self.is_known or self._in_east else self._implied_aggressions()
        # The minor countries over which war broke out.
        self.causes = self._victims(self._contested)

    def _powers_at_war(self) -> tuple[str, ...]:
        state = self._state
        powers: Sequence[str] = load_table("war")["at_war"]
        if state.at_war is not None:
            powers = state.at_war
        elif state.preemptive and (state.preemptive_against or state.preemptive != "Germany"):
            powers = (state.preemptive, *(state.preemptive_against or ["Germany"]))
        elif self._scenario.facts["preemptive_war_in_east"]:
            powers = ()
        every = dict.fromkeys((*powers, *("Germany", "Russia") * self._in_east))
        return tuple(name for name in every if name not in self._scenario.dropped_nations)

    def _enemies_of(self, power: str) -> tuple[str, ...]:
        """The major powers that an Axis power fights. Two wars can run side by side (GS 2.222)."""
        enemies = replace(self._state, at_war=self.powers).enemies_of(power)
        return tuple(dict.fromkeys((*enemies, *["Russia"] * (self._in_east and power == "Germany"))))

    def _implied_aggressions(self) -> tuple[str, ...]:
        """A target of aggression that is on the Allied side is one over which war broke out (GS 8.11A)."""
        rows, allied = load_table("opening")["aggression"], self.minors_of("Allies")
        return tuple(target for target, row in rows.items() if row.get("country") in allied)

    def _victims(self, targets: Sequence[str], by: str | None = None) -> tuple[str, ...]:
        rows, board = load_table("opening")["aggression"], self._scenario.board
        names = (rows[each].get("country", each) for each in targets if by in (None, rows[each]["by"]))
        hexes = board.kind_masks["hex"]
        on_map = (name for name in names if name in board.countries and board.region([name]).possible & hexes)
        return tuple(dict.fromkeys(on_map))

    def _controllers(self, country: str) -> set[str]:
        board, control = self._scenario.board, self._scenario.control
        return {control.get(area, NEUTRAL) for area in board.countries.get(country, ())}

    def minors_of(self, side: str) -> tuple[str, ...]:
        """The minor countries that are on a side: "Allies" or "Axis"."""
        minors = (name for name, each in self._scenario.nations.items() if each.status == "minor")
        return tuple(name for name in minors if side in self._controllers(name))

    def _with_satellites(self, axis: Sequence[str]) -> tuple[str, ...]:
        return (*axis, *(self.minors_of("Axis") if "Germany" in axis else ()))

    def _major_wars(self, axis: Sequence[str]) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        """For each coalition that fights any of these powers: those whom it fights, and its members."""
        for group in _COALITIONS:
            if powers := tuple(power for power in axis if set(group) & set(self._enemies[power])):
                yield (
                    powers,
                    tuple(name for name in group if any(name in self._enemies[each] for each in powers)),
                )

    def corridor(
        self, one: Sequence[str], other: Sequence[str], held_by: Collection[str] = (NEUTRAL,)
    ) -> tuple[str, ...]:
        """The countries that lie between two sides, if any part of them has one of these controllers."""
        pairs = [set(pair) for pair in product(one, other)]
        rows = (row for row in load_table("war")["corridors"] if set(row["between"]) in pairs)
        return tuple(
            name for row in rows for name in row["through"] if self._controllers(name) & set(held_by)
        )

    def attacks(self) -> Iterator[Attack]:
        """In the order of play, so the Axis attacks come first."""
        if (stated := self._scenario.stated_war.attacks) is not None:
            yield from (Attack(attackers, defenders, STATED) for attackers, defenders in stated)
            return
        attacks = list(self._axis_attacks())
        # Nothing holds back the powers that move second.
        for axis, coalition in self._major_wars(AXIS_POWERS) if self.is_known else ():
            attacks.append(Attack(coalition, self._with_satellites(axis), "GS 2.42"))
        yield from attacks
        for row in load_table("war")["local"]:
            attacker, defender = row["attacker"], row["defender"]
            counted = any(attacker in each.attackers and defender in each.defenders for each in attacks)
            if self._scenario.facts[row["fact"]] and not counted and not self._is_barred(attacker):
                yield Attack((attacker,), (defender,), row["cite"])

    def _is_barred(self, power: str) -> bool:
        """GS 2.44."""
        first = self._state.preemptive
        return first in WESTERN_POWERS and first in self._enemies.get(power, ())

    def _axis_attacks(self) -> Iterator[Attack]:
        rows, free = load_table("opening")["aggression"], []
        for power in (power for power in AXIS_POWERS if not self._is_barred(power)):
            if any(rows[target]["by"] == power for target in self._contested):
                victims, cite = self._victims(self._contested, power), "GS 2.43"
            else:
                victims, cite = self._victims(tuple(self._state.unfinished), power), "GS 7.32B"
                free.append(power)
            if victims:
                yield Attack((power,), victims, cite)
        for axis, coalition in self._major_wars(free):
            cite = "GS 2.45" if self._state.preemptive == "Germany" else "GS 2.42"
            defenders = (*coalition, *(name for name in self.minors_of("Allies") if name not in self.causes))
            through = self.corridor(axis, coalition)
            yield Attack(self._with_satellites(axis), defenders, cite if self.is_known else ASSUMED, through)

    def wars(self) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
        """Each pair of sides at war, whether or not either may attack."""
        rows = load_table("opening")["aggression"]
        allied = [name for name in self.minors_of("Allies") if name not in self.causes]
        for power, enemies in self._enemies.items():
            if enemies:
                yield self._with_satellites([power]), (*enemies, *allied)
        for target in (*self._contested, *self._state.unfinished):
            yield [rows[target]["by"]], self._victims([target])
        for row in load_table("war")["pacific"]:
            if "fact" not in row or self._scenario.facts[row["fact"]]:
                yield row["sides"][0], row["sides"][1]

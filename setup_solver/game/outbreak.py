"""Who is at war, and who may attack whom in the first turn (GS 2.11, 2.43-2.45, 9.91, 9.92)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
        return tuple(dict.fromkeys((*powers, *("Germany", "Russia") * self._in_east)))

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

    def _coalitions(self) -> Iterator[tuple[str, ...]]:
        """The groups of major powers that fight the Axis."""
        return filter(None, (tuple(each for each in group if each in self.powers) for group in _COALITIONS))

    def corridor(self, attackers: Sequence[str], defenders: Sequence[str]) -> tuple[str, ...]:
        """The neutral countries that lie between two sides."""
        pairs = [set(pair) for pair in product(attackers, defenders)]
        rows = (row for row in load_table("war")["corridors"] if set(row["between"]) in pairs)
        return tuple(name for row in rows for name in row["through"] if NEUTRAL in self._controllers(name))

    def attacks(self) -> Iterator[Attack]:
        """In the order of play, so the Axis attacks come first."""
        if (stated := self._scenario.stated_war.attacks) is not None:
            yield from (Attack(attackers, defenders, STATED) for attackers, defenders in stated)
            return
        attacks = list(self._axis_attacks())
        axis = tuple(power for power in AXIS_POWERS if power in self.powers)
        if axis and self.is_known:
            # Nothing holds back the powers that move second.
            defenders = (*axis, *self.minors_of("Axis"))
            attacks += [Attack(each, defenders, "GS 2.42") for each in self._coalitions()]
        yield from attacks
        for row in load_table("war")["local"]:
            attacker, defender = row["attacker"], row["defender"]
            counted = any(attacker in each.attackers and defender in each.defenders for each in attacks)
            if self._scenario.facts[row["fact"]] and not counted and not self._is_barred(attacker):
                yield Attack((attacker,), (defender,), row["cite"])

    def _is_barred(self, power: str) -> bool:
        """GS 2.44."""
        return self._state.preemptive in WESTERN_POWERS and power in AXIS_POWERS and power in self.powers

    def _axis_attacks(self) -> Iterator[Attack]:
        rows, free = load_table("opening")["aggression"], []
        for power in (power for power in AXIS_POWERS if not self._is_barred(power)):
            if any(rows[target]["by"] == power for target in self._contested):
                victims, cite = self._victims(self._contested, power), "GS 2.43"
            else:
                victims, cite = self._victims(tuple(self._state.unfinished), power), "GS 7.32B"
                free += [power] * (power in self.powers)
            if victims:
                yield Attack((power,), victims, cite)
        attackers = (*free, *(self.minors_of("Axis") if "Germany" in free else ()))
        for coalition in self._coalitions() if free else ():
            cite = "GS 2.45" if self._state.preemptive == "Germany" else "GS 2.42"
            defenders = (*coalition, *(name for name in self.minors_of("Allies") if name not in self.causes))
            through = self.corridor(free, coalition)
            yield Attack(attackers, defenders, cite if self.is_known else ASSUMED, through)

    def wars(self) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
        """Each pair of sides at war, whether or not either may attack."""
        rows = load_table("opening")["aggression"]
        axis = [power for power in AXIS_POWERS if power in self.powers]
        others = [power for coalition in self._coalitions() for power in coalition]
        yield (*axis, *self.minors_of("Axis") * ("Germany" in axis)), (*others, *self.minors_of("Allies"))
        for target in self._state.under_attack:
            yield [rows[target]["by"]], self._victims([target])
        for row in load_table("war")["pacific"]:
            if "fact" not in row or self._scenario.facts[row["fact"]]:
                yield row["sides"][0], row["sides"][1]

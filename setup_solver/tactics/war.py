"""Which war a scenario is: its enemies, attacks, fronts and order of setup."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from setup_solver.game.nations import NEUTRAL, NON_NATIONAL_CONTROLLERS
from setup_solver.game.outbreak import ASSUMED, STATED, Attack, Outbreak
from setup_solver.game.scenario import Scenario
from setup_solver.rules.wording import joined
from setup_solver.tactics.grid import grid_of

__all__ = ["ASSUMED", "STATED", "Attack", "War", "WarFront"]

_BY_RULE = "GS 2.43"


@dataclass(frozen=True, slots=True)
class WarFront:
    """One nation's side of a front on the European board."""

    nation: str
    enemy: str
    # The nation's hexes that touch the enemy's over land, or those of a minor country between the two.
    hexes: int
    at_war: bool
    # Whether the nation may attack here in the first turn, and whether it may be attacked.
    attacks: bool
    attacked: bool
    # Those minor countries.
    through: tuple[str, ...] = ()

    @property
    def active(self) -> bool:
        """False for a front that is only watched."""
        return self.attacks or self.attacked


class War:
    """Each part is worked out when first asked for. Make a new one after changing the scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._outbreak = scenario, Outbreak(scenario)
        self._lands: dict[str, int] = {}
        self._fronts: dict[str, tuple[WarFront, ...]] = {}

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        """The first turn's attacks, each to be judged alone."""
        return tuple(self._outbreak.attacks())

    @cached_property
    def _pairs(self) -> frozenset[tuple[str, str]]:
        wars = [*self._outbreak.wars(), *((each.attackers, each.defenders) for each in self.attacks)]
        dropped = set(self._scenario.dropped_nations)
        pairs = {pair for sides in wars for pair in product(*sides) if dropped.isdisjoint(pair)}
        return frozenset(pairs | {(other, one) for one, other in pairs})

    def enemies_of(self, nation: str) -> tuple[str, ...]:
        return self._enemies.get(nation, ())

    @cached_property
    def _enemies(self) -> dict[str, tuple[str, ...]]:
        nations, pairs = self._scenario.nations, self._pairs
        fighting = {nation for nation, _ in pairs}
        return {nation: tuple(name for name in nations if (nation, name) in pairs) for nation in fighting}

    @cached_property
    def at_war(self) -> tuple[str, ...]:
        return tuple(name for name in self._scenario.nations if self.enemies_of(name))

    def may_attack(self, nation: str, enemy: str) -> bool:
        """In the first turn; also true of a neutral that the nation may march through."""
        return any(
            nation in each.attackers and enemy in (*each.defenders, *each.through) for each in self.attacks
        )

    def role(self, nation: str) -> str:
        """attacker, defender or bystander. One that could be either attacks only if it is Axis."""
        attacks = any(nation in each.attackers for each in self.attacks)
        defends = any(nation in (*each.defenders, *each.through) for each in self.attacks)
        if attacks and (not defends or self.side(nation) == "Axis"):
            return "attacker"
        return "defender" if defends else "bystander"

    def side(self, nation: str) -> str:
        """Axis, Allies, Russia or neutral."""
        sides = (side for side in ("Axis", "Allies") if nation in self._minor_allies[side])
        known = self._scenario.nations.get(nation)
        return next(sides, known.side if known else NEUTRAL)

    @cached_property
    def _minor_allies(self) -> dict[str, tuple[str, ...]]:
        return {side: self._outbreak.minors_of(side) for side in ("Axis", "Allies")}

    def land(self, name: str) -> int:
        """The European hexes that a nation or country controls, as the hex table has them."""
        if name not in self._lands:
            free = sum(self._controlled.get(each, 0) for each in NON_NATIONAL_CONTROLLERS)
            self._lands[name] = self._controlled.get(name, 0) | self._homeland(name) & free
        return self._lands[name]

    @cached_property
    def _controlled(self) -> dict[str, int]:
        board, control, held = self._scenario.board, self._scenario.control, defaultdict[str, int](int)
        single = {name: board.places[name].mask for name in control if name not in board.area_masks}
        for name, controller in control.items():
            mask = single.get(name) or board.area_masks[name] & ~sum(single.values())
            held[controller] |= mask & board.kind_masks["hex"]
        return dict(held)

    def _homeland(self, name: str) -> int:
        """A minor country's hexes, whoever holds them."""
        board, nation = self._scenario.board, self._scenario.nations.get(name)
        areas = {
            area for each in (nation.home if nation else [name]) for area in board.countries.get(each, [each])
        }
        return sum(board.area_masks.get(area, 0) for area in areas) & board.kind_masks["hex"]

    @cached_property
    def conquered(self) -> dict[str, str]:
        """Each minor country that major powers hold wholly, with the one that holds most of it."""
        found = {}
        for name in self._scenario.nations:
            if not self.land(name) and (home := self._homeland(name)):
                found[name] = max(self._powers, key=lambda power: (self.land(power) & home).bit_count())
        return found

    @cached_property
    def _powers(self) -> list[str]:
        return [name for name, each in self._scenario.nations.items() if each.status == "major"]

    def fronts_of(self, nation: str) -> tuple[WarFront, ...]:
        """Where a nation meets an enemy, or a major power that may become one."""
        if nation not in self._fronts:
            self._fronts[nation] = tuple(self._find_fronts(nation)) if self.land(nation) else ()
        return self._fronts[nation]

    @property
    def fronts(self) -> tuple[WarFront, ...]:
        """Every front, once from each side."""
        return tuple(front for nation in self.standing for front in self.fronts_of(nation))

    @cached_property
    def standing(self) -> list[str]:
        """The nations with land on the European board. A split Yugoslavia stands as its two halves."""
        state = self._scenario.end_state
        absent: tuple[str, ...] = (
            ("Yugoslavia",) if state and state.yugoslavia_split else ("Croatia", "Serbia")
        )
        absent += self._scenario.dropped_nations
        return [name for name in self._scenario.nations if name not in absent and self.land(name)]

    def _are_rivals(self, one: str, other: str) -> bool:
        sides = {self.side(one), self.side(other)}
        return len(sides) == 2 and "Axis" in sides and NEUTRAL not in sides

    def _find_fronts(self, nation: str) -> Iterator[WarFront]:
        grid, own = grid_of(self._scenario.terrain), self.land(nation)
        for enemy in self.standing:
            attacks, attacked = self.may_attack(nation, enemy), self.may_attack(enemy, nation)
            at_war = (nation, enemy) in self._pairs
            if not (at_war or attacks or attacked or self._are_rivals(nation, enemy)):
                continue
            between = self._outbreak.corridor([nation], [enemy], NON_NATIONAL_CONTROLLERS)
            through = tuple(name for name in between if (nation, name) not in self._pairs)
            beyond = self.land(enemy)
            for name in through:
                beyond |= self.land(name)
            if hexes := grid.beside(beyond) & own:
                yield WarFront(nation, enemy, hexes, at_war, attacks, attacked, through)

    @cached_property
    def setup_order(self) -> dict[str, str]:
        """Every nation in its order of setup, with the source of its place: GS 2.43, STATED or ASSUMED."""
        nations, stated = self._scenario.nations, self._scenario.stated_war.setup_order
        causes = [name for name in self._outbreak.causes if name in nations and name not in stated]
        order = dict.fromkeys(causes, _BY_RULE) | dict.fromkeys(stated, STATED)
        ranks = {"defender": 0, "bystander": 1, "attacker": 2}
        rest = sorted(
            (name for name in nations if name not in order),
            key=lambda name: (ranks[self.role(name)], self.side(name) == "Axis"),
        )
        return order | dict.fromkeys(rest, ASSUMED)

    def order_in_words(self, nations: tuple[str, ...] = ()) -> str:
        """The order of these nations, or of those at war in Europe, and how much of it is known."""
        named = nations or [name for name in self.at_war if self.land(name)]
        order = [name for name in self.setup_order if name in named]
        return f"Order of setup: {', '.join(order)}. {self.grounds_of_order(order)}".rstrip()

    def grounds_of_order(self, nations: Collection[str]) -> str:
        """How much of these nations' order is known, and how much assumed."""
        order = {name: source for name, source in self.setup_order.items() if name in nations}
        sentences = []
        if first := [name for name, source in order.items() if source == _BY_RULE]:
            sentences.append(f"{_BY_RULE} puts {joined(first)} before the major powers.")
        if stated := [name for name, source in order.items() if source == STATED]:
            sentences.append(f"The scenario gives the order of {joined(stated)}.")
        if sum(source == ASSUMED for source in order.values()) > 1:
            sentences.append(f"{'Otherwise we' if first or stated else 'We'} assume that defenders go first.")
        return " ".join(sentences)

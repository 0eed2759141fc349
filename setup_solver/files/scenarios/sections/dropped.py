"""`drop_theater` and `drop_nations`: parts of the game that a scenario does without, and their rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.sections.counters import nations_named
from setup_solver.game.board import Board
from setup_solver.game.nations import shipped_nations
from setup_solver.game.rule import Facts, Limit, Rule, Selection, holds
from setup_solver.game.units import THEATERS
from setup_solver.rules.language.names import as_list
from setup_solver.rules.wording import joined, with_article


def dropped_theater(layers: Sequence[Layer]) -> str:
    given = [name for layer in layers if (name := layer.get("drop_theater"))]
    return given[-1] if given and given[-1] in THEATERS else ""


def theater_facts(theater: str) -> Facts:
    """The fact that tells the rulebook which boards are played."""
    return {"theaters": next(each.lower() for each in THEATERS if each != theater)} if theater else {}


@dataclass(frozen=True, slots=True)
class Dropped:
    board: Board
    theater: str
    named: tuple[str, ...]
    # Those named, and those that go with the theater.
    nations: tuple[str, ...]

    def covers(self, rule: Rule) -> bool:
        """Whether all that the rule counts is out of the game."""
        if not self.theater and not self.nations:
            return False
        counted = [clause.selection for clause in rule.clause.counts()]
        return self._is_out(rule.selection) if not counted else all(map(self._is_out, counted))

    def _is_out(self, chosen: Selection) -> bool:
        return bool(chosen.nations and set(chosen.nations) <= set(self.nations)) or self._is_off_board(chosen)

    def _is_off_board(self, chosen: Selection) -> bool:
        if not self.theater or chosen.own_territory:
            return False
        anchors = [name for zone in chosen.near for name in zone.places]
        anchors += [name for border in chosen.border for name in border.of]
        named = self.board.region([*chosen.places, *anchors], chosen.areas).union(
            self.board.fronts(chosen.fronts)
        )
        elsewhere = named.possible & ~self.board.theater(self.theater).possible
        return chosen.theater == self.theater or bool(named.possible and not elsewhere)

    def bans(self) -> list[Rule]:
        """The rules that keep units out of what is dropped."""
        bans = []
        if self.theater:
            text = f"The scenario is played without the {self.theater} theater"
            chosen = Selection(theater=self.theater)
            bans.append(Rule("dropped-theater", text, "territory", (), chosen, max=Limit(), each="nation"))
        if self.nations:
            text = "A nation that the scenario drops has no units"
            chosen = Selection(nations=self.nations)
            bans.append(Rule("dropped-nations", text, "forces", (), chosen, max=Limit(), each="nation"))
        return bans

    def remarks(self, rules: Iterable[Rule], facts: Facts, listed: Iterable[str]) -> list[str]:
        """One sentence for all of it, and one if a garrison of the dropped theater is now free to leave."""
        parts = [f"the {self.theater} theater"] * bool(self.theater) + list(map(with_article, self.named))
        if not parts:
            return []
        remark = f"The scenario drops {joined(parts)}, and the rules for {'them' if parts[1:] else 'it'}."
        garrisons = (rule for rule in rules if rule.min and holds(rule.when, facts))
        freed = {name: None for rule in garrisons for name in rule.selection.nations}
        if keepers := [with_article(name) for name in freed if name not in (*self.nations, *listed)]:
            remark += f" The units that those rules held there stay in the forces of {joined(keepers)}."
        return [remark]


def read_dropped(
    layers: Sequence[Layer],
    board: Board,
    control: Mapping[str, str],
    listed: Iterable[str],
    problems: Problems,
) -> Dropped:
    """A theater takes along the nations that hold nothing elsewhere, unless their forces are `listed`."""
    theater = dropped_theater(layers)
    named = [
        name
        for layer in layers
        for name in nations_named(
            as_list(layer.get("drop_nations", default=[])), layer, ("drop_nations",), problems
        )
    ]
    off_board = board.theater(theater).possible
    staying = {*listed, *(control[area] for area, mask in board.area_masks.items() if not mask & off_board)}
    nations = [
        name
        for name, nation in shipped_nations().items()
        if name in named or (nation.theater == theater and name not in staying)
    ]
    return Dropped(board, theater, tuple(dict.fromkeys(named)), tuple(nations))

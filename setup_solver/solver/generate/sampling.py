"""Draws legal placements of one part: a random target, then the nearest placement that the rules allow."""

from __future__ import annotations

import math
from functools import cached_property
from random import Random

from ortools.sat.python import cp_model

from setup_solver.game.setup import Position
from setup_solver.game.units import AIRBASE
from setup_solver.solver.generate.placer import Placer
from setup_solver.solver.model.dealing import Deal, Dealer
from setup_solver.solver.model.encoding import Expression
from setup_solver.solver.model.engine import Model, solve
from setup_solver.solver.model.problem import Part
from setup_solver.solver.model.supply import Kind
from setup_solver.solver.model.variables import Cell, CellCounts, Layout, PartModel

# What the solver pays for each fault, the worst first.
_EXTRA_COUNTER = 100_000
_SHORTFALL = 5_000
_AIRBASE = 800
_UNWELCOME = 200
_EMPTY_STRONGHOLD = 80
_OFF_TARGET = 32
_MOST_NOISE = 15
# After this many solves, most draws deal an earlier solution's classes out afresh instead.
_FRESH_SOLVES, _REUSED_SHARE = 48, 0.9


class Sampler:
    def __init__(self, part: Part, placer: Placer, welcome: dict[str, int]) -> None:
        """`welcome` holds, by nation, the spots to keep to where the rules allow."""
        self.part, self._placer, self._welcome = part, placer, welcome
        garrisons = {
            mask & welcome[kind[0]] for kind, mask in part.allowed.items() if kind[1].branch == "ground"
        }
        self._held = sum({1 << bit for mask in garrisons for bit in placer.held_spots(mask)})
        self._table = Dealer(part)
        self.totals = {kind: part.problem.supplies[kind].usual for kind in self._table.turn}
        self._open = {kind: self._table.with_room(kind) & welcome[kind[0]] for kind in self.totals}
        self._solved: list[CellCounts] = []
        # Before a first solve, a target is good enough only if it misses no quota at all.
        self.shortfall = 0

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.part, [self._welcome[nation] for nation in self.part.nations], apart=self._held)

    @cached_property
    def _model(self) -> tuple[PartModel, Expression]:
        built = PartModel(self.layout).keep_sheet()
        costs = [_SHORTFALL * shortfall for shortfall in built.shortfalls]
        for kind, total in built.totals.items():
            least, most, usual = self.part.problem.supplies[kind]
            price = _AIRBASE if kind[1] == AIRBASE else _EXTRA_COUNTER + _OFF_TARGET * kind[1].factor
            if least < most:
                change = built.model.new_int_var(0, most, "")
                built.model.add(change >= total - usual)
                built.model.add(change >= usual - total)
                costs.append(price * change)
        classes = self.layout.classes
        for index in (index for index, mask in enumerate(classes) if mask & self._held):
            empty = built.model.new_bool_var("")
            ground = [(cell, 1) for cell in built.cells if cell[1] == index and cell[0][1].branch == "ground"]
            built.model.add(empty + built.weighted(ground) >= 1)
            costs.append(_EMPTY_STRONGHOLD * empty)
        unwelcome = [
            (cell, _UNWELCOME) for cell in built.cells if not classes[cell[1]] & self._welcome[cell[0][0]]
        ]
        return built, cp_model.LinearExpr.sum([*costs, built.weighted(unwelcome)])

    @cached_property
    def _surprises(self) -> dict[Cell, float]:
        """How unlikely a player is to choose each class, as a logarithm."""
        result: dict[Cell, float] = {}
        for kind, indexes in self.layout.open_to.items():
            shares = {index: self._placer.share(kind, self.layout.classes[index]) for index in indexes}
            best = max(shares.values(), default=1)
            result |= {(kind, index): math.log(best / share) for index, share in shares.items()}
        return result

    def _nearest(self, target: CellCounts, random: Random) -> CellCounts | None:
        built, costs = self._model
        model = Model()
        model.proto.copy_from(built.model.proto)
        missing = []
        for cell, wanted in target.items():
            if wanted and cell in built.cells:
                missing.append(model.new_int_var(0, wanted, ""))
                model.add(missing[-1] + model.get_int_var_from_proto_index(built.cells[cell].index) >= wanted)
        # With Gumbel noise, a displaced counter picks each class about as often as the weights would.
        noise = built.weighted(
            (cell, min(max(round(3 + surprise + math.log(random.expovariate(1) + 1e-9)), 0), _MOST_NOISE))
            for cell, surprise in self._surprises.items()
        )
        model.minimize(costs + noise + _OFF_TARGET * cp_model.LinearExpr.sum(missing))
        solver = solve(model)
        if solver is None:
            return None
        self.shortfall = sum(map(solver.value, built.shortfalls))
        return built.counts(solver)

    def _target(self, random: Random, rallies: dict[str, int | None]) -> tuple[Deal, bool]:
        """A deal that heeds only bans and capacities, and whether everything found a spot."""
        deal, whole = Deal(self._table), not self.part.sheet
        deal.put_spots_of_sheet()
        kept: dict[Kind, int] = {}
        for (kind, _), number in deal.placed.items():
            kept[kind] = kept.get(kind, 0) + number
        for kind, total in self.totals.items():
            number = total - kept.get(kind, 0)
            left = self._placer.scatter(deal, kind, self._open[kind], number, random, rallies.get(kind[0]))
            whole = whole and not left
        return deal, whole

    def _obeys(self, counts: CellCounts) -> bool:
        return all(
            tally.outcome(lambda term: self.layout.count(term, counts)).certainly
            for tally in (*self.part.tallies, *self.part.wishes)
        )

    def draw(self, random: Random) -> dict[Position, int] | None:
        """A legal placement of the part, or None if there is none."""
        rallies = {
            kind[0]: self._placer.rally_point(kind, mask, random)
            for kind, mask in self._open.items()
            if kind[1].type == "armor"
        }
        if len(self._solved) >= _FRESH_SOLVES and random.random() < _REUSED_SHARE:
            return self._dealt(random.choice(self._solved), random, rallies)
        deal, whole = self._target(random, rallies)
        if whole and not self.part.tallies and not self.part.wishes:
            return deal.positions()
        target = deal.cell_counts(self.layout)
        if whole and self._obeys(target):
            return deal.positions()
        counts = self._nearest(target, random)
        if counts is None:
            return None
        totals = dict.fromkeys(self.totals, 0)
        for (kind, _), number in counts.items():
            totals[kind] += number
        if not self._solved and totals != self.totals:
            # The rules call for counters that the target lacked, so aim again with them.
            self.totals = totals
            counts = (
                self._nearest(self._target(random, rallies)[0].cell_counts(self.layout), random) or counts
            )
        self._solved.append(counts)
        return self._dealt(counts, random, rallies)

    def _dealt(
        self, counts: CellCounts, random: Random, rallies: dict[str, int | None]
    ) -> dict[Position, int]:
        deal = Deal(self._table)
        deal.put_spots_of_sheet()
        for kind, mask, number in deal.still_to_deal(self.layout, counts):
            self._placer.scatter(deal, kind, mask, number, random, rallies.get(kind[0]))
        return deal.positions()

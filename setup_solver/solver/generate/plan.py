"""What passes between the generator and whoever knows where a player would put his counters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from setup_solver.game.forces import Kind
from setup_solver.solver.model.dealing import Deal, Dealer


class Lot(NamedTuple):
    """Counters of one kind, each to stand on any of some spots."""

    kind: Kind
    spots: int
    counters: int
    # Whether they may be left off the board.
    optional: bool = False


class Post(NamedTuple):
    """A spot on which a counter of any of these kinds should stay, and how much that matters, up to 100."""

    kinds: tuple[Kind, ...]
    bit: int
    worth: int


class Plan(Deal):
    """A deal that heeds only bans and capacities, with the posts that the solver should not strip."""

    def __init__(self, dealer: Dealer) -> None:
        super().__init__(dealer)
        self.posts: list[Post] = []
        # The kinds of which the placer could not place every counter.
        self.short: set[Kind] = set()

    def crowded(self, kept: Iterable[tuple[Kind, int]]) -> set[Kind]:
        """The kinds that were kept on a spot for which the plan has not added the capacity."""
        return {kind for kind, bit in kept if self.is_overfull(kind, bit)}


class Placer(Protocol):
    def place(self, plan: Plan, lots: Sequence[Lot], random: Random) -> None:
        """Add the lots to the plan, as far as they fit. They come in an order in which they pack."""

    def share(self, kind: Kind, spots: int) -> float:
        """How strongly some spots draw a kind of counter; above zero."""

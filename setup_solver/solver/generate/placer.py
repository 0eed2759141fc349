"""What the generator asks of whoever knows where a player would put his counters."""

from __future__ import annotations

from random import Random
from typing import Protocol

from setup_solver.solver.model.dealing import Deal
from setup_solver.solver.model.supply import Kind


class Placer(Protocol):
    def held_spots(self, mask: int) -> list[int]: ...

    def share(self, kind: Kind, mask: int) -> float: ...

    def rally_point(self, kind: Kind, mask: int, random: Random) -> int | None: ...

    def scatter(
        self, deal: Deal, kind: Kind, mask: int, count: int, random: Random, rally: int | None
    ) -> int: ...

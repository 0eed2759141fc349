"""How the air of both sides is shared between a breakthrough and the attack that follows it."""

from __future__ import annotations

from setup_solver.tactics.odds.situation import Situation
from setup_solver.tactics.odds.threat import first_of


class SharedAir:
    """Each side spends first the air that is in range of the breakthrough alone."""

    def __init__(self, situation: Situation, breakthrough: str, target: str) -> None:
        first, self._second = situation.air_on(breakthrough), situation.air_on(target)
        self._first = {key: count for key, count in first.items() if key not in self._second}
        self._spare = sum(self._first.values())
        self._first |= first
        cover, later = situation.cover_of(breakthrough), situation.cover_of(target)
        self.first_cover, self._second_cover = sum(cover.values()), sum(later.values())
        self._shared_cover = sum(count for base, count in cover.items() if base in later)
        self._first_total, self._second_total = sum(first.values()), sum(self._second.values())

    def to_send(self, support: int) -> int | None:
        """The AAF that the breakthrough takes if it needs this much support; None if there are too few."""
        if support > 0:
            sent = support + self.first_cover
            return sent if sent <= self._first_total else None
        # Air that is of no use later can still draw off defenders that would be.
        drawing = min(self._spare, self.first_cover)
        return drawing if drawing > self.first_cover - self._shared_cover else 0

    def cover_left(self, sent: int) -> int:
        drawn = min(sent, self.first_cover) - (self.first_cover - self._shared_cover)
        return self._second_cover - max(drawn, 0)

    def left(self, sent: int) -> int:
        """The AAF for the second attack, less those that are cancelled there."""
        return self._second_total - max(sent - self._spare, 0) - self.cover_left(sent)

    def by_base(self, sent: int) -> tuple[dict[tuple[str, str], int], dict[tuple[str, str], int]]:
        """Those sent, and those left in range of the target."""
        gone = first_of(self._first, sent)
        return gone, {key: count - gone.get(key, 0) for key, count in self._second.items()}

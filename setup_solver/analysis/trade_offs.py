"""What an aim on one front leaves of an army for another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple


class Step(NamedTuple):
    # As a player says it: `3:1 on Warsaw`.
    aim: str
    left: int


@dataclass(frozen=True, slots=True)
class TradeOff:
    side: str
    other_front: str
    # What `left` counts: units, factors or brps.
    measure: str
    steps: tuple[Step, ...]
    # Whether the aims are odds under the first-turn model.
    modelled: bool = False

    def to_json(self) -> dict[str, Any]:
        head = {key: getattr(self, key) for key in ("side", "other_front", "measure", "modelled")}
        return {**head, "steps": [each._asdict() for each in self.steps]}

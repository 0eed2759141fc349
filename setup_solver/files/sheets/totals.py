"""A line of totals is a remark as long as it claims nothing that the sheet does not list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from setup_solver.files.typography import shown
from setup_solver.files.units.lists import UnitReader, split_list
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.units import Unit

TOTAL = re.compile(r"\b(?:(?:sub-?)?totals?|summary|in all|altogether|all told)\b|^sum\b", re.IGNORECASE)
_PRINTED_FACTORS = re.compile(r"\d ?[-–ox] ?\d")
_MOST_WORDS = 6


class Total(NamedTuple):
    text: str
    line: int
    reader: UnitReader

    def excess(self, listed: Counter[Unit], ships_hidden: bool) -> Iterator[Problem]:
        for item in split_list(re.sub(r"[():=]", ",", TOTAL.sub(",", self.text))):
            for unit, count in self._units(item):
                # `8 armor` may count factors.
                most = listed[unit] * (1 if _PRINTED_FACTORS.search(item) else unit.factor)
                if count > most and not (unit.branch == "naval" and (ships_hidden or unit.info.named)):
                    nation = self.reader.nation
                    have = nation.phrase(unit, listed[unit]) if listed[unit] else "none"
                    message = f"This total says {shown(item)}, but the sheet lists {have}. Mend one of them."
                    yield Problem(message, line=self.line)

    def _units(self, item: str) -> list[tuple[Unit, int]]:
        """The counted units at the end of a phrase such as `that makes 9 AAF`."""
        words = item.split()[-_MOST_WORDS:]
        for start in range(len(words)):
            text = " ".join(words[start:])
            if re.search(r"\d", text) and self.reader.single(text, self.reader.nation.theater):
                try:
                    return self.reader.read(text, self.reader.nation.theater)
                except InputError:
                    break
        return []

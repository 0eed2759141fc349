"""Notices lists that may replace earlier ones, or be no part of the setup, and so must not be added up."""

from __future__ import annotations

import re
from bisect import bisect_right

from setup_solver.files.prose import NOT_THE_SETUP, REVISED, WITHDRAWN
from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.entry import Entry
from setup_solver.files.sheets.raw import Line
from setup_solver.files.typography import shown

# Under such a title, a place comes up again for more of its units.
_SORTING = re.compile(
    r"\b(?:armou?r|panzers?|tanks|infantry|replacements|airborne|air ?bases|NAS|bombers|transports"
    r"|task forces|TFs|cruisers|destroyers|(?:light|capital|named) ships|submarines|cont'?d|continued)\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?:[(\[]|\s(?:[-–—]|<-+)\s)[^()\[\]\",]{1,40}")
_LONGEST_TITLE = 40
_NEAREST_REMARKS = 3


class Revisions:
    def __init__(self, builder: SetupBuilder) -> None:
        self._builder = builder
        self._breaks: list[Line] = []
        self._doubtful_title: Line | None = None
        self._corrected: set[int | None] = set()

    def passed(self, line: Line) -> None:
        """Note a remark that stands below the first list."""
        if not _SORTING.search(line.text) or REVISED.search(line.text):
            self._breaks.append(line)
        is_title = line.text.endswith(":") or len(line.text) <= _LONGEST_TITLE
        if is_title and (NOT_THE_SETUP.search(line.text) or WITHDRAWN.search(line.text)):
            self._doubtful_title = line

    def headed_again(self, line: Line) -> None:
        """Note a nation's second heading. `Germany (East)` only sorts the lists."""
        if any(words.search(line.text) for words in (REVISED, NOT_THE_SETUP, WITHDRAWN)):
            self.passed(line)

    def heads_later_units(self, line: Line) -> None:
        """Note a title such as `Reinforcements:` that has places below it, and no units of its own."""
        self._doubtful_title = line

    def listed(self, line: Line) -> None:
        """Note a line that begins a place's list."""
        title, self._doubtful_title = self._doubtful_title, None
        if title:
            message = (
                f"The lists below {shown(title.text)} may not be part of the setup. "
                "Delete them, or put # before this line if they are."
            )
            self._builder.fault(message, title.number)
        # Elsewhere on the line, such a word may be part of a ship's name.
        if any(map(REVISED.search, _ASIDE.findall(line.text))):
            self._corrected.add(line.number)

    def finish(self) -> None:
        """Ask about each place that is listed again after a remark."""
        if not self._breaks and not self._corrected:
            return
        numbers = [line.number for line in self._breaks]
        seen: dict[tuple[str, str, str], Entry] = {}
        asked: set[int] = set()
        for entry in self._builder.entries:
            branches = {unit.branch for unit, _ in entry.units} if entry.place.kind == "board" else set()
            for branch in (*branches, "any") if branches else ():
                earlier = seen.get(key := (entry.nation, entry.place.name, branch), entry)
                seen[key] = entry
                first, again = earlier.head_line or 0, entry.head_line or 0
                end = bisect_right(numbers, again)
                between = self._breaks[max(bisect_right(numbers, first), end - _NEAREST_REMARKS) : end]
                is_corrected = self._corrected & {first, again} or any(
                    REVISED.search(line.text) for line in between
                )
                cause = between[-1].number if between else again
                if first != again and cause not in asked and (is_corrected or (between and branch != "any")):
                    asked.add(cause)
                    message = (
                        f"This place is also listed on line {first}, and the words leave open whether "
                        "this list adds to that one or replaces it. Give the place one list."
                    )
                    self._builder.fault(message, again)

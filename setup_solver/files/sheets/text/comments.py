"""What a comment means for the lines below it."""

from __future__ import annotations

import re

from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.raw import Line
from setup_solver.files.sheets.text.open_place import OpenPlace
from setup_solver.files.typography import shown


class Comments:
    def __init__(self, builder: SetupBuilder) -> None:
        self._builder = builder
        self._last: Line | None = None

    def note(self, line: Line, place: OpenPlace | None) -> None:
        """List a comment among the remarks if it looks like something that would otherwise count."""
        text = line.text if line.hashed else line.comment
        self._last = None if text is None or line.struck else line
        if text and not line.struck and not self._names(text, place):
            self._builder.comment(text, line.number)

    def hides_place(self, comment: Line, place: OpenPlace | None) -> bool:
        """Whether a comment is another place's line, so that the units below it are not this place's."""
        head = re.split("[:：]", comment.text)[0].strip()
        found = self._builder.places.find(head)
        return bool(found and not self._names(comment.text, place))

    def is_rest_of_city(self, line: Line, place: OpenPlace | None) -> bool:
        """Whether the line ends the `# Great Yarmouth` of a written sheet, as mail has wrapped it."""
        above = self._above(line)
        if above is None:
            return False
        start = above.text if above.hashed else above.comment
        return self._names(f"{start} {line.text}", place) and not self._names(start or "", place)

    def refuse_tail(self, line: Line, place: OpenPlace) -> None:
        """Units directly below a comment may be the rest of the list, or the rest of the comment."""
        above = self._above(line)
        if above is None or line.bulleted or self._names(above.comment or above.text, place):
            return
        is_set_in = line.indent > above.indent and place.expects_more
        if (line.wrapped and not is_set_in) or not (place.expects_more or place.is_vertical):
            message = (
                f"{shown(line.text)} may be the rest of the comment above it, or more units. "
                "Put # before it, or the name of its place."
            )
            self._builder.fault(message, line.number)

    def _above(self, line: Line) -> Line | None:
        return self._last if self._last and self._last.number == line.number - 1 else None

    def _names(self, text: str, place: OpenPlace | None) -> bool:
        return bool(place and place.place and self._builder.places.find(text.strip()) == place.place)

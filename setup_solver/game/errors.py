"""Bad input, with where it is and what was probably meant."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

# Comparing spellings is quadratic, and no name is longer than this.
_LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault in a user's input."""

    message: str
    source: str = ""
    line: int | None = None
    suggestion: str | None = None
    # For a fault in a scenario: the keys that lead to it, and the message as it reads beside that field.
    path: tuple[str | int, ...] = field(default=(), compare=False)
    reason: str = field(default="", compare=False)

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.source, f"line {self.line}" if self.line else "") if part)
        hint = f' Did you mean "{self.suggestion}"?' if self.suggestion else ""
        return f"{where + ': ' if where else ''}{self.message}{hint}"


class InputError(ValueError):
    """Input that cannot be used. It lists every fault found, and the command line exits 2."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(each) if isinstance(each, str) else each for each in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def fold(name: str) -> str:
    """A name without case, accents, spaces or punctuation, for lookup."""
    if not name.isascii():
        name = unicodedata.normalize("NFKD", name).replace("ł", "l").replace("Ł", "L")
    return "".join(filter(str.isalnum, name.casefold()))


def nearest(word: str, options: Iterable[str]) -> str | None:
    """The option spelt most like the word, if any is close."""
    folded = {fold(option): option for option in options}
    typed = fold(word[:_LONGEST_NAME])
    close = difflib.get_close_matches(typed, folded, n=5, cutoff=0.6)
    # Swapped letters are the likeliest slip, but score badly.
    found = [each for each in close if sorted(each) == sorted(typed)] or close
    return folded[found[0]] if found else None

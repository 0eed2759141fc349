"""The lines of a text sheet, kept so short that no mail program wraps them."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Sequence

# Mail is wrapped at 65 columns or more, and a reply puts "> " before each line.
WIDTH = 62


def comment_lines(comments: Iterable[str], width: int | None = WIDTH) -> list[str]:
    lines = [line for comment in comments for line in comment.splitlines() or [""]]
    lines = ["".join(each if each.isprintable() else " " for each in line) for line in lines]
    if width:
        wrap = textwrap.TextWrapper(width - len("# "), break_on_hyphens=False).wrap
        lines = [piece for line in lines for piece in wrap(line) or [""]]
    return [f"# {line}".rstrip() for line in lines]


def list_lines(head: str, entries: Sequence[str], indent: str = "  ") -> list[str]:
    """A place and its units. A long list goes on below, after a comma."""
    lines = [f"{indent}{head}:"]
    for index, entry in enumerate(entries, 1):
        piece = f" {entry}{',' * (index < len(entries))}"
        if index > 1 and len(lines[-1]) + len(piece) > WIDTH:
            lines.append(re.sub("[-*•]", " ", indent) + " ")
        lines[-1] += piece
    return lines

"""How the game's names stand in a sentence."""

from __future__ import annotations

_TAKE_AN_ARTICLE = (
    *(" box", " States", " Islands", " Indies", " Archipelago", " Corridor", " Border", " Army"),
    *("Netherlands", "Philippines", "Sudetenland"),
)


def with_article(name: str) -> str:
    """A place or nation inside a sentence: `the India box`, `the United States`, `Burma`."""
    return f"the {name}" if name.endswith(_TAKE_AN_ARTICLE) else name

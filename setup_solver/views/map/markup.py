"""Small pieces of SVG. Every text from outside passes through `escaped`."""

from __future__ import annotations

import html
import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def escaped(words: str) -> str:
    return html.escape(_NOT_IN_XML.sub("\ufffd", words))


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text class="{style}" x="{x:.0f}" y="{y:.0f}">{escaped(words)}</text>'


def tooltip(words: str) -> str:
    return f"<title>{escaped(words)}</title>"


def path(steps: str, style: str, fill: str = "") -> str:
    filled = f' fill="{fill}"' if fill else ""
    return f'<path class="{style}" d="{steps}"{filled}/>' if steps else ""


def moved(x: float, y: float, content: str, scale: float = 1) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f}) scale({scale:.3g})">{content}</g>'


def layer(name: str, content: str) -> str:
    return f'<g data-layer="{name}">{content}</g>'

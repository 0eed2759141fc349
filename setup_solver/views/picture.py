"""An SVG picture as the file that a path's suffix asks for."""

from __future__ import annotations

import re
from pathlib import Path

from setup_solver.game.errors import InputError, Problem

_NOT_WRITTEN = (".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".pdf", ".eps", ".svgz")
_VIEW_BOX = re.compile(r'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"')
_PIXELS_A_UNIT, _MOST_PIXELS_A_SIDE = 1.5, 4000


def picture_bytes(svg: str, path: str | Path) -> bytes:
    """PNG for `.png`, and otherwise SVG; but never SVG under the name of another kind of picture."""
    suffix = Path(path).suffix.lower()
    if suffix in _NOT_WRITTEN:
        raise InputError(
            Problem(f"A picture can be written as .svg or .png, but not as {suffix}.", str(path))
        )
    return png_bytes(svg) if suffix == ".png" else svg.encode()


def png_bytes(svg: str) -> bytes:
    import matplotlib
    import resvg_py

    width, height = map(float, _VIEW_BOX.findall(svg)[0])
    scale = min(_PIXELS_A_UNIT, _MOST_PIXELS_A_SIDE / max(width, height))
    # Matplotlib's own font stands in on a machine that has neither Helvetica nor Arial.
    fonts = str(Path(matplotlib.get_data_path(), "fonts", "ttf"))
    return resvg_py.svg_to_bytes(
        svg, width=round(width * scale), dpi=96, font_dirs=[fonts], sans_serif_family="DejaVu Sans"
    )

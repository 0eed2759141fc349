"""Colors and type. The hues follow Okabe and Ito's set for color-blind readers, and a code repeats each."""

from __future__ import annotations

from typing import NamedTuple

from setup_solver.game.nations import NEUTRAL

DARK, LIGHT = "#16191d", "#ffffff"
SEA, PAPER = "#e3eef4", "#fbf9f4"
# From few to many, ordered by lightness.
HEAT = ("#fdf0a6", "#fdc26b", "#f0834f", "#c8456b", "#7d2482")


class Livery(NamedTuple):
    code: str
    counter: str = "#f7f5ee"
    ink: str = DARK
    land: str = "#f3efe2"


_LIVERIES = {
    "Germany": Livery("GER", "#40464e", LIGHT, "#b9bdc2"),
    "Italy": Livery("ITA", "#4cc3a0", land="#bfe3d0"),
    "Britain": Livery("BRI", "#e9a825", land="#f0d391"),
    "Canada": Livery("CAN", "#f2cb7c"),
    "South Africa": Livery("SAF", "#f2cb7c"),
    "Australia": Livery("AUS", "#f2cb7c"),
    "India": Livery("IND", "#f2cb7c"),
    "France": Livery("FRA", "#6cbff0", land="#a9cdee"),
    "Russia": Livery("RUS", "#a93c08", LIGHT, "#ecc6b4"),
    "United States": Livery("USA", "#0067a3", LIGHT, "#8fb2d4"),
    "Japan": Livery("JPN", "#f3e84e", land="#f6f0a4"),
    "Wang": Livery("WANG", "#faf5b5"),
    "Indian National Army": Livery("INA", "#faf5b5"),
    "Nationalist China": Livery("KMT", "#dc9cc0", land="#ebcfe0"),
    "Communist China": Livery("CCP", "#7c2d5a", LIGHT, "#cfa3bd"),
    "Austria": Livery("AUT"),
    "Allies": Livery("Allies", land="#dcd6f0"),
    "Axis": Livery("Axis", land="#d9d9d4"),
    NEUTRAL: Livery(""),
}


def livery(name: str) -> Livery:
    """The look of a nation's counters, or of a controller's land."""
    return _LIVERIES.get(name) or Livery(name[:3].upper())


_HALO = "paint-order:stroke;stroke:#fff;stroke-linejoin:round;"
_STYLES = {
    "text": "pointer-events:none",
    ".hex": "stroke:#0000001f",
    ".coast": "fill:none;stroke:#6f93a8;stroke-width:2;stroke-linecap:round",
    ".frontier": "fill:none;stroke:#3c3a36;stroke-width:3.5;stroke-linecap:round",
    ".district": "fill:none;stroke:#3c3a36;stroke-width:1.5;stroke-dasharray:5 4",
    ".mountain-tint": "fill:#7a4e1d;fill-opacity:.2",
    ".swamp-tint": "fill:#1c8a7a;fill-opacity:.2",
    ".forest-tint": "fill:#2f7d1e;fill-opacity:.22",
    ".qattara-tint": "fill:#000;fill-opacity:.3",
    ".relief": "fill:none;stroke:#6b4618;stroke-opacity:.5;stroke-width:1.7;stroke-linejoin:round",
    ".relief.swamp": "stroke:#0c5e54",
    ".relief.forest": "stroke:#1d5a10",
    ".river": "fill:none;stroke:#3d8fd8;stroke-width:7;stroke-linecap:round",
    ".shores": "fill:none;stroke:#6f93a8;stroke-width:12;stroke-linecap:round",
    ".water": f"fill:none;stroke:{SEA};stroke-width:9;stroke-linecap:round",
    ".strait": "fill:none;stroke:#0b4a78;stroke-width:5",
    ".fortification": "fill:none;stroke:#5b1a0e;stroke-width:5;stroke-dasharray:4 3",
    ".fortress-wall": "fill:none;stroke:#5b1a0e;stroke-width:6.5;stroke-linecap:round",
    ".fortress": "fill:none;stroke:#fff;stroke-width:2;stroke-dasharray:3 4",
    ".objective": "fill:#c4161c;stroke:#fff;stroke-width:1",
    ".odds-shade": "stroke:#fff;stroke-width:1.5;fill-opacity:.9",
    ".odds-open": "fill:#fff;fill-opacity:.55;stroke:#7d2482;stroke-width:3;stroke-dasharray:6 4",
    ".odds-pill": f"fill:#fff;stroke:{DARK};stroke-width:1",
    ".odds-value": "font-size:12px;font-weight:700;text-anchor:middle",
    ".arrow": "fill:none;stroke:currentColor;stroke-width:2.5",
    ".arrow-halo": "fill:none;stroke:#fff;stroke-opacity:.7;stroke-width:5",
    ".arrow-head": "fill:currentColor;stroke:#fff;stroke-width:1",
    ".moving": f"color:{DARK}",
    ".attacking": "color:#d0004b",
    ".attacking .arrow": "stroke-width:7",
    ".exploiting": "color:#00694b",
    ".exploiting .arrow": "stroke-width:3.5;stroke-dasharray:10 4",
    ".by-air": "color:#005a9c",
    ".by-air .arrow": "stroke-dasharray:2 5",
    ".by-air .arrow-halo": "stroke:none",
    ".hex-id": "font-size:9px;text-anchor:middle;fill:#00000073",
    ".country": "font-size:15px;font-weight:700;letter-spacing:1px;text-anchor:middle;fill:#0000008c",
    ".city": f"fill:{DARK};stroke:#fff;stroke-width:1.5",
    ".port": "fill:none;stroke:#0b4a78;stroke-width:2;stroke-linecap:round",
    ".city-name": f"font-size:11.5px;font-weight:700;text-anchor:middle;{_HALO}stroke-width:2.5",
    ".long-name": "font-size:9.5px;letter-spacing:-.2px",
    ".port-name": "font-style:italic;fill:#0b4a78",
    ".ground-tint": "fill:#a93c08;fill-opacity:.13",
    ".ground-zone": "fill:none;stroke:#8a2c00;stroke-width:4;stroke-dasharray:11 7",
    ".air-zone": "fill:none;stroke:#005a9c;stroke-width:5;stroke-dasharray:0 8;stroke-linecap:round",
    ".doubt": "font-size:15px;font-weight:700;text-anchor:middle;fill:#8a2c00",
    ".veil": "fill:#fff;fill-opacity:.5",
    ".heat-value": "font-size:14px;font-weight:700;text-anchor:middle",
    ".on-dark": "fill:#fff",
    ".panel": "fill:none;stroke:#8b867a;stroke-width:1.5",
    ".row": "fill:#fff;stroke:#d9d4c7",
    ".panel-name": "font-size:16px;font-weight:700",
    ".panel-owner": "font-size:12px;text-anchor:end",
    ".row-name": "font-size:13px;fill:#45423b",
    ".counter text": "text-anchor:middle;font-weight:700;fill:currentColor",
    ".counter .code": "font-size:9px",
    ".counter .factors": "font-size:15px",
    ".counter .long": "font-size:10.5px",
    ".counter .face": f"stroke:{DARK};stroke-width:1.2",
    ".counter .line": "fill:none;stroke:currentColor;stroke-width:1.3",
    ".counter .solid": "fill:currentColor",
    ".counter .times": f"font-size:13px;text-anchor:end;fill:{DARK};{_HALO}stroke-width:4",
    ".mark": "fill:none;stroke-width:5;stroke-linejoin:round",
    ".mark.violation": "stroke:#d0004b",
    ".mark.undecided": "stroke:#3b2a94;stroke-dasharray:9 6",
    ".badge": "stroke:#fff;stroke-width:1.5",
    ".badge.violation": "fill:#d0004b",
    ".badge.undecided": "fill:#3b2a94",
    ".badge-number": "font-size:12px;font-weight:700;text-anchor:middle;fill:#fff",
    ".heading": "font-size:26px;font-weight:700",
    ".note": "font-size:14px",
    ".caveat": "font-size:13px;fill:#5d594f",
}
# Scoped, because the styles of an inline SVG reach the whole page.
STYLE = "".join(f".setup-map {selector}{{{rules}}}" for selector, rules in _STYLES.items())

"""A setup drawn as SVG."""

from setup_solver.views.map.drawing import draw_map, setup_layers
from setup_solver.views.map.odds import threat_layers

__all__ = ["draw_map", "setup_layers", "threat_layers"]

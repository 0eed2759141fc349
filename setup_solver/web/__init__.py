"""The browser workbench: a local page over the Python API. `docs/workbench.md` is its manual."""

from setup_solver.web.app import create_app

__all__ = ["create_app"]

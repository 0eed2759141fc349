"""Check, generate and analyse starting deployments for A World at War and Gathering Storm."""

from importlib import import_module
from typing import TYPE_CHECKING

from setup_solver import api
from setup_solver.api import *  # noqa: F403

__version__ = "0.2.0"

if TYPE_CHECKING:
    from setup_solver.api.types import *  # noqa: F403
else:

    def __getattr__(name):
        if name == "__all__":
            return [*api.__all__, *import_module("setup_solver.api.types").__all__]
        return api.__getattr__(name)

    def __dir__():
        return sorted({*globals(), *__getattr__("__all__")})

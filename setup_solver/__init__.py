"""Check, generate and analyse starting deployments for A World at War and Gathering Storm."""

from setup_solver.api import *  # noqa: F403
from setup_solver.api import __all__ as __all__

"""Force pools from a Gathering Storm end state (GS 4). `docs/force-pools.md` is the manual."""

from setup_solver.transition.pool.conversion import power_forces

__all__ = ["power_forces"]

"""Force pools from a Gathering Storm end state (GS 4). `docs/force-pools.md` is the manual."""

from setup_solver.transition.pool.conversion import power_forces
from setup_solver.transition.pool.fitting import fit_forces
from setup_solver.transition.pool.judge import pool_report
from setup_solver.transition.pool.pools import Pool, Pools, convert_pools

__all__ = ["Pool", "Pools", "convert_pools", "fit_forces", "pool_report", "power_forces"]

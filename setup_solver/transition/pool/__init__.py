"""Force pools from a Gathering Storm end state (GS 4). `docs/force-pools.md` is the manual."""

from setup_solver.transition.pool.forces import powers_forces
from setup_solver.transition.pool.judge import pool_report
from setup_solver.transition.pool.pools import Pool, Pools, convert_pools

__all__ = ["Pool", "Pools", "convert_pools", "pool_report", "powers_forces"]

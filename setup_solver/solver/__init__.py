"""Tallies as CP-SAT models: setups, repairs, conflicts and extremes."""

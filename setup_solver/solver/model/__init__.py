"""The CP-SAT model: its variables, constraints, objectives and result."""

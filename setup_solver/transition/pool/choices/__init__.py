"""Every pool that a player's choices can give, for the rules and the solver."""

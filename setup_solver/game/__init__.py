"""The board, units, forces, setups and scenarios, as frozen values."""

"""The war itself: movement, first-turn odds, and sound and best setups."""

"""What every legal setup must have, and what some may."""

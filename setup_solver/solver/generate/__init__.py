"""Draws varied legal setups."""

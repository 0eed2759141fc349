"""Mends a setup with the fewest moves."""

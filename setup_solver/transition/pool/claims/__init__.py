"""Judges a pool that a player claims."""

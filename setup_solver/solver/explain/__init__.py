"""Finds and words a minimal conflict."""

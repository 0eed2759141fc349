"""Sheets typed as text or sent as mail."""

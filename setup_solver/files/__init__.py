"""Sheets and scenarios, in and out."""

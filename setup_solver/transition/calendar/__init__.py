"""The calendar of the war. Every scenario loads `facts.py`, so this file imports nothing."""

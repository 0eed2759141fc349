"""The rule language, its compilation to tallies, and their evaluation."""

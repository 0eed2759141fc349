"""The `[gathering_storm]` table of a scenario file."""

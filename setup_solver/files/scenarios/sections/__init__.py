"""One reader for each table of a scenario file."""

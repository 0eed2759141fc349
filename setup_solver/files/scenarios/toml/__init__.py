"""TOML as text: parsing it with advice on its slips, finding the line of a key, and writing it."""

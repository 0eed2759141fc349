"""Results for people: terminal text, HTML, the map, charts and data frames."""

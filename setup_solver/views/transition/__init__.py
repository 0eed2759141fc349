"""Force pools, the calendar and the opening position, as text."""

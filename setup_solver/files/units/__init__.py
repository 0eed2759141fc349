"""Units as players type them."""

"""Where a good player puts his units."""

"""A sweep's table and chart."""

"""Ranges, the balance report and sweeps."""

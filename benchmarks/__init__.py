"""Measures the speed targets: `uv run --group benchmark python -m benchmarks`."""

"""The few figures that say how a scenario leans, and how they differ from those of another."""

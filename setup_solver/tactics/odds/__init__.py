"""The odds of an attack in the first turn, under the model of `docs/first-turn.md`."""

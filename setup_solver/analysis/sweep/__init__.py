"""A sweep's machinery: the grid, the journal, and the processes or cluster that work through it."""

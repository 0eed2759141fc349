"""From a written rule to the tree that the evaluator and the solver read."""

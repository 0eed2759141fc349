"""A game on the workbench, and what a player can do to it. The page's server is its only caller."""

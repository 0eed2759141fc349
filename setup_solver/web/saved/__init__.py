"""What the workbench keeps on the player's computer."""

"""What the forms read and write: a game's scenario file, and the box file that all games share."""

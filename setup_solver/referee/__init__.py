"""What a verdict says beyond the rules: the game that it judged, and what it left unchecked."""

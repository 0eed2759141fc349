"""A game's sheets as text: taking them in, what they ask for, and sealing them."""

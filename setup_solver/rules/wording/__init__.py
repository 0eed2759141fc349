"""Puts rules and their outcomes into a player's words."""

from setup_solver.game.names import with_article
from setup_solver.rules.wording.phrases import amount_text, joined, places_text, sentence

__all__ = ["amount_text", "joined", "places_text", "sentence", "with_article"]

"""How hard a recipe is to cook; MODEL_CARD.md describes the shipped tagger."""

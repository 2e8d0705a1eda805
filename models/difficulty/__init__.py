"""How hard a recipe is to cook; CARD.md describes the shipped tagger."""

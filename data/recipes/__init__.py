"""Recipes, the starter cookbook and the readers of recipe files."""

"""Reading recipes, and indexing them as arrays."""

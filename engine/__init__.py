"""Kitchen logic: pantry, diets, footprint, ranking and search."""

"""The one query behind every list of dishes: constraints, scores, and finding by name."""

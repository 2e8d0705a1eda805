"""Easier and harder dishes, and what one cook can manage."""

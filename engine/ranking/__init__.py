"""Whole-catalogue scoring and search on sparse matrices."""

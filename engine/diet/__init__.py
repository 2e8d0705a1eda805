"""Allergies and diets."""

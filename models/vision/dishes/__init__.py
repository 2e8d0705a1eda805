"""Naming what a photo shows: the list of dishes, and the classifier over it."""

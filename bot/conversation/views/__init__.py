"""Pieces of replies that several handlers share."""

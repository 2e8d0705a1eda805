"""Cuisines and flavours, as they bear on one kitchen."""

"""Packaged products from Open Food Facts, by barcode."""

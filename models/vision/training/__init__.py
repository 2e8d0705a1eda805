"""Fitting the photo models. `python -m models.vision.training` rebuilds all that ships."""

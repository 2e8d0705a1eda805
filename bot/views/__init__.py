"""The lists, cards and wording that features share."""

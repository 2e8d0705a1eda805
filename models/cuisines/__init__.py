"""Which cuisine a dish belongs to, which cuisines are alike, and which foods go together."""

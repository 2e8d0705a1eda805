"""What a recipe amounts to: its needs, course, contents and footprint."""

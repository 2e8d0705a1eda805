"""What is in a pantry, how it changes, and what it can supply."""

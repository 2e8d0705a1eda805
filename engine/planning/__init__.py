"""Plans for the week, what they need, and when they are sent."""

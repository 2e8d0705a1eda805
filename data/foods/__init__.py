"""What each food is: names, allergens, weights, carbon and nutrients."""

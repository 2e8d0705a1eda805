"""What a plain sentence is for: its words with the foods masked, and a classifier over them."""

"""From stored recipes to shelves that are ready to rank."""

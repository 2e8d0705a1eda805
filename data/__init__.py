"""Records, the food table, the line reader, recipe files and the SQLite stores."""

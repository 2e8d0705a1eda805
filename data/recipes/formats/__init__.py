"""One reader for each format. All of them give records for `make_recipe`."""

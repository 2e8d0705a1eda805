"""SQLite storage: one file for people and their messages, one for the catalogue."""

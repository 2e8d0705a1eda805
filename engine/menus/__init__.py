"""Menus: choosing the courses, what to buy, and the order of work."""

"""Side-by-side measurements; docs/measurements.md gives the commands and results."""

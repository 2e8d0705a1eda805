"""Every figure in docs/photos.md: `python -m benchmarks.photos DATA`."""

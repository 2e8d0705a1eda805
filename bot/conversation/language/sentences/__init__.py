"""Messages that are not commands; docs/sentences.md explains the design."""

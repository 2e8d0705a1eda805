"""The conversation, its transports and the command line."""

"""The state of a conversation, what its words refer to, and the turn."""

class LarderError(Exception):
    """A problem that the person can fix. Its text is written for them."""


class LimitError(LarderError):
    """Input past a stated limit."""

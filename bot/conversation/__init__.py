"""Message in, reply out, with no knowledge of the transport."""

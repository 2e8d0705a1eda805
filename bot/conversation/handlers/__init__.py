"""One handler for each request. A handler reads and computes; it never writes."""

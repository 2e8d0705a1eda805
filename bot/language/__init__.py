"""From text to clauses, and one parser for each kind of slot."""

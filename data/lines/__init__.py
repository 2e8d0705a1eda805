"""The reader that turns an ingredient line or a typed list into foods and amounts."""

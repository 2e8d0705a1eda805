"""A CRF that finds the name in a line whose words the reader does not all know."""

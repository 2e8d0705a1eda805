"""Each module holds the commands, readers, requests and handlers of one subject."""

"""The Telegram transport: updates into a durable inbox, replies out of a durable outbox."""

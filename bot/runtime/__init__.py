"""What runs the bot: the client, the scheduler and the delivery of messages."""

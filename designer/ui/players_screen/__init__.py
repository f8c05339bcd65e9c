"""The players' screen: a second window, drawn only from what the party knows."""

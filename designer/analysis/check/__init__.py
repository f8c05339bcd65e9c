"""Finding design problems without playing."""

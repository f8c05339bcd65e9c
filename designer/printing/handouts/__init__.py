"""What the players hold: cards, hero sheets, miniatures and the rules at a glance."""

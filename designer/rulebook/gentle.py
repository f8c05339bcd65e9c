"""The house rule that every game offers, under which no hero dies."""

KNOCKED_OUT = "knocked-out-not-dead"

GENTLE_RULES = {
    KNOCKED_OUT: "No hero dies. One who falls is knocked out, and comes round weak after the "
    "fight. If all fall, they wake outside without the gold that they found.",
}
"""For a game's `house_rules`. The engine does the rest."""

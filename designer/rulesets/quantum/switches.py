"""The house rules. Each undoes one of our rulings."""

NOBODY_DIES = "triage-never-kills"
KEEP_THE_BETTER = "keep-the-better-roll"
MONSTERS_FIGHT_ON = "monsters-fight-on"
FRESH_INITIATIVE = "initiative-every-round"


HOUSE_RULES = {
    NOBODY_DIES: "The worst that Triage does is to maim. A blow that is big enough still kills.",
    KEEP_THE_BETTER: "After a Hero Point is spent, whichever roll suits the heroes better stands.",
    MONSTERS_FIGHT_ON: "A monster out of Stamina throws to fight on, just as a hero does.",
    FRESH_INITIATIVE: "Everybody throws for initiative each round, and not just once a fight.",
}

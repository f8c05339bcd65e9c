"""The house rules. Each undoes one of our rulings."""

PENALTIES_ADD = "wound-penalties-add"
QUICK_SCRATCHES = "scratches-clear-after-fights"
PIERCING_BOLT = "bolt-ignores-armour"
ZOMBIES_WEAR_DOWN = "zombies-wear-down"


HOUSE_RULES = {
    PENALTIES_ADD: "Somebody both Hurt and Very Hurt rolls at −3, and not just the worse −2.",
    QUICK_SCRATCHES: "Scratches clear as soon as a fight is over, and need no night’s rest.",
    PIERCING_BOLT: "Mystic Bolt goes straight through armour and hide.",
    ZOMBIES_WEAR_DOWN: "Small wounds add up on a Zombie, until one spills over into Very Hurt.",
}

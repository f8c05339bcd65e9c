"""Numbers that the rulebook does not give. All are ours, and a dungeon may change any."""

from designer.model.base import Frozen
from designer.rulebook.gentle import GENTLE_RULES
from designer.rulebook.rulebook import setting


class Settings(Frozen):
    thrown_range: int = setting("Missiles", "Throwing range", "In squares", 1)
    bow_range: int = setting("Missiles", "Shooting range", "In squares", 1)

    casting_points: int = setting("Spells", "Points to cast", "What a spell costs in a fight", 1)
    bolt_per_level: int = setting("Spells", "Bolt, a level", "Damage added to its d8")
    mend_per_level: int = setting("Spells", "Mend, a level", "Luck added to its d8")
    ward_per_level: int = setting("Spells", "Ward, a level", "Taken off attackers’ rolls")

    secret_door: int = setting(
        "Exploring", "To find a secret door", "Added to a Senses check", -20, 20
    )
    fumble: int = setting(
        "Exploring", "Disarming goes wrong on", "A total this low sets off the trap", 0, 9
    )
    friend_slots: int = setting(
        "Exploring", "Slots for a friend", "The weight of one who is carried"
    )

    gold_per_level: int = setting("Treasure", "Monster’s gold", "d8 × this × its Level", 0, 1_000)
    chest_gold: int = setting("Treasure", "Chest’s gold", "d8 × this", 0, 10_000)


MANY_ACTIONS = "many-actions-a-go"
BREATHE_ANY_TIME = "breathers-at-any-time"
LATE_DEFENCE = "defend-after-the-roll"
STRAIGHT_CHARGES = "straight-charges"

HOUSE_RULES = {
    **GENTLE_RULES,
    MANY_ACTIONS: "A figure takes as many actions as it likes on its go, and not just one.",
    BREATHE_ANY_TIME: "The party may catch its breath between fights, and get all its Luck back.",
    LATE_DEFENCE: "The defender sees the attacker’s dice before spending any points.",
    STRAIGHT_CHARGES: "A charge needs a straight run of at least two squares.",
}
FOR_CHILDREN = (BREATHE_ANY_TIME,)

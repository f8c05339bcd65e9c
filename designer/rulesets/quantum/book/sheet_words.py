"""What a hero can do, in words for the child who holds the sheet."""

_ADVANTAGE = "roll three dice and keep the best two"

FIGHT = "Fight", "Roll two dice and add your Combat. Reach the monster’s Defense, and you hit!"
TALENT_WORDS = {
    "Stonework": f"When you look for a secret door or a trap, {_ADVANTAGE}.",
    "Night vision": "You see in the dark as well as by day.",
    "Scales": "You can swim. Your scales give you Defense 8, even with no armor.",
    "Armor Training": "You are used to armor, so it fills one slot fewer.",
    "Heavy Hitter": "Once in each fight, a hit of yours does the most damage that it can.",
    "Healer": "After a fight, you help wounded friends. They roll three dice to get better, and "
    "keep the best two.",
    "Priest of War": f"When you give an order, {_ADVANTAGE}. From level 4 you can bless one "
    "weapon a day, so that it hurts any monster. From level 8 you can make one hit harder too.",
    "Sorcerer": "You can cast your spells as often as you like. Roll two dice and add your Lore.",
    "Burglar": f"When you pick a lock or make a trap safe, {_ADVANTAGE}.",
    "Second Wind": "Spend a Hero Point to catch your breath. Roll a die, and get back that many "
    "hearts.",
}
"""By the name of the trait."""


def own_talent(skill: str) -> str:
    return f"When you use {skill.title()}, {_ADVANTAGE}."

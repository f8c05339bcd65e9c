"""The game's numbers and house rules. The usual numbers are in the library."""

from typing import Any, Literal

from pydantic import Field

from designer.model.base import Frozen, shown
from designer.rulebook.gentle import GENTLE_RULES
from designer.rulebook.rulebook import setting

Mishap = Literal["backlash", "stray", "daze", "forget", "darkness", "visitors"]


def _mishap(face: int) -> Any:
    hints = {**shown(ours=True), "group": "Mishaps"}
    about = f"What a roll of {face} does to the caster"
    return Field(title=f"Mishap on a {face}", description=about, json_schema_extra=hints)


class Settings(Frozen):
    hero_points: int = setting("Fighting", "Hero Points", "For each hero, each delve", ours=False)
    fight_on: int = setting("Fighting", "Fight on", "The Physical throw after a Wound", ours=False)
    near: int = setting("Fighting", "Near", "In squares: one move, or a throw", 1, 12)
    far: int = setting("Fighting", "Far", "In squares: a bowshot", 1)

    flesh_wound: int = setting("Triage", "Flesh wound", "The least throw that leaves a hero fit")
    week_out: int = setting("Triage", "A week in bed", "The least throw for a short convalescence")
    month_out: int = setting("Triage", "A month in bed", "The least throw for a long one")
    maimed: int = setting("Triage", "Maimed", "The least throw that is not death")

    casting: int = setting("Sorcery", "Casting", "The target, before the Circle is added")
    per_circle: int = setting("Sorcery", "Each Circle", "What a Circle adds to the target")
    mishap_1: Mishap = _mishap(1)
    mishap_2: Mishap = _mishap(2)
    mishap_3: Mishap = _mishap(3)
    mishap_4: Mishap = _mishap(4)
    mishap_5: Mishap = _mishap(5)
    mishap_6: Mishap = _mishap(6)

    task: int = setting("Exploring", "Other throws", "To find a door, command, or shake off venom")
    torch_radius: int = setting("Exploring", "Torchlight", "In squares", 1, 30)
    torch_turns: int = setting("Exploring", "A torch lasts", "In Turns of ten minutes", 1, 999)
    rest_every: int = setting(
        "Exploring", "Rest every", "Turns, or throw with Disadvantage", 2, 999
    )

    coins_a_slot: int = setting("Treasure", "Coins in a slot", "How many fill one", 1, 100_000)
    monster_gold: int = setting("Treasure", "Monster’s gold", "For each Hit Die", 0, 10_000)
    chest_gold: int = setting("Treasure", "Chest’s gold", "Times 2d6", 0, 10_000)

    gold_xp: int = setting("Experience", "XP for gold", "For each coin brought home")
    monster_xp: int = setting("Experience", "XP for monsters", "× HD × (HD + powers)", 0, 1_000)
    level_xp: int = setting("Experience", "XP for a level", "× level × (level − 1)", 1, 100_000)

    def casting_target(self, circle: int) -> int:
        return self.casting + self.per_circle * circle

    def xp_for(self, level: int) -> int:
        return self.level_xp * level * (level - 1)


NOBODY_DIES = "triage-never-kills"
KEEP_THE_BETTER = "keep-the-better-roll"
MONSTERS_FIGHT_ON = "monsters-fight-on"
FRESH_INITIATIVE = "initiative-every-round"

HOUSE_RULES = {
    **GENTLE_RULES,
    NOBODY_DIES: "The worst that Triage does is to maim. A blow that is big enough still kills.",
    KEEP_THE_BETTER: "After a Hero Point is spent, whichever roll suits the heroes better stands.",
    MONSTERS_FIGHT_ON: "A monster out of Stamina throws to fight on, just as a hero does.",
    FRESH_INITIATIVE: "Everybody throws for initiative each round, and not just once a fight.",
}
FOR_CHILDREN = (KEEP_THE_BETTER,)

"""Orders for stocking a map that has beats and leaders, but no words."""

from random import Random

from designer.analysis.simulate.trial import Trial
from designer.editing.things import add
from designer.generation.building.builder import build
from designer.generation.outline import outline
from designer.generation.stocking import Order
from designer.generation.stocking.sites import empty_sites
from designer.model.things import Monster
from tests.generation.designs import GREAT, USUAL

WORDS = {
    "warren": (("ogre", "hobgoblin", "goblin"), ("hobgoblin", "orc", "goblin")),
    "crypt": (("vampire", "necromancer", "undead"), ("zombie", "skeleton")),
    "cave": (("dragon", "troll", "beast"), ("wolf", "spider", "kobold")),
}


def told(seed, rules, difficulty="fair", rooms=12, theme="warren", levels=1, minutes=None):
    random = Random(seed)
    plan = outline(rooms, levels, random, locks=False, secrets=False)
    designs = [random.choice(GREAT if r.beat == "finale" else USUAL) for r in plan.rooms]
    built = build(plan, designs, [f"{seed}/{n}" for n in range(rooms)], str(seed), rules, False)
    beats = {room: planned.beat for room, planned in zip(built.rooms, plan.rooms, strict=True)}
    dungeon, leaders = built.dungeon, {}
    for site in empty_sites(dungeon, None, None, beats):
        if beats[site.room] in ("finale", "lieutenant"):
            name = f"{beats[site.room].capitalize()} {site.room}"
            leader = Monster(id=1, at=site.free[len(site.free) * 3 // 4], name=name)
            leaders[dungeon.next_id] = WORDS[theme][beats[site.room] != "finale"]
            dungeon = add(dungeon, site.level, leader)[0]
    seeds = {room: f"{seed}/{room}" for room in beats}
    return Order(Trial(dungeon), difficulty, seed, theme, None, minutes, beats, leaders, seeds)

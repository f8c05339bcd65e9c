"""Making a figure from its sheet, and working out what its belongings give it."""

from collections.abc import Collection, Iterator, Sequence

from designer.engine.bearing import company
from designer.engine.features import Recruit
from designer.rulesets.fudge.equipment import ARMOURS, SHIELD, WEAPONS, Gear, Weapon, called
from designer.rulesets.fudge.figures import Arm, Crawler, CrawlTable, crawl, item_stats, numbers
from designer.rulesets.fudge.folk import ATTRIBUTES, CRAFTS, RACES, training
from designer.rulesets.fudge.ladder import RUNG
from designer.rulesets.fudge.stats import HeroStats, ItemStats, MonsterStats
from designer.rulesets.fudge.wounds import LEVELS

FIGHTING_SPELLS = ("sleep", "charm", "mystic-bolt", "mystic-armor", "protection-from-monsters")
"""Best first."""


def muster(table: CrawlTable, recruit: Recruit, side: int) -> Crawler:
    stats = recruit.stats
    figure = Crawler(recruit.id, recruit.name, side, recruit.size, pace=numbers(table).pace)
    if isinstance(stats, HeroStats):
        figure.pack = list(recruit.member.items) if recruit.member else []
        _make_hero(table, figure, stats)
    else:
        assert isinstance(stats, MonsterStats)
        _make_monster(figure, stats)
    if "infravision" in figure.gifts:
        figure.dark_sight = numbers(table).infravision
    return figure


def _make_monster(monster: Crawler, stats: MonsterStats) -> None:
    monster.traits = {name: RUNG[getattr(stats, name)] for name in ATTRIBUTES}
    monster.gifts, monster.venom, monster.ddf = stats.abilities, stats.venom, stats.ddf
    monster.pace = {"ordinary": monster.pace, "slow": monster.pace // 2, "still": 0}[stats.speed]
    monster.memorised = list(stats.spells)
    monster.aloft, monster.aloof = "drops" in stats.abilities, "slime" in stats.abilities
    monster.arms = [Arm(stats.weapon.lower(), RUNG[stats.skill], stats.odf)]
    if "shoots" in stats.abilities:
        monster.arms.append(Arm(stats.weapon.lower(), RUNG[stats.skill], stats.odf, missile=True))


def _make_hero(table: CrawlTable, hero: Crawler, stats: HeroStats) -> None:
    hero.is_hero, hero.gifts = True, (*stats.classes, *RACES[stats.race].gifts)
    hero.wounds = [LEVELS[stats.wound]] if stats.wound in LEVELS else []
    if stats.is_magic_user and stats.book:
        hero.book = list(stats.book)
        hero.memorised = [stats.memorised if stats.memorised in hero.book else favourite(hero)]
    if stats.is_cleric:
        hero.prayer, hero.may_pray = stats.prayer, True
    for gear in (*stats.gear, *(_gear_in(table, item) for item in hero.pack)):
        _supply(table, gear)
    _fit(table, hero, stats)


def favourite(hero: Crawler) -> str:
    return next((spell for spell in FIGHTING_SPELLS if spell in hero.book), hero.book[0])


def sheet(table: CrawlTable, hero: Crawler) -> HeroStats:
    stats = table.recruit(hero.id).stats
    assert isinstance(stats, HeroStats)
    return stats


def refit(table: CrawlTable, hero: Crawler) -> None:
    """After it has gained or lost something."""
    _fit(table, hero, sheet(table, hero))


def put_on(
    stats: HeroStats, things: Sequence[ItemStats], ruined: Collection[str] = ()
) -> list[ItemStats]:
    """The best armour and shield that its classes allow, and everything that is neither."""
    allowed = training(stats.classes)
    own = [ItemStats(armour=stats.armour)] * (stats.armour not in ruined)
    own += [ItemStats(shield=True)] * (stats.shield and "shield" not in ruined)
    suits = (t for t in (*own, *things) if 0 < ARMOURS[t.armour] <= allowed.armour)
    shields = (t for t in (*own, *things) if t.shield and allowed.shield)
    best = (max(kind, key=_cover, default=None) for kind in (suits, shields))
    return [*(t for t in things if t.armour == "none" and not t.shield), *filter(None, best)]


def _fit(table: CrawlTable, hero: Crawler, stats: HeroStats) -> None:
    """Each kind of charm counts once."""
    allowed = training(stats.classes)
    worn = put_on(
        stats, [item_stats(table, item) for item in dict.fromkeys(hero.pack)], hero.ruined
    )
    hero.armour = next((t.armour for t in worn if 0 < ARMOURS[t.armour] <= allowed.armour), "none")
    hero.shield = allowed.shield and any(thing.shield for thing in worn)
    hero.ddf = ARMOURS[hero.armour] + SHIELD * hero.shield + sum(thing.ddf for thing in worn)
    traits = (*ATTRIBUTES, *(CRAFTS if stats.is_thief else ()))
    hero.traits = {name: RUNG[getattr(stats, name)] for name in traits}
    for name in ("strength", "dexterity"):
        hero.traits[name] += sum(getattr(thing, name) for thing in worn)
        hero.minuses[name] = sum(getattr(thing, f"{name}_minuses") for thing in worn)
    hero.minuses["defence"] = hero.minuses["dexterity"] + sum(t.defence_minuses for t in worn)
    hero.arms = [*_arms(table, hero, stats), Arm("fists", allowed.untrained, 0)]
    missiles = {arm.kind for arm in hero.arms if arm.missile}
    for kind, make in WEAPONS.items():
        if kind in missiles:
            hero.shots.setdefault(kind, make.shots)


def _cover(thing: ItemStats) -> int:
    return ARMOURS[thing.armour] + thing.ddf + thing.defence_minuses


def _arms(table: CrawlTable, hero: Crawler, stats: HeroStats) -> Iterator[Arm]:
    for kind in dict.fromkeys(stats.weapons):
        if kind not in hero.ruined:
            yield _arm(stats, kind, called(kind))
    for item in dict.fromkeys(hero.pack):
        thing = item_stats(table, item)
        if thing.weapon and (
            thing.magical or thing.weapon not in {*stats.weapons} - {*hero.ruined}
        ):
            arm = _arm(stats, thing.weapon, table.delve.item_name(item).lower())
            arm.item, arm.minuses = item, arm.minuses + thing.attack_minuses
            yield arm


def _arm(stats: HeroStats, kind: Weapon, name: str) -> Arm:
    make = WEAPONS[kind]
    elven = stats.race == "elf" and kind in ("long-sword", "long-bow")
    deft = stats.race == "halfling" and bool(make.shots)
    return Arm(name, _skill(stats, kind), make.odf, kind, bool(make.shots), int(elven or deft))


def _skill(stats: HeroStats, kind: Weapon) -> int:
    return RUNG[stats.skills[kind]] if kind in stats.skills else training(stats.classes).untrained


def has_gear(table: CrawlTable, gear: Gear) -> bool:
    """Anybody in the party."""
    return any(
        gear in sheet(table, hero).gear or any(_gear_in(table, item) == gear for item in hero.pack)
        for hero in (*company(table), *table.waiting)
        if hero.is_hero
    )


def _gear_in(table: CrawlTable, item: str) -> Gear | None:
    thing = item_stats(table, item)
    return None if thing.spoiled else thing.gear


def _supply(table: CrawlTable, gear: Gear | None) -> None:
    state = crawl(table)
    state.torches += numbers(table).torches * (gear == "torches")
    state.flasks += gear in ("flask-of-oil", "lantern")


def stow(table: CrawlTable, finder: Crawler, item: str) -> Crawler:
    """With whoever can make the most of it, who is given back."""
    thing = item_stats(table, item)

    def use(hero: Crawler) -> tuple[int, bool]:
        stats = sheet(table, hero)
        allowed, gain = training(stats.classes), 0
        if thing.weapon:
            now = max(arm.skill + arm.odf + arm.minuses for arm in hero.arms)
            gain = 2 * _skill(stats, thing.weapon) - now
        elif thing.scroll:
            gain = 99 * stats.is_magic_user - hero.ddf
        elif thing.shield or thing.armour != "none":
            fits = allowed.shield if thing.shield else ARMOURS[thing.armour] <= allowed.armour
            gain = 99 * fits - hero.ddf
        elif thing.magical:
            gain = hero.traits["strength"] if thing.strength else -hero.ddf
        return gain - 50 * (thing.magical and item in hero.pack), hero is finder

    owner = max((h for h in table.heroes if h.is_hero and not h.helpless), key=use, default=finder)
    owner.pack.append(item)
    _supply(table, _gear_in(table, item))
    if owner.is_hero:
        refit(table, owner)
    return owner

"""Which spells a figure has ready, where they can be aimed, and using them up (FU-20 to FU-24)."""

from collections.abc import Iterator

from designer.engine.decisions import Choice, Odds, Option, Play
from designer.engine.deeds import option_on
from designer.engine.events import Did
from designer.engine.features import SHUT, Feature
from designer.engine.fray.go import known_foes
from designer.engine.trouble import start_trouble
from designer.rulesets.fudge.blows import bolt_damage
from designer.rulesets.fudge.figures import Crawler, CrawlTable, item_stats
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.ladder import GREAT
from designer.rulesets.fudge.rolls import odds
from designer.rulesets.fudge.sensing import is_nearby, spellbound
from designer.rulesets.fudge.spells import take_effect, wakeful
from designer.rulesets.fudge.wounds import NAMES, SCRATCH, level_of

CAST, READ, STUDY = "cast:", "read:", "study:"
"""Each makes a verb with the id of a spell."""
READING_ROUNDS, STUDY_ROUNDS = 2, 4


def at_will(table: CrawlTable, figure: Crawler) -> list[str]:
    return [spell for item in figure.pack if (spell := item_stats(table, item).at_will)]


def in_mind(table: CrawlTable, figure: Crawler) -> list[str]:
    """What it could cast in one round."""
    spells = (*figure.memorised, figure.prayer, *at_will(table, figure))
    return list(dict.fromkeys(filter(None, spells)))


def scrolls(table: CrawlTable, figure: Crawler) -> dict[str, str]:
    """Library ids by spell. Only a Magic-User can read them."""
    pack = figure.pack if "magic-user" in figure.gifts else ()
    return {spell: item for item in pack if (spell := item_stats(table, item).scroll)}


def aims(table: CrawlTable, caster: Crawler, spell: str) -> Iterator[Option]:
    """Every way of casting it from where the caster stands, the likeliest first."""
    page, verb = PAGES[spell], CAST + spell
    label = f"Cast {page.name}"
    if page.aim == "self" or (page.aim == "foes" and wakeful(table, caster)):
        yield Option(Choice(verb, caster.id), label)
    elif page.aim == "square":
        for tile in sorted(table.sight(caster)):
            if tile not in table.occupant and table.board.can_stand(tile):
                yield Option(Choice(verb, tile), f"{label} here", "square", (tile,))
    elif page.aim == "door":
        for door in _doors(table, caster, spell):
            yield option_on(table, verb, door, f"{label} on the {door.name}")
    elif page.aim != "foes":
        for figure in _figures(table, caster, spell):
            chance = _odds(table, caster, spell, figure)
            named = f"{label} on {figure.name}"
            yield Option(Choice(verb, figure.id), named, "figure", figure.tiles, chance)


def _figures(table: CrawlTable, caster: Crawler, spell: str) -> list[Crawler]:
    aim, foes = PAGES[spell].aim, known_foes(table, caster)
    if aim == "foe":
        return [foe for foe in foes if spell != "charm" or "slime" not in foe.gifts]
    view = table.view(caster.tile)
    friends = [f for f in table.friends(caster) if f is not caster and f.tile in view]
    if aim == "anybody":
        return [caster, *friends, *foes]
    # Out of trouble there is time to walk over.
    near = table.friends_beside(caster) if table.trouble else friends
    return sorted([caster, *near], key=lambda friend: -friend.wounds.count(SCRATCH))


def _doors(table: CrawlTable, caster: Crawler, spell: str) -> list[Feature]:
    view, occupant = table.view(caster.tile), table.occupant
    doors: list[Feature] = spellbound(table)
    if spell == "wizards-lock":
        doors = [
            door
            for door in table.board.doors.values()
            if door.id in table.noticed
            and table.gates[door.index] <= SHUT
            and not (door.is_curtain or door.name == "archway")
            and occupant.get(door.tiles[0], door) is not occupant.get(door.tiles[1])
        ]
    return [d for d in doors if any(t in view and is_nearby(table, caster, t) for t in d.tiles)]


def _odds(table: CrawlTable, caster: Crawler, spell: str, target: Crawler) -> Odds | None:
    if spell == "charm":
        saving = odds(table, target, "intelligence", GREAT, "")
        return Odds(1 - saving.chance, "to charm it", saving.details)
    if spell == "mystic-bolt" and "slime" not in target.gifts:
        damage = bolt_damage(table, caster, target)
        return Odds(1, "to hit", (f"{damage}: {NAMES[level_of(damage.total)]}",))
    return None


def cast(table: CrawlTable, caster: Crawler, spell: str, target: int, read: bool) -> Play[None]:
    """A scroll crumbles and a spell is forgotten, but a ring casts for ever."""
    page, note = PAGES[spell], ""
    if read:
        caster.pack.remove(scrolls(table, caster)[spell])
        note = "The scroll crumbles"
    elif spell in at_will(table, caster):
        note = "At will"
    elif spell in caster.memorised:
        caster.memorised.remove(spell)
    else:
        caster.prayer, caster.may_pray = "", False
    whom = target if page.aim in ("touch", "anybody", "foe") and target != caster.id else 0
    deed = f"casts {page.name}" + " on" * bool(whom)
    table.tell(Did(caster.id, deed, whom, note, caster.unseen))
    if page.aim in ("foe", "foes"):
        table.stirred = table.turn
    yield from take_effect(table, caster, spell, target)
    if page.aim in ("foe", "foes"):
        start_trouble(table)


def memorise(table: CrawlTable, hero: Crawler, spell: str) -> None:
    """In place of whatever it held."""
    hero.memorised = [spell]
    table.tell(Did(hero.id, f"memorises {PAGES[spell].name}"))

"""Which spell is worth casting or studying in a fight, and where to aim it."""

from math import dist

from designer.engine.board.grid import Tile, distance, square_at
from designer.engine.core.choices import Choice
from designer.engine.rules.figures import exits
from designer.engine.rules.routes import Routes
from designer.rulesets.fudge.book.wounds import (
    AFRAID,
    HURT,
    SCRATCH,
    VERY_HURT,
    WOUND_TRACK,
    wound_level,
)
from designer.rulesets.fudge.rules import actions, magic
from designer.rulesets.fudge.rules.attack import bolt_damage, expected_wound
from designer.rulesets.fudge.rules.harm import lightest_wound_felt, scratches, worst_wound
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, Lure, able_heroes

_ATTACK_SPELLS = ("sleep", "charm", "mystic-bolt")
_WORTH_A_SCROLL = (*_ATTACK_SPELLS, "cast-illusions", "ventriloquism", "invisibility")
_FEARSOME = 5
"""A foe of this `menace` is worth a spell by itself."""


def best_spell(table: FudgeTable, caster: FudgeFigure, foes: list[FudgeFigure]) -> Choice | None:
    """Casting a spell, or starting on a scroll, if any would help against these waking foes."""
    if not (caster.memorised or caster.prayer or caster.items):
        return None
    ready = magic.castable(table, caster)
    for spell in ready:
        if target := _target(table, caster, spell, foes):
            return Choice(magic.CAST + spell, target)
    if _hard_fight(foes) and not (table.foes_beside(caster) or table.retreating):
        for spell in magic.scrolls(table, caster):
            unread = spell in _WORTH_A_SCROLL and spell not in ready
            if unread and _target(table, caster, spell, foes):
                return Choice(magic.READ + spell)
    return None


def study(table: FudgeTable, hero: FudgeFigure, foes: list[FudgeFigure]) -> Choice | None:
    """Memorising takes four rounds, so it is begun only in a hard fight, for a spell that works."""
    if hero.memorised or not hero.spell_book:
        return None
    begun = [spell for spell in _ATTACK_SPELLS if hero.task == magic.STUDY + spell]
    for spell in begun or (_ATTACK_SPELLS if _hard_fight(foes) else ()):
        if spell in hero.spell_book and _target(table, hero, spell, foes):
            return Choice(magic.STUDY + spell)
    return None


def lure_for(table: FudgeTable, monster: FudgeFigure) -> Lure | None:
    """The illusion that it sees, or the voice that is near, unless it has a foe beside it."""
    for lure in () if table.foes_beside(monster) else table.state.lures:
        if _notices(table, monster, lure.spell, lure.tile):
            return lure
    return None


def _notices(table: FudgeTable, monster: FudgeFigure, spell: str, tile: Tile) -> bool:
    heard = spell == "ventriloquism" and magic.is_nearby(table, monster, tile)
    return heard or tile in table.view(monster.tile)


def _hard_fight(foes: list[FudgeFigure]) -> bool:
    return len(foes) > 2 or any(magic.menace(foe) >= _FEARSOME for foe in foes)


def _target(table: FudgeTable, caster: FudgeFigure, spell: str, foes: list[FudgeFigure]) -> int:
    """The figure, tile or door on which it is worth casting, or 0."""
    if spell in caster.effects:
        return 0
    if spell == "see-invisible":
        unseen = (foe for foe in table.foes(caster) if "invisibility" in foe.effects)
        return caster.id * any(magic.is_nearby(table, caster, foe.tile) for foe in unseen)
    if not foes:
        return 0
    match spell:
        case "sleep":
            return caster.id * any(foe in foes for foe in magic.sleep_targets(table, caster))
        case "charm" if len(foes) > 1 or _hard_fight(foes):
            foe = max(filter(magic.has_a_mind, foes), key=magic.menace, default=None)
            return foe.id if foe else 0
        case "mystic-bolt":
            return _bolt_target(table, caster, foes)
        case "cast-illusions" | "ventriloquism":
            return _lure_target(table, caster, spell, foes)
        case "wizards-lock" if table.retreating:
            return _door_behind(table, caster, foes)
        case "invisibility" if friend := _friend_to_hide(table, caster):
            return friend
        case "mystic-armor" | "protection-from-monsters" | "invisibility":
            wanted = not caster.ddf or worst_wound(caster) >= HURT or not table.foes_beside(caster)
            return caster.id * wanted
        case "levitate":
            return caster.id * _safer_aloft(table, caster, foes)
        case "protection-from-evil":
            return caster.id * any("evil" in foe.abilities for foe in foes)
        case "holy-warmth":
            return caster.id * any("chilling" in foe.abilities for foe in foes)
        case "calming-touch":
            return next((f.id for f in table.friends_beside(caster) if AFRAID in f.effects), 0)
        case "healing-hands":
            # One more Scratch would spill over into a wound that lasts.
            near, full = (caster, *table.friends_beside(caster)), WOUND_TRACK.count(SCRATCH)
            return next((f.id for f in near if scratches(f) == full and not f.helpless), 0)
    return 0


def _bolt_target(table: FudgeTable, caster: FudgeFigure, foes: list[FudgeFigure]) -> int:
    """The id of a foe for Mystic Bolt, or 0. A sure wound that hampers beats a weapon's chance."""
    foe = max(foes, key=lambda foe: bolt_damage(table, caster, foe).total)
    level = wound_level(bolt_damage(table, caster, foe).total)
    if level < lightest_wound_felt(table, foe):
        return 0
    weapons = (caster.weapons[choice.amount] for choice in actions.attacks(table, caster, [foe]))
    better = any(expected_wound(table, caster, foe, weapon) > level for weapon in weapons)
    return foe.id if level >= HURT or not better else 0


def _lure_target(
    table: FudgeTable, caster: FudgeFigure, spell: str, foes: list[FudgeFigure]
) -> Tile:
    """A square that draws the most foes the furthest from the party, or 0."""
    free = [foe for foe in foes if foe.pace and not table.foes_beside(foe)]
    if table.state.lures or not free:
        return 0

    def worth(tile: Tile) -> tuple[int, int]:
        drawn = [distance(f.tile, tile) for f in free if _notices(table, f, spell, tile)]
        gap = min(distance(hero.tile, tile) for hero in table.heroes)
        return (len(drawn), gap + min(drawn)) if drawn and gap > 2 else (0, 0)

    best = max(table.in_order(magic.spell_targets(table, caster, spell)), key=worth, default=0)
    return best if best and worth(best)[0] else 0


def _door_behind(table: FudgeTable, caster: FudgeFigure, foes: list[FudgeFigure]) -> int:
    """A door with the whole party and the way out on one side, and these foes on the other."""

    def side(figure: FudgeFigure, door: int) -> Tile:
        here = square_at(figure.tile)
        return min(table.board.doors[door].tiles, key=lambda tile: dist(square_at(tile), here))

    for door in magic.spell_targets(table, caster, "wizards-lock"):
        ours, theirs = {side(h, door) for h in table.heroes}, {side(foe, door) for foe in foes}
        if ours.isdisjoint(theirs) and theirs.isdisjoint(
            Routes(table, caster.tile).path(exits(table)) or ()
        ):
            return door
    return 0


def _friend_to_hide(table: FudgeTable, caster: FudgeFigure) -> int:
    """A badly hurt hero with a foe alongside, or 0."""
    for hero in () if caster.is_monster else able_heroes(table):
        in_peril = worst_wound(hero) >= VERY_HURT and table.foes_beside(hero) and not hero.hidden
        if in_peril and hero.id in magic.spell_targets(table, caster, "invisibility"):
            return hero.id
    return 0


def _safer_aloft(table: FudgeTable, caster: FudgeFigure, foes: list[FudgeFigure]) -> bool:
    """Whether it could shoot from overhead at foes who are near, and could not answer."""
    if table.retreating or not any(w.missile and caster.shots.get(w.kind) for w in caster.weapons):
        return False
    if any(foe.flying or "shoots" in foe.abilities for foe in foes):
        return False
    return any(distance(foe.tile, caster.tile) <= foe.pace + 1 for foe in foes)

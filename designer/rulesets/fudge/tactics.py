"""What each side would do with a go. They know only what they have seen, and change nothing."""

from designer.engine.decisions import Choice
from designer.engine.fray import footwork
from designer.engine.fray.go import MOVE, STAY, Go, known_foes
from designer.engine.fray.steering import close_with, has_a_view
from designer.engine.tiles import distance
from designer.rulesets.fudge.actions import DROP, TURN, aid, attacks, prey, undead_near
from designer.rulesets.fudge.blows import bolt_damage, promise
from designer.rulesets.fudge.casting import CAST, READ, STUDY, in_mind, scrolls
from designer.rulesets.fudge.figures import AFRAID, Crawler, CrawlTable, Lure, able, crawl
from designer.rulesets.fudge.kit import favourite
from designer.rulesets.fudge.light import has_fire
from designer.rulesets.fudge.pits import CLIMB
from designer.rulesets.fudge.sensing import is_nearby
from designer.rulesets.fudge.spells import wakeful
from designer.rulesets.fudge.wounds import HURT, VERY_HURT, least_felt, level_of, worst

_ATTACK_SPELLS = ("sleep", "charm", "mystic-bolt")
_SHARE_STANDING = {"cautious": 0.7, "standard": 0.45, "reckless": 0.0}
"""With less of the party than this still fit, it would sooner be elsewhere."""
_HOPELESS = 0.02


def advice(go: Go[Crawler]) -> Choice:
    table, figure = go.table, go.figure
    foes = known_foes(table, figure)
    if AFRAID in figure.effects:
        return footwork.back_off(go, foes)
    return _monster(go, foes) if figure.side else _hero(go, foes)


def depleted(table: CrawlTable) -> bool:
    fit = sum(0.5 if worst(hero) >= VERY_HURT else 1 for hero in able(table))
    fit += sum(hero.asleep for hero in table.heroes) + len(table.waiting)
    return fit < _SHARE_STANDING[table.delve.tactics] * len(table.party)


def can_harm(table: CrawlTable, monster: Crawler) -> bool:
    if "slime" in monster.gifts:
        return has_fire(table)
    arms = ((hero, arm) for hero in able(table) for arm in hero.arms)
    return any(promise(table, hero, monster, arm) > _HOPELESS for hero, arm in arms)


def reason_to_run(table: CrawlTable) -> str:
    """Nothing, while the party would fight on."""
    threats = [m for m in table.monsters if m.in_sight and not (m.asleep or m.aloof)]
    if threats and table.delve.tactics != "reckless":
        if len(threats) >= len(able(table)) and depleted(table):
            return "Too few of them can still fight"
        if not any(can_harm(table, monster) for monster in threats):
            return "Their weapons are of no use here"
    return ""


def lure_for(table: CrawlTable, monster: Crawler) -> Lure | None:
    """An illusion must be seen, and a voice be near. Neither draws off one that is fighting."""
    for lure in () if table.foes_beside(monster) else crawl(table).lures:
        seen = lure.tile in table.view(monster.tile)
        if seen or (lure.spell == "ventriloquism" and is_nearby(table, monster, lure.tile)):
            return lure
    return None


def _monster(go: Go[Crawler], foes: list[Crawler]) -> Choice:
    table, monster = go.table, go.figure
    if crawl(table).lures and (lure := lure_for(table, monster)):
        return close_with(go, [(lure.tile,)], True)
    if prey(table, monster):
        return DROP
    foes = [foe for foe in foes if not foe.helpless]
    if choice := _spell(table, monster, foes) or _best_attack(table, monster, foes):
        return choice
    return footwork.advance(go, [foe for foe in foes if not foe.aloft])


def _hero(go: Go[Crawler], seen: list[Crawler]) -> Choice:
    table, hero = go.table, go.figure
    threats = [foe for foe in seen if not (foe.asleep or foe.aloof or foe.dormant)]
    engaged = any(foe in threats for foe in table.foes_beside(hero))
    for option in aid(table, hero) if hero.is_hero else ():
        if option.choice.verb == CLIMB:
            if threats and not has_a_view(table, hero.tile, threats):
                return option.choice
        elif hero.slimed or not engaged:
            return option.choice
    if choice := footwork.withdrawal(go, bool(reason_to_run(table))):
        return choice
    if choice := _spell(table, hero, threats):
        return choice
    undead = undead_near(table, hero)
    if len(undead) > 1 or (undead and not engaged):
        return TURN
    foes = [foe for foe in seen if not foe.aloof and (not foe.dormant or not threats)]
    if not foes:
        slime = _to_the_slime(go, seen)
        return footwork.advance(go, []) if slime == STAY and not seen else slime
    return _fight(go, threats if engaged else foes, bool(threats), engaged)


def _fight(go: Go[Crawler], foes: list[Crawler], danger: bool, engaged: bool) -> Choice:
    table, hero = go.table, go.figure
    blow = _best_attack(table, hero, foes)
    if blow and not hero.arms[blow.amount].missile:
        # A doorway is worth holding only against a crowd.
        few = len(foes) < len(able(table))
        aside = footwork.make_way(go, [table.figures[blow.target]]) if few else STAY
        return blow if aside == STAY else aside
    if not danger and not hero.ddf and _hangs_back(table, hero):
        # A feeble blow would only wake the sleeper.
        return STAY
    if danger and _hangs_back(table, hero):
        if hero.book and not hero.memorised and not engaged and favourite(hero) in _ATTACK_SPELLS:
            return Choice(STUDY + favourite(hero))
        return blow or (STAY if engaged else _vantage(go, foes))
    grounded = [foe for foe in foes if foe.aloft == hero.aloft]
    if blow:
        foe = table.figures[blow.target]
        best = max(hero.arms, key=lambda arm: promise(table, hero, foe, arm))
        if best.missile:
            return blow
    if move := footwork.reaches(go, grounded):
        return blow or STAY if move == STAY else move
    if blow:
        return blow
    move = footwork.advance(go, grounded)
    if move == STAY and not _frail(hero):
        return (
            footwork.push_past(go, grounded, lambda friend: _frail(friend) or friend.helpless)
            or STAY
        )
    return move


def _vantage(go: Go[Crawler], foes: list[Crawler]) -> Choice:
    """A square from which to shoot or cast, out of arm's reach."""
    table = go.table
    if has_a_view(table, go.figure.tile, foes):
        return STAY
    for tile in go.reach.nearby(0, 30):
        if has_a_view(table, tile, foes) and all(distance(tile, foe.tile) > 1 for foe in foes):
            return Choice(MOVE, tile)
    return STAY


def _to_the_slime(go: Go[Crawler], seen: list[Crawler]) -> Choice:
    """On a friend who cannot burn it off, or else on the floor."""
    table = go.table
    if not has_fire(table) or not go.figure.is_hero:
        return STAY
    smeared = [friend for friend in table.heroes if friend.slimed and friend.helpless]
    marks = smeared or [foe for foe in seen if "slime" in foe.gifts]
    return close_with(go, [mark.tiles for mark in marks], False) if marks else STAY


def _frail(hero: Crawler) -> bool:
    return hero.is_hero and (not hero.ddf or worst(hero) >= VERY_HURT)


def _hangs_back(table: CrawlTable, hero: Crawler) -> bool:
    """For as long as somebody sturdier is getting on with it."""
    if table.delve.tactics == "reckless" or not _frail(hero) or table.turn - table.progressed > 8:
        return False
    return any(not _frail(friend) for friend in able(table))


def _best_attack(table: CrawlTable, figure: Crawler, foes: list[Crawler]) -> Choice | None:
    """A hero finishes off the wounded, and lets sleepers lie while others are awake."""

    def worth(choice: Choice) -> float:
        foe, arm = table.figures[choice.target], figure.arms[choice.amount]
        if figure.side:
            # Monsters do not weigh up armour.
            return -distance(figure.tile, foe.tile) + (foe.id * 7 + figure.id + table.whim) % 5 / 9
        value = promise(table, figure, foe, arm) * (1 + 0.2 * worst(foe))
        return value * (0.2 if foe.asleep else 1) + 0.001 * arm.odf

    armed = any(arm.kind and not arm.missile for arm in figure.arms)
    choices = (c for c in attacks(table, figure, foes) if figure.arms[c.amount].kind or not armed)
    return max(choices, key=worth, default=None)


def _spell(table: CrawlTable, caster: Crawler, foes: list[Crawler]) -> Choice | None:
    if not (caster.memorised or caster.prayer or caster.pack) or not foes:
        return None
    ready, written = in_mind(table, caster), scrolls(table, caster)
    ready += [spell for spell in written if caster.task == READ + spell]
    for spell in ready:
        if target := _use_for(table, caster, spell, foes):
            return Choice(CAST + spell, target)
    if len(foes) > 2 and not table.foes_beside(caster):
        for spell in written:
            if (
                spell not in ready
                and spell in _ATTACK_SPELLS
                and _use_for(table, caster, spell, foes)
            ):
                return Choice(READ + spell)
    return None


def _mark_for_bolt(table: CrawlTable, caster: Crawler, foes: list[Crawler]) -> int:
    """It never misses, so a wound that is sure to hamper is worth more than a weapon's chance."""
    foe = max(foes, key=lambda foe: bolt_damage(table, caster, foe).total)
    level = level_of(bolt_damage(table, caster, foe).total)
    if level < least_felt(table, foe):
        return 0
    arms = (caster.arms[choice.amount] for choice in attacks(table, caster, [foe]))
    better = any(promise(table, caster, foe, arm) > level for arm in arms)
    return foe.id if level >= HURT or not better else 0


def _use_for(table: CrawlTable, caster: Crawler, spell: str, foes: list[Crawler]) -> int:
    """The id of a figure on whom it is worth casting, or 0."""
    if spell in caster.effects:
        return 0
    match spell:
        case "sleep":
            return caster.id * bool(wakeful(table, caster))
        case "charm" if len(foes) > 1:
            return max(foes, key=lambda foe: foe.arms[0].odf + foe.ddf - worst(foe)).id
        case "mystic-bolt":
            return _mark_for_bolt(table, caster, foes)
        case "mystic-armor" | "protection-from-monsters" | "invisibility":
            wanted = not caster.ddf or worst(caster) >= HURT or not table.foes_beside(caster)
            return caster.id * wanted
        case "protection-from-evil":
            return caster.id * any("evil" in foe.gifts for foe in foes)
        case "holy-warmth":
            return caster.id * any("chilling" in foe.gifts for foe in foes)
        case "calming-touch":
            return next((f.id for f in table.friends_beside(caster) if AFRAID in f.effects), 0)
    return 0

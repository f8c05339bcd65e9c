"""How a sensible table spends its points. Nothing here changes the game."""

from designer.engine.bearing import liftable
from designer.engine.decisions import Choice
from designer.engine.entrance import exits
from designer.engine.fray import footwork
from designer.engine.fray.go import LIFT, STAY, Go, known_foes
from designer.engine.survey import Routes
from designer.rulesets.d8.actions import (
    ATTACK,
    BREATHE,
    CAST,
    CHARGE,
    DOSE,
    FOCUS,
    PREPARE,
    WIELD,
    at_hand,
    breather_cost,
)
from designer.rulesets.d8.blows import Way, modifiers, way_to
from designer.rulesets.d8.chances import to_deal, to_hit
from designer.rulesets.d8.figures import ANYBODY, D8Table, Fighter, gap, in_view, numbers
from designer.rulesets.d8.harm import dying
from designer.rulesets.d8.magic import casting_odds, draughts
from designer.rulesets.d8.manoeuvres import run_up
from designer.rulesets.d8.reflexes import EXTRA_DIE
from designer.rulesets.d8.rolls import total
from designer.rulesets.d8.stats import Magic, Spell, Weapon

_BREATHES_ON = {"cautious": 6, "standard": 5, "reckless": 0}
"""The Luck at which a hero breaks off to take a breather."""
_SHARE_DOWN = 0.6
"""How much of the party must be down before it runs. Running sooner costs more lives than it
saves, as the dying are left behind."""


def advise(go: Go[Fighter]) -> Choice:
    table, figure = go.table, go.figure
    foes = [foe for foe in known_foes(table, figure) if not foe.helpless]
    if not figure.side:
        urgent = _rescue(go) or footwork.withdrawal(go, bool(reason_to_run(table)))
        if urgent:
            return urgent
    return (
        _breather(go, foes)
        or _spell(go, foes)
        or _attack(go, foes)
        or _charge(go, foes)
        or _draw_missile(go, foes)
        or _await(go, foes)
        or _close_in(go, foes)
    )


def reason_to_run(table: D8Table) -> str:
    down = sum(hero.down for hero in table.party)
    if not down or table.retreating or table.delve.tactics == "reckless":
        return ""
    if any(monster.in_sight and monster.alert for monster in table.monsters):
        beaten = down >= _SHARE_DOWN * len(table.party)
        return "Too many of them are down" if beaten else ""
    able = [hero for hero in table.heroes if hero.alert]
    if table.delve.room or any(_spell_of(h, "mend") or draughts(table, h) for h in able):
        return ""
    for friend in (friend for friend in dying(table) if friend.tiles):
        way = Routes(table, friend.tile).path(exits(table))
        bearers = [hero.level for hero in table.friends_beside(friend) if hero.alert]
        steps = min(bearers, default=0) * (friend.dies_after - table.turn)
        if way is not None and len(way) + 2 <= steps:
            return f"There may be time to carry {friend.name} to a healer"
    return ""


def _spell_of(figure: Fighter, kind: Magic) -> Spell | None:
    spells = (spell for spell in figure.memorised if spell.kind == kind)
    return min(spells, key=lambda spell: spell.level, default=None)


def _cast(go: Go[Fighter], spell: Spell | None, target: Fighter, wanted: float) -> Choice | None:
    """After focusing, if the odds are worse than wanted and there are points to spare."""
    table, figure = go.table, go.figure
    spare = figure.points - numbers(table).casting_points
    if not spell or spare < 0:
        return None
    if spare > 2 and not figure.focus and casting_odds(table, figure, spell).chance < wanted:
        return Choice(FOCUS, 0, min(spare - 1, 4))
    return Choice(CAST, target.id, figure.memorised.index(spell))


def _rescue(go: Go[Fighter]) -> Choice | None:
    table, hero = go.table, go.figure
    if not (friends := dying(table)):
        return None
    mend, flasks = _spell_of(hero, "mend"), draughts(table, hero)
    for friend in (friend for friend in at_hand(table, hero) if friend.helpless):
        if choice := _cast(go, mend, friend, 0.5):
            return choice
        if flasks:
            return Choice(DOSE, friend.id, flasks[0])
        if table.retreating and friend.tiles and friend in table.friends_beside(hero):
            return Choice(LIFT, friend.id) if liftable(table, hero, friend) else None
    lying = [friend for friend in friends if friend.tiles and friend not in at_hand(table, hero)]
    if not lying or not (mend or flasks) or table.retreating:
        return None
    nearer = footwork.reaches(go, lying) or footwork.push_past(go, lying, _able)
    if not nearer and not table.foes_beside(hero):
        nearer = footwork.advance(go, lying)
    return None if nearer == STAY else nearer


def _able(friend: Fighter) -> bool:
    return not friend.helpless


def _breather(go: Go[Fighter], foes: list[Fighter]) -> Choice | None:
    table, figure = go.table, go.figure
    lost = figure.full_luck - figure.luck
    if not lost or (cost := breather_cost(table, figure)) > figure.points:
        return None
    if figure.side:
        winded = figure.level > 3 and 3 * figure.luck <= figure.full_luck
        return BREATHE if winded and not figure.breathed and cost < 3 else None
    low = lost >= 3 and figure.luck <= _BREATHES_ON[table.delve.tactics] - 2 * (cost - 1)
    return BREATHE if low or not foes else None


def _spell(go: Go[Fighter], foes: list[Fighter]) -> Choice | None:
    table, figure = go.table, go.figure
    if not figure.memorised:
        return None
    blows = sum(foe.points for foe in table.foes_beside(figure) if foe.alert)
    if blows >= 3 and not figure.ward and (ward := _spell_of(figure, "ward")):
        return _cast(go, ward, figure, 0)
    if figure.side and 2 * figure.luck < figure.full_luck and (mend := _spell_of(figure, "mend")):
        return _cast(go, mend, figure, 0)
    marks = [foe for foe in foes if foe.luck > 3 and in_view(table, figure, foe.tiles)]
    mark = max(marks, key=lambda foe: (foe.armour, foe.level), default=None)
    return _cast(go, _spell_of(figure, "bolt"), mark, 0.6) if mark else None


def _promise(table: D8Table, figure: Fighter, foe: Fighter, way: Way, weapon: Weapon) -> float:
    """Roughly what one attack is worth. A foe that it might finish counts for more."""
    soak = foe.armour if weapon.grip == "unarmed" else 0
    weight = (1.3 if weapon.two_handed else 1) - soak / 5
    finish = to_deal(foe.luck + soak + 1, weapon.two_handed)
    return to_hit(total(modifiers(table, figure, foe, way, weapon))) * (weight + finish)


def _attack(go: Go[Fighter], foes: list[Fighter]) -> Choice | None:
    table, figure, held = go.table, go.figure, go.figure.held
    marks = [(foe, way) for foe in foes if (way := way_to(table, figure, foe.tiles, held))]
    if not marks:
        return None
    foe, way = max(marks, key=lambda mark: _promise(table, figure, mark[0], mark[1], held))
    now = _promise(table, figure, foe, way, held)
    for place, weapon in enumerate(figure.kit.weapons) if figure.points > 1 else ():
        other = weapon != held and way_to(table, figure, foe.tiles, weapon)
        if other and _promise(table, figure, foe, other, weapon) > 1.4 * now:
            return Choice(WIELD, place)
    if way == "melee" and figure.points > 3 and (aside := footwork.make_way(go, [foe])) != STAY:
        return aside
    modifier = total(modifiers(table, figure, foe, way))
    hopeless = to_hit(modifier, 1) > (1 + EXTRA_DIE) * to_hit(modifier)
    return Choice(ATTACK, foe.id, int(hopeless and figure.points > EXTRA_DIE))


def _charge(go: Go[Fighter], foes: list[Fighter]) -> Choice | None:
    if go.figure.held.grip == "bow":
        return None
    nearest = sorted(foes, key=lambda foe: (gap(go.figure.tiles, foe.tiles), foe.luck))
    return next((Choice(CHARGE, foe.id) for foe in nearest[:3] if run_up(go, foe)), None)


def _draw_missile(go: Go[Fighter], foes: list[Fighter]) -> Choice | None:
    table, figure = go.table, go.figure
    for place, weapon in enumerate(figure.kit.weapons) if figure.points > 2 else ():
        if weapon != figure.held and any(way_to(table, figure, f.tiles, weapon) for f in foes):
            return Choice(WIELD, place)
    return None


def _await(go: Go[Fighter], foes: list[Fighter]) -> Choice | None:
    """A hero lets a charge come to it, and gets the first blow in."""
    table, hero = go.table, go.figure
    if hero.side or table.delve.tactics == "reckless" or table.turn - table.progressed > 1:
        return None
    if hero.held.is_missile or hero.points < 2 - bool(hero.watching):
        return None
    for foe in foes:
        reach = gap(hero.tiles, foe.tiles)
        first = all(gap(other.tiles, foe.tiles) >= reach for other in table.heroes)
        if first and foe.alert and foe.held.grip != "bow" and reach <= foe.points + 1:
            return STAY if hero.watching else Choice(PREPARE, ANYBODY)
    return None


def _close_in(go: Go[Fighter], foes: list[Fighter]) -> Choice:
    table, figure = go.table, go.figure
    choice = footwork.advance(go, foes)
    if choice != STAY or figure.side:
        return choice
    if figure.luck < figure.full_luck and breather_cost(table, figure) <= figure.points:
        return BREATHE

    def yields(friend: Fighter) -> bool:
        """It is in the way, and is spent or would sooner shoot from behind."""
        if friend.helpless or (friend.held.is_missile and not figure.held.is_missile):
            return True
        frailer = friend.luck < figure.luck and friend.armour <= figure.armour + 1
        return frailer and not friend.points and bool(table.foes_beside(friend))

    relief = footwork.push_past(go, foes, yields) if figure.points > 1 else None
    return relief or STAY

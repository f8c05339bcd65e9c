"""What each side would do with a turn in a fight. Each knows only what it has seen."""

from designer.engine.board.grid import distance
from designer.engine.core.choices import Choice
from designer.engine.fight.turn import MOVE, STAY, known_foes
from designer.engine.tactics import fight
from designer.engine.tactics.steering import close_with, has_a_view
from designer.rulesets.fudge.book.wounds import AFRAID, HURT, VERY_HURT, wound_level
from designer.rulesets.fudge.rules import actions, magic
from designer.rulesets.fudge.rules.attack import bolt_damage, expected_wound
from designer.rulesets.fudge.rules.harm import lightest_wound_felt, worst_wound
from designer.rulesets.fudge.rules.light import has_fire
from designer.rulesets.fudge.rules.round import FudgeFightTurn
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, Lure, able_heroes

_ATTACK_SPELLS = ("sleep", "charm", "mystic-bolt")
_SHARE_STANDING = {"cautious": 0.7, "standard": 0.45, "reckless": 0.0}
"""With less of the party than this still fit, it would sooner be elsewhere."""
_HOPELESS = 0.02


def advise(turn: FudgeFightTurn) -> Choice:
    table, figure = turn.table, turn.figure
    foes = known_foes(table, figure)
    if AFRAID in figure.effects:
        return fight.back_off(turn, foes)
    return _monster(turn, foes) if figure.is_monster else _hero(turn, foes)


def depleted(table: FudgeTable) -> bool:
    fit = sum(0.5 if worst_wound(hero) >= VERY_HURT else 1 for hero in able_heroes(table))
    fit += sum(hero.asleep for hero in table.heroes) + len(table.waiting)
    return fit < _SHARE_STANDING[table.players.temper] * len(table.party)


def can_harm(table: FudgeTable, monster: FudgeFigure) -> bool:
    if "slime" in monster.abilities:
        return has_fire(table)
    weapons = ((hero, weapon) for hero in able_heroes(table) for weapon in hero.weapons)
    return any(expected_wound(table, hero, monster, weapon) > _HOPELESS for hero, weapon in weapons)


def reason_to_run(table: FudgeTable) -> str:
    """Why the party would flee. Empty while it would fight on."""
    threats = [m for m in table.monsters if m.in_sight and not (m.asleep or m.neutral)]
    if threats and table.players.temper != "reckless":
        if len(threats) >= len(able_heroes(table)) and depleted(table):
            return "Too few of them can still fight"
        if not any(can_harm(table, monster) for monster in threats):
            return "Their weapons are of no use here"
    return ""


def lure_for(table: FudgeTable, monster: FudgeFigure) -> Lure | None:
    """The illusion that it sees, or the voice that is near, unless it has a foe beside it."""
    for lure in () if table.foes_beside(monster) else table.state.lures:
        seen = lure.tile in table.view(monster.tile)
        if seen or (lure.spell == "ventriloquism" and magic.is_nearby(table, monster, lure.tile)):
            return lure
    return None


def _monster(turn: FudgeFightTurn, foes: list[FudgeFigure]) -> Choice:
    table, monster = turn.table, turn.figure
    if table.state.lures and (lure := lure_for(table, monster)):
        return close_with(turn, [(lure.tile,)], True)
    if actions.drop_targets(table, monster):
        return Choice(actions.Drop.verb)
    foes = [foe for foe in foes if not foe.helpless]
    if choice := _spell(table, monster, foes) or _best_attack(table, monster, foes):
        return choice
    return fight.advance(turn, [foe for foe in foes if not foe.flying])


def _hero(turn: FudgeFightTurn, seen: list[FudgeFigure]) -> Choice:
    table, hero = turn.table, turn.figure
    threats = [foe for foe in seen if not (foe.asleep or foe.neutral or foe.dormant)]
    engaged = any(foe in threats for foe in table.foes_beside(hero))
    for action in actions.AIDS:
        for target in action.targets(turn):
            if isinstance(action, actions.Climb):
                worth_it = bool(threats) and not has_a_view(table, hero.tile, threats)
            else:
                worth_it = bool(hero.slimed) or not engaged
            if worth_it:
                return Choice(action.verb, target)
    if choice := fight.withdrawal(turn, bool(reason_to_run(table))):
        return choice
    if choice := _spell(table, hero, threats):
        return choice
    undead = actions.undead_near(table, hero)
    if len(undead) > 1 or (undead and not engaged):
        return Choice(actions.TURN_UNDEAD.verb)
    foes = [foe for foe in seen if not foe.neutral and (not foe.dormant or not threats)]
    if not foes:
        slime = _to_the_slime(turn, seen)
        return fight.advance(turn, []) if slime == STAY and not seen else slime
    return _fight(turn, threats if engaged else foes, bool(threats), engaged)


def _fight(turn: FudgeFightTurn, foes: list[FudgeFigure], danger: bool, engaged: bool) -> Choice:
    table, hero = turn.table, turn.figure
    blow = _best_attack(table, hero, foes)
    if blow and not hero.weapons[blow.amount].missile:
        # A doorway is worth holding only against a crowd.
        few = len(foes) < len(able_heroes(table))
        aside = fight.make_way(turn, [table.figures[blow.target]]) if few else STAY
        return blow if aside == STAY else aside
    if not danger and not hero.ddf and _hangs_back(table, hero):
        # A feeble blow would only wake the sleeper.
        return STAY
    if danger and _hangs_back(table, hero):
        may_study = hero.spell_book and not (hero.memorised or engaged)
        if may_study and magic.favourite_spell(hero) in _ATTACK_SPELLS:
            return Choice(magic.STUDY + magic.favourite_spell(hero))
        return blow or (STAY if engaged else _shooting_position(turn, foes))
    grounded = [foe for foe in foes if foe.flying == hero.flying]
    if blow:
        foe = table.figures[blow.target]
        best = max(hero.weapons, key=lambda weapon: expected_wound(table, hero, foe, weapon))
        if best.missile:
            return blow
    if move := fight.reaches(turn, grounded):
        return blow or STAY if move == STAY else move
    if blow:
        return blow
    move = fight.advance(turn, grounded)
    if move == STAY and not _frail(hero):
        push = fight.push_past(turn, grounded, lambda friend: _frail(friend) or friend.helpless)
        return push or STAY
    return move


def _shooting_position(turn: FudgeFightTurn, foes: list[FudgeFigure]) -> Choice:
    """A square from which to shoot or cast, out of arm's reach."""
    table = turn.table
    if has_a_view(table, turn.figure.tile, foes):
        return STAY
    for tile in turn.reach.nearby(0, 30):
        if has_a_view(table, tile, foes) and all(distance(tile, foe.tile) > 1 for foe in foes):
            return Choice(MOVE, tile)
    return STAY


def _to_the_slime(turn: FudgeFightTurn, seen: list[FudgeFigure]) -> Choice:
    """Move towards slime to burn it: first on a helpless friend, then on the floor."""
    table = turn.table
    if not has_fire(table) or not turn.figure.is_hero:
        return STAY
    smeared = [friend for friend in table.heroes if friend.slimed and friend.helpless]
    marks = smeared or [foe for foe in seen if "slime" in foe.abilities]
    return close_with(turn, [mark.tiles for mark in marks], False) if marks else STAY


def _frail(hero: FudgeFigure) -> bool:
    return hero.is_hero and (not hero.ddf or worst_wound(hero) >= VERY_HURT)


def _hangs_back(table: FudgeTable, hero: FudgeFigure) -> bool:
    """Whether a frail hero leaves the fighting to sturdier friends, while they make progress."""
    if table.players.temper == "reckless" or not _frail(hero) or table.clock.since_harm > 8:
        return False
    return any(not _frail(friend) for friend in able_heroes(table))


def _best_attack(table: FudgeTable, figure: FudgeFigure, foes: list[FudgeFigure]) -> Choice | None:
    """A hero finishes off the wounded, and lets sleepers lie while others are awake."""

    def worth(choice: Choice) -> float:
        foe, weapon = table.figures[choice.target], figure.weapons[choice.amount]
        if figure.is_monster:
            # Monsters do not weigh up armour.
            tie_break = (foe.id * 7 + figure.id + table.tie_break) % 5 / 9
            return tie_break - distance(figure.tile, foe.tile)
        value = expected_wound(table, figure, foe, weapon) * (1 + 0.2 * worst_wound(foe))
        return value * (0.2 if foe.asleep else 1) + 0.001 * weapon.odf

    return max(actions.sensible_attacks(table, figure, foes), key=worth, default=None)


def _spell(table: FudgeTable, caster: FudgeFigure, foes: list[FudgeFigure]) -> Choice | None:
    if not (caster.memorised or caster.prayer or caster.items) or not foes:
        return None
    ready = magic.castable(table, caster)
    for spell in ready:
        if target := _use_for(table, caster, spell, foes):
            return Choice(magic.CAST + spell, target)
    if len(foes) > 2 and not table.foes_beside(caster):
        for spell in magic.scrolls(table, caster):
            unread = spell in _ATTACK_SPELLS and spell not in ready
            if unread and _use_for(table, caster, spell, foes):
                return Choice(magic.READ + spell)
    return None


def _bolt_target(table: FudgeTable, caster: FudgeFigure, foes: list[FudgeFigure]) -> int:
    """The id of a foe for Mystic Bolt, or 0. A sure wound that hampers beats a weapon's chance."""
    foe = max(foes, key=lambda foe: bolt_damage(table, caster, foe).total)
    level = wound_level(bolt_damage(table, caster, foe).total)
    if level < lightest_wound_felt(table, foe):
        return 0
    weapons = (caster.weapons[choice.amount] for choice in actions.attacks(table, caster, [foe]))
    better = any(expected_wound(table, caster, foe, weapon) > level for weapon in weapons)
    return foe.id if level >= HURT or not better else 0


def _use_for(table: FudgeTable, caster: FudgeFigure, spell: str, foes: list[FudgeFigure]) -> int:
    """The id of a figure on whom it is worth casting, or 0."""
    if spell in caster.effects:
        return 0
    match spell:
        case "sleep":
            return caster.id * bool(magic.sleep_targets(table, caster))
        case "charm" if len(foes) > 1:
            return max(foes, key=lambda foe: foe.weapons[0].odf + foe.ddf - worst_wound(foe)).id
        case "mystic-bolt":
            return _bolt_target(table, caster, foes)
        case "mystic-armor" | "protection-from-monsters" | "invisibility":
            wanted = not caster.ddf or worst_wound(caster) >= HURT or not table.foes_beside(caster)
            return caster.id * wanted
        case "protection-from-evil":
            return caster.id * any("evil" in foe.abilities for foe in foes)
        case "holy-warmth":
            return caster.id * any("chilling" in foe.abilities for foe in foes)
        case "calming-touch":
            return next((f.id for f in table.friends_beside(caster) if AFRAID in f.effects), 0)
    return 0

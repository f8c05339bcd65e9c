"""What each side would do with a turn in a fight. Each knows only what it has seen."""

from designer.engine.board.grid import distance
from designer.engine.core.choices import Choice
from designer.engine.core.players import scrambled
from designer.engine.fight.turn import LIFT, MOVE, STAY, known_foes
from designer.engine.rules.figures import company, exits, liftable
from designer.engine.tactics import fight
from designer.engine.tactics.steering import close_with, has_a_view
from designer.rulesets.fudge.book.wounds import AFRAID, DYING, INCAPACITATED, VERY_HURT
from designer.rulesets.fudge.rules import actions, magic
from designer.rulesets.fudge.rules.attack import expected_wound
from designer.rulesets.fudge.rules.harm import worst_wound
from designer.rulesets.fudge.rules.light import has_fire
from designer.rulesets.fudge.rules.movement import pace
from designer.rulesets.fudge.rules.round import FudgeFightTurn
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, able_heroes
from designer.rulesets.fudge.tactics import spells
from designer.rulesets.fudge.tactics.stealth import sneak

_SHARE_STANDING = {"cautious": 0.7, "standard": 0.45, "reckless": 0.0}
"""With less of the party than this still fit, it would sooner be elsewhere."""
_HOPELESS = 0.02
_CROWD = 3
_COVER = [magic.CAST + s for s in ("sleep", "cast-illusions", "ventriloquism", "wizards-lock")]
_LONGEST_WAIT = 4
"""The rounds for which a hero waits, with no monster harmed, for a crowd to come to the party."""


def advise(turn: FudgeFightTurn) -> Choice:
    table, figure = turn.table, turn.figure
    foes = known_foes(table, figure)
    if len(foes) > 1 and not figure.is_monster:
        # The first of equals is chosen, so it must not be the one that was drawn first.
        rank = table.orientation.rank
        foes.sort(key=lambda foe: (distance(foe.tile, figure.tile), rank(foe.tile)))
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
    for hero in able_heroes(table):
        for weapon in hero.weapons:
            if expected_wound(table, hero, monster, weapon) > _HOPELESS:
                return True
    return False


def reason_to_run(table: FudgeTable) -> str:
    """Why the party would flee. Empty while it would fight on."""
    threats = [m for m in table.monsters if m.in_sight and not (m.asleep or m.neutral)]
    if threats and table.players.temper != "reckless":
        if (
            len(threats) >= len(able_heroes(table))
            and depleted(table)
            and not _easy(table, threats)
        ):
            return "Too few of them can still fight"
        if not any(can_harm(table, monster) for monster in threats):
            return "Their weapons are of no use here"
    return ""


def _easy(table: FudgeTable, threats: list[FudgeFigure]) -> bool:
    """Whether the party should beat these three times as soon as they would beat it."""

    def rounds(side: list[FudgeFigure], foes: list[FudgeFigure]) -> float:
        total = 0.0
        for foe in foes:
            dealt = sum(max(expected_wound(table, f, foe, w) for w in f.weapons) for f in side)
            total += (INCAPACITATED - worst_wound(foe)) / max(dealt, _HOPELESS)
        return total

    if any(foe.venom != "none" or foe.memorised or not can_harm(table, foe) for foe in threats):
        return False
    return 3 * rounds(able_heroes(table), threats) < rounds(threats, able_heroes(table))


def _monster(turn: FudgeFightTurn, foes: list[FudgeFigure]) -> Choice:
    table, monster = turn.table, turn.figure
    if table.state.lures and (lure := spells.lure_for(table, monster)):
        return close_with(turn, [(lure.tile,)], True)
    if actions.drop_targets(table, monster):
        return Choice(actions.Drop.verb)
    foes = [foe for foe in foes if not foe.helpless]
    if choice := spells.best_spell(table, monster, foes) or _best_attack(table, monster, foes):
        return choice
    grounded = [foe for foe in foes if not foe.flying]
    move = fight.advance(turn, grounded)
    return _past_the_fallen(turn, grounded) if move == STAY else move


def _past_the_fallen(turn: FudgeFightTurn, foes: list[FudgeFigure]) -> Choice:
    """A helpless hero in a doorway is no wall for friends to shoot from behind."""
    table, monster = turn.table, turn.figure
    for target in actions.STEP_OVER.targets(turn):
        body = table.figures[target]
        for foe in foes:
            nearer = distance(body.tile, foe.tile) < distance(monster.tile, foe.tile)
            if nearer or foe in table.friends_beside(body):
                return Choice(actions.STEP_OVER.verb, target)
    return STAY


def _hero(turn: FudgeFightTurn, seen: list[FudgeFigure]) -> Choice:
    table, hero = turn.table, turn.figure
    threats = [foe for foe in seen if not (foe.asleep or foe.neutral or foe.dormant)]
    engaged = any(foe in threats for foe in table.foes_beside(hero))
    for action in actions.AIDS if _aid_wanted(table, seen) else ():
        for target in action.targets(turn):
            if isinstance(action, actions.Climb):
                worth_it = bool(threats) and not has_a_view(table, hero.tile, threats)
            else:
                worth_it = bool(hero.slimed) or not engaged
            if worth_it:
                return Choice(action.verb, target)
    if choice := _withdrawal(turn, threats) or spells.best_spell(table, hero, threats):
        return choice
    undead = [foe for foe in actions.undead_near(table, hero) if foe in threats]
    if len(undead) > 1 or (undead and not engaged):
        return Choice(actions.TURN_UNDEAD.verb)
    foes = [foe for foe in seen if not foe.neutral and (not foe.dormant or not threats)]
    if not foes:
        slime = _to_the_slime(turn, seen)
        return fight.advance(turn, []) if slime == STAY and not seen else slime
    return _fight(turn, threats if engaged else foes, threats, engaged)


def _aid_wanted(table: FudgeTable, seen: list[FudgeFigure]) -> bool:
    """A quick test for slime, bleeding and pits, which most fights are without."""
    for hero in company(table):
        if hero.slimed or DYING in hero.effects:
            return True
    for foe in seen:
        if "slime" in foe.abilities:
            return True
    return any(trap.leads_to for trap in table.known.traps.values())


def _withdrawal(turn: FudgeFightTurn, threats: list[FudgeFigure]) -> Choice | None:
    """A party on its way home still swats a weak foe. One that runs covers itself with a spell."""
    table, hero = turn.table, turn.figure
    if table.retreating and threats and not fight.stalemate(table):
        if table.state.met_going_home and _easy(table, threats):
            return None
        far_enough = not table.foes_beside(hero) and hero.tile not in exits(table)
        if (
            far_enough
            and (cover := spells.best_spell(table, hero, threats))
            and cover.verb in _COVER
        ):
            return cover
    # Whether to run is weighed once a turn, before any step is taken.
    fresh = turn.allowance == pace(table, hero) and not table.retreating
    return fight.withdrawal(turn, fresh and bool(reason_to_run(table)))


def _fight(
    turn: FudgeFightTurn, foes: list[FudgeFigure], threats: list[FudgeFigure], engaged: bool
) -> Choice:
    table, hero, danger = turn.table, turn.figure, bool(threats)
    blow = _best_attack(table, hero, foes)
    if "thief" in hero.abilities and (choice := sneak(turn, threats, blow)):
        return choice
    if engaged and _hangs_back(table, hero) and (choice := _behind_a_friend(turn, threats)):
        return choice
    if blow and not hero.weapons[blow.amount].missile:
        # A doorway is worth holding only against a crowd.
        few = len(foes) < len(able_heroes(table))
        aside = fight.make_way(turn, [table.figures[blow.target]]) if few else STAY
        return blow if aside == STAY else aside
    if not danger and not hero.ddf and _hangs_back(table, hero):
        # A feeble blow would only wake the sleeper.
        return STAY
    if danger and _hangs_back(table, hero):
        if not engaged and (choice := spells.study(table, hero, threats)):
            return choice
        if blow and not _could_wound(table, hero, blow):
            return STAY
        return blow or (STAY if engaged else _shooting_position(turn, foes))
    grounded = [foe for foe in foes if foe.flying == hero.flying]
    if blow:
        foe = table.figures[blow.target]
        best = max(hero.weapons, key=lambda weapon: expected_wound(table, hero, foe, weapon))
        if best.missile:
            return blow
    if move := fight.reaches(turn, grounded):
        return blow or STAY if move == STAY or _rash(table, hero, move, threats) else move
    if blow:
        return blow
    move = fight.advance(turn, grounded)
    if _rash(table, hero, move, threats):
        return STAY
    if move == STAY and not _frail(hero):
        push = fight.push_past(turn, grounded, lambda friend: _frail(friend) or friend.helpless)
        if push:
            return push
    for friend in table.friends_beside(hero) if move == STAY and turn.allowance else ():
        if table.clock.since_harm >= _LONGEST_WAIT and liftable(table, hero, friend):
            return Choice(LIFT, friend.id)
    if move == STAY and any(hero.shots.values()) and not engaged:
        return _shooting_position(turn, foes)
    return move


def _rash(table: FudgeTable, hero: FudgeFigure, move: Choice, threats: list[FudgeFigure]) -> bool:
    """Whether a move would leave a hero alone with a crowd that will come to the party anyway."""
    if move.verb != MOVE or len(threats) < _CROWD or table.clock.since_harm >= _LONGEST_WAIT:
        return False
    friends = (friend for friend in able_heroes(table) if friend is not hero)
    if min((distance(friend.tile, move.target) for friend in friends), default=0) <= 2:
        return False
    coming = (f for f in threats if f.pace and not ("shoots" in f.abilities or AFRAID in f.effects))
    return sum(not table.foes_beside(foe) for foe in coming) >= _CROWD


def _behind_a_friend(turn: FudgeFightTurn, threats: list[FudgeFigure]) -> Choice | None:
    """A move out of arm's reach, to where a sturdier friend is nearer to every foe."""
    table = turn.table
    guards = [friend for friend in able_heroes(table) if not _frail(friend)]
    gaps = [(foe.tiles, min(distance(foe.tile, g.tile) for g in guards)) for foe in threats]
    for tile in turn.reach.nearby(0, 30):
        if all(distance(tile, near) > gap for tiles, gap in gaps for near in tiles):
            return Choice(MOVE, tile)
    return None


def _could_wound(table: FudgeTable, hero: FudgeFigure, blow: Choice) -> bool:
    return expected_wound(table, hero, table.figures[blow.target], hero.weapons[blow.amount]) > 0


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
            tie_break = scrambled(table.tie_break, figure.id, foe.id) % 64 / 128
            return tie_break - distance(figure.tile, foe.tile)
        value = expected_wound(table, figure, foe, weapon) * (1 + 0.2 * worst_wound(foe))
        return value * (0.2 if foe.asleep else 1) + 0.001 * weapon.odf

    attacks = actions.sensible_attacks(table, figure, foes) if foes else []
    return max(attacks, key=worth) if len(attacks) > 1 else next(iter(attacks), None)

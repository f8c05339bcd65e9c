"""How heroes and monsters spend their points in a fight."""

from designer.engine.core.choices import Choice
from designer.engine.fight.turn import LIFT, STAY, known_foes
from designer.engine.rules.figures import exits, liftable
from designer.engine.rules.routes import Routes
from designer.engine.tactics import fight
from designer.engine.tactics.formation import give_ground, in_formation, supported
from designer.engine.tactics.steering import close_with
from designer.rulesets.d8.book.odds import to_deal, to_hit, to_pass
from designer.rulesets.d8.book.stats import Magic, Spell, Weapon
from designer.rulesets.d8.rules import actions
from designer.rulesets.d8.rules.attack import EXTRA_DIE, AttackKind, attack_kind, modifiers
from designer.rulesets.d8.rules.harm import dying
from designer.rulesets.d8.rules.interrupts import ANYBODY
from designer.rulesets.d8.rules.magic import casting_odds, draughts
from designer.rulesets.d8.rules.movement import charge_path
from designer.rulesets.d8.rules.rolls import total
from designer.rulesets.d8.rules.state import D8Table, D8Turn, Fighter, gap, in_view

_BREATHES_ON = {"cautious": 6, "standard": 5, "reckless": 0}
"""The Luck at which a hero breaks off to take a breather."""
_SHARE_DOWN = 0.6
"""How much of the party must be down before it runs. Running sooner costs more lives than it
saves, as the dying are left behind."""
_FELLED_IN_A_GO = 16
"""About the damage that a hero's friends deal between two of its goes."""
_LONG_SHOT = 0.2
"""A Bolt or a Ward with less chance than this is not worth its points."""


def advise(turn: D8Turn) -> Choice:
    table, figure = turn.table, turn.figure
    foes = [foe for foe in known_foes(table, figure) if not foe.helpless]
    if len(foes) > 1:
        rank = table.orientation.rank
        foes.sort(key=lambda foe: rank(foe.tile))  # It settles every tie between them.
    if not figure.is_monster:
        urgent = _rescue(turn, foes)
        if not urgent and not (table.retreating and not dying(table) and _easily_beaten(table)):
            urgent = fight.withdrawal(turn, bool(reason_to_run(table)))
        if urgent := urgent or give_ground(turn, foes, _shoots):
            return urgent
    return (
        _breather(turn, foes)
        or _spell(turn, foes)
        or _attack(turn, foes)
        or _charge(turn, foes)
        or _draw_missile(turn, foes)
        or _ready_interrupt(turn, foes)
        or _close_in(turn, foes)
    )


def reason_to_run(table: D8Table) -> str:
    down = sum(hero.down for hero in table.party)
    if not down or table.retreating or table.players.temper == "reckless":
        return ""
    if any(monster.in_sight and monster.alert for monster in table.monsters):
        beaten = down >= _SHARE_DOWN * len(table.party) and not _easily_beaten(table)
        return "Too many of them are down" if beaten else ""
    able = [hero for hero in table.heroes if hero.alert]
    stocked = any(draughts(table, hero) for hero in table.party if hero not in table.escaped)
    if table.delve.room or stocked or any(_spell_of(hero, "mend") for hero in able):
        return ""
    for friend in (friend for friend in dying(table) if friend.tiles):
        way = Routes(table, friend.tile).path(exits(table))
        bearers = [hero.level for hero in table.friends_beside(friend) if hero.alert]
        steps = min(bearers, default=0) * (friend.dies_after - table.clock.turn)
        if way is not None and len(way) + 2 <= steps:
            return f"There may be time to carry {friend.name} to a healer"
    return ""


def _shoots(monster: Fighter) -> bool:
    return monster.held.is_missile or bool(_spell_of(monster, "bolt"))


def _strength(figures: list[Fighter]) -> int:
    """Roughly, the blows that they can strike times the blows that they can take."""
    return sum(f.level for f in figures) * sum((f.luck + 4) * (4 + f.armour) for f in figures)


def _easily_beaten(table: D8Table) -> bool:
    """Whether the heroes do better to finish off the foes in sight than to run from them."""
    foes = [monster for monster in table.monsters if monster.in_sight and monster.alert]
    able = [hero for hero in table.heroes if hero.alert]
    return bool(foes) and table.clock.since_harm < 5 and 3 * _strength(foes) <= _strength(able)


def _spell_of(figure: Fighter, kind: Magic) -> Spell | None:
    spells = (spell for spell in figure.memorised if spell.kind == kind)
    return min(spells, key=lambda spell: spell.level, default=None)


def _cast(turn: D8Turn, spell: Spell | None, target: Fighter, wanted: float) -> Choice | None:
    """Cast a spell, or focus first if the odds are worse than wanted and points allow."""
    table, figure = turn.table, turn.figure
    spare = figure.points - table.settings.casting_points
    if not spell or spare < 0:
        return None
    chance = casting_odds(table, figure, spell).chance
    focus = min(spare - 1, 4) if spare > 2 and not figure.focus and chance < wanted else 0
    best = to_pass(figure.wizardry - spell.level + focus) if focus else chance
    if best < _LONG_SHOT and not target.helpless:
        return None
    if focus:
        return Choice(actions.Focus.verb, 0, focus)
    return Choice(actions.Cast.verb, target.id, figure.memorised.index(spell))


def _rescue(turn: D8Turn, foes: list[Fighter]) -> Choice | None:
    """Save the dying, whoever has least time first, with a Mend or anybody's draught."""
    table, hero = turn.table, turn.figure
    if not (friends := sorted(dying(table), key=lambda friend: friend.dies_after)):
        return None
    near = actions.at_hand(table, hero)
    mend, potions = _spell_of(hero, "mend"), draughts(table, hero)
    patients = [friend for friend in friends if friend in near]
    for friend in patients:
        last_chance = potions and friend.dies_after <= table.clock.turn
        if not last_chance and (choice := _cast(turn, mend, friend, 0.5)):
            return choice
        if potions:
            return Choice(actions.Drink.verb, friend.id, potions[0])
    if not potions:
        for friend in actions.packs_at_hand(table, hero):
            busy = friend.down or (patients and not (friend.points and _tends(table, friend)))
            if busy and (theirs := draughts(table, friend)):
                return Choice(actions.TakeDraught.verb, friend.id, theirs[0])
    for friend in patients if table.retreating else ():
        if friend in table.friends_beside(hero):
            return Choice(LIFT, friend.id) if liftable(table, hero, friend) else None
    if table.retreating and foes:
        return None
    if not (mend or potions):
        return _fetch_draught(turn)
    if not (lying := [f for f in friends if f.tiles and f not in near]):
        return None
    nearer = fight.reaches(turn, lying[:1]) or fight.reaches(turn, lying)
    nearer = nearer or fight.push_past(turn, lying, lambda friend: not _can_save(table, friend))
    if not nearer and not table.foes_beside(hero):
        nearer = fight.advance(turn, lying)
    return None if nearer == STAY else nearer


def _fetch_draught(turn: D8Turn) -> Choice | None:
    """A move towards a dying or dead friend who has one."""
    table = turn.table
    bearers = [friend for friend in table.party if friend.down and draughts(table, friend)]
    if not bearers or table.foes_beside(turn.figure):
        return None
    step = close_with(turn, [(friend.tile,) for friend in bearers], False)
    return None if step == STAY else step


def _tends(table: D8Table, hero: Fighter) -> bool:
    return any(friend.helpless for friend in actions.at_hand(table, hero))


def _can_save(table: D8Table, hero: Fighter) -> bool:
    """Whether it is about to save a friend itself, and so should be left where it is."""
    equipped = _spell_of(hero, "mend") or draughts(table, hero)
    return bool(hero.alert and hero.points and equipped)


def _breather(turn: D8Turn, foes: list[Fighter]) -> Choice | None:
    table, figure = turn.table, turn.figure
    lost = figure.full_luck - figure.luck
    if not lost or (cost := actions.breather_cost(table, figure)) > figure.points:
        return None
    if figure.is_monster:
        winded = figure.level > 3 and 3 * figure.luck <= figure.full_luck
        return actions.BREATHE if winded and not figure.breathed and cost < 3 else None
    low = lost >= 3 and figure.luck <= _BREATHES_ON[table.players.temper] - 2 * (cost - 1)
    return actions.BREATHE if low or not foes else None


def _spell(turn: D8Turn, foes: list[Fighter]) -> Choice | None:
    table, figure = turn.table, turn.figure
    if not figure.memorised:
        return None
    blows = sum(foe.points for foe in table.foes_beside(figure) if foe.alert)
    if blows >= 3 and not figure.ward and (ward := _spell_of(figure, "ward")):
        return _cast(turn, ward, figure, 0)
    badly_hurt = 2 * figure.luck < figure.full_luck
    if figure.is_monster and badly_hurt and (mend := _spell_of(figure, "mend")):
        return _cast(turn, mend, figure, 0)
    spare = sum(spell.kind == "bolt" for spell in figure.memorised) > 1
    worthy = (foe for foe in foes if spare or foe.luck > 3)
    targets = [foe for foe in worthy if in_view(table, figure, foe.tiles)]
    target = max(targets, key=lambda foe: (foe.armour, foe.level), default=None)
    if not target:
        return None
    worth_focusing = figure.is_monster or sum(foe.luck + 4 for foe in targets) > _FELLED_IN_A_GO
    return _cast(turn, _spell_of(figure, "bolt"), target, 0.6 if worth_focusing else 0)


def _attack_value(
    table: D8Table, figure: Fighter, foe: Fighter, way: AttackKind, weapon: Weapon
) -> float:
    """Roughly what one attack is worth. A foe that it might finish counts for more."""
    soak = foe.armour if weapon.grip == "unarmed" else 0
    weight = (1.3 if weapon.two_handed else 1) - soak / 5
    finish = to_deal(foe.luck + soak + 1, weapon.two_handed)
    return to_hit(total(modifiers(table, figure, foe, way, weapon))) * (weight + finish)


def _attack(turn: D8Turn, foes: list[Fighter]) -> Choice | None:
    table, figure, held = turn.table, turn.figure, turn.figure.held
    targets = [(foe, way) for foe in foes if (way := attack_kind(table, figure, foe.tiles, held))]
    if not targets:
        return None
    foe, way = max(targets, key=lambda pair: _attack_value(table, figure, pair[0], pair[1], held))
    now = _attack_value(table, figure, foe, way, held)
    for place, weapon in enumerate(figure.kit.weapons) if figure.points > 1 else ():
        other = weapon != held and attack_kind(table, figure, foe.tiles, weapon)
        if other and _attack_value(table, figure, foe, other, weapon) > 1.4 * now:
            return Choice(actions.Wield.verb, place)
    aside = fight.make_way(turn, [foe]) if way == "melee" and figure.points > 3 else STAY
    if (aside := in_formation(turn, aside, foes, _shoots)) != STAY:
        return aside
    modifier = total(modifiers(table, figure, foe, way))
    hopeless = to_hit(modifier, 1) > (1 + EXTRA_DIE) * to_hit(modifier)
    return Choice(actions.Attack.verb, foe.id, int(hopeless and figure.points > EXTRA_DIE))


def _charge(turn: D8Turn, foes: list[Fighter]) -> Choice | None:
    if turn.figure.held.grip == "bow":
        return None
    nearest = sorted(foes, key=lambda foe: (gap(turn.figure.tiles, foe.tiles), foe.luck))
    for foe in nearest[:3]:
        if (path := charge_path(turn, foe)) and supported(turn, path, foes, _shoots) == path:
            return Choice(actions.Charge.verb, foe.id)
    return None


def _draw_missile(turn: D8Turn, foes: list[Fighter]) -> Choice | None:
    table, figure = turn.table, turn.figure
    for place, weapon in enumerate(figure.kit.weapons) if figure.points > 2 else ():
        if weapon != figure.held and any(attack_kind(table, figure, f.tiles, weapon) for f in foes):
            return Choice(actions.Wield.verb, place)
    return None


def _ready_interrupt(turn: D8Turn, foes: list[Fighter]) -> Choice | None:
    """A hero readies an interrupt for a foe that could charge it, to get the first blow in."""
    table, hero = turn.table, turn.figure
    if hero.is_monster or table.players.temper == "reckless" or table.clock.since_harm > 1:
        return None
    if hero.held.is_missile or hero.points < 2 - bool(hero.watching):
        return None
    for foe in foes:
        reach = gap(hero.tiles, foe.tiles)
        first = all(gap(other.tiles, foe.tiles) >= reach for other in table.heroes)
        if first and foe.alert and foe.held.grip != "bow" and reach <= foe.points + 1:
            return STAY if hero.watching else Choice(actions.ReadyInterrupt.verb, ANYBODY)
    return None


def _close_in(turn: D8Turn, foes: list[Fighter]) -> Choice:
    table, figure = turn.table, turn.figure
    choice = fight.advance(turn, foes)
    if choice != STAY or figure.is_monster:
        return in_formation(turn, choice, foes, _shoots)
    if figure.luck < figure.full_luck and actions.breather_cost(table, figure) <= figure.points:
        return actions.BREATHE

    def yields(friend: Fighter) -> bool:
        """Whether a friend in the way is down, is spent, or would sooner shoot from behind."""
        if dying(table) and _can_save(table, friend):
            return False
        shoots = friend.held.is_missile and not figure.held.is_missile
        exposed = friend.held.grip == "bow" or friend.armour < figure.armour
        if friend.helpless or (shoots and exposed):
            return True
        frailer = friend.luck < figure.luck and friend.armour <= figure.armour + 1
        return frailer and not friend.points and bool(table.foes_beside(friend))

    relief = fight.push_past(turn, foes, yields) if figure.points > 1 else None
    return relief or STAY

"""What a sensible figure does with its turn. Heroes go by what the party has seen."""

from functools import partial

from designer.engine.board.grid import Tile, distance
from designer.engine.core.choices import Choice
from designer.engine.fight.turn import STAY, known_foes
from designer.engine.tactics import fight
from designer.engine.tactics.formation import give_ground, in_formation
from designer.engine.tactics.steering import has_a_view
from designer.rulesets.quantum.book.lists import Kind, Spell
from designer.rulesets.quantum.book.odds import Pool
from designer.rulesets.quantum.rules import actions, magic
from designer.rulesets.quantum.rules.actions import ATTACK, DRINK, SANCTIFY, SECOND_WIND
from designer.rulesets.quantum.rules.attack import can_harm
from designer.rulesets.quantum.rules.harm import can_heal
from designer.rulesets.quantum.rules.items import carried
from designer.rulesets.quantum.rules.round import QuantumFightTurn
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, gap
from designer.rulesets.quantum.rules.time import needs_light

_LOSSES_ACCEPTED = {"cautious": 0.0, "standard": 0.49, "reckless": 1.0}
"""The share of the party that can be out of action before it has had enough."""
_LONG_SHOT = 0.25
"""A spell with less chance than this is left alone, unless nothing else will do."""
_POINTS_KEPT = 2
"""The Hero Points that a Second Wind leaves, for the rolls on which a life hangs."""


def too_many_down(table: QuantumTable) -> bool:
    lost = len([hero for hero in table.party if hero.fallen or hero.helpless or hero.days_in_bed])
    return lost > _LOSSES_ACCEPTED[table.players.temper] * len(table.party)


def can_ever_harm(hero: Fighter, monster: Fighter) -> bool:
    if can_harm(hero, hero.melee, monster) or (hero.missile and hero.missile.magic):
        return True
    bolts = any(spell.kind == "bolt" for spell in magic.ready_spells(hero))
    return bolts or bool(actions.prayers(hero))


def can_be_beaten(table: QuantumTable, monster: Fighter) -> bool:
    return any(can_ever_harm(hero, monster) for hero in table.heroes if not hero.helpless)


def outmatched(table: QuantumTable, foes: list[Fighter]) -> str:
    """Why the party should run, if it should."""
    awake = [foe for foe in foes if not foe.asleep]
    if table.players.temper == "reckless" or not awake:
        return ""
    unbeatable = [foe for foe in awake if "immune" in foe.traits and not can_be_beaten(table, foe)]
    # One such foe that bars the way to the others is as bad as all of them.
    if unbeatable and (unbeatable == awake or table.clock.since_harm >= 3):
        return "Nothing that it has can harm the enemy"
    losing = too_many_down(table) and _stamina(awake) > 2 * _stamina(table.heroes)
    return "The fight is going badly" if losing else ""


def _stamina(figures: list[Fighter]) -> int:
    return sum([figure.stamina for figure in figures])


def _easily_beaten(table: QuantumTable, foes: list[Fighter]) -> bool:
    """Whether a party on its way home does better to finish these off than to run from them."""
    fit = [hero for hero in table.heroes if not hero.helpless]
    weak = bool(foes) and 3 * _stamina(foes) <= _stamina(fit) and len(foes) < len(fit)
    return weak and table.clock.since_harm < 5 and all(can_be_beaten(table, foe) for foe in foes)


def casting_chance(table: QuantumTable, caster: Fighter, spell: Spell) -> float:
    return Pool(2, 0, caster.skills["lore"]).chance(table.settings.casting_target(spell.circle))


def best_spell(
    table: QuantumTable, caster: Fighter, kind: Kind, least_chance: float = _LONG_SHOT
) -> Spell | None:
    """The spell of a kind that does most on average, counting the castings that fail."""
    best, most = None, 0.0
    for spell in magic.ready_spells(caster) if caster.spells else ():
        chance = casting_chance(table, caster, spell) if spell.kind == kind else 0
        if chance >= least_chance and chance * spell.circle > most:
            best, most = spell, chance * spell.circle
    return best


def badly_hurt(figure: Fighter) -> bool:
    return 3 * figure.stamina <= figure.full


def _shoots(monster: Fighter) -> bool:
    return bool(monster.missile or monster.spells)


def advise(turn: QuantumFightTurn) -> Choice:
    table, figure = turn.table, turn.figure
    seen = [foe for foe in known_foes(table, figure) if not foe.helpless]
    awake = [foe for foe in seen if not foe.asleep]
    foes, choice = awake or seen, None
    if not figure.is_monster:
        if not (table.retreating and _easily_beaten(table, awake)):
            choice = fight.withdrawal(turn, bool(outmatched(table, seen)))
        choice = choice or _aid(turn, foes) or give_ground(turn, foes, _shoots)
    choice = choice or (_spell(table, figure, foes) if figure.spells else None)
    choice = choice or _fight(turn, foes)
    if choice != STAY:
        return choice
    if figure.is_monster:
        return _attack_helpless(turn)
    if awake and table.clock.since_harm > 1:  # Sleepers may be all that keeps the sides apart.
        choice = _fight(turn, seen)
    return choice if choice != STAY else _support(turn, foes)


def _attack_helpless(turn: QuantumFightTurn) -> Choice:
    """A monster attacks a helpless hero only when the fight has come to a standstill."""
    helpless = actions.adjacent_foes(turn.table, turn.figure)
    standstill = turn.table.clock.since_activity >= 2
    if not (helpless and standstill):
        return STAY
    return Choice(ATTACK.verb, _pick_target(turn.table, turn.figure, helpless).id)


def _aid(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice | None:
    """A potion, a prayer or a torch, if one is needed more than an attack."""
    table, hero = turn.table, turn.figure
    choice = _cure(turn, foes) if foes and any(map(badly_hurt, table.heroes)) else None
    if not choice and "priest" in hero.traits:
        choice = _prayer(turn, foes)
    if not choice and needs_light(table) and not table.board.is_lit(hero.tile):
        choice = next(iter(actions.LIGHT_TORCH.choices(turn)), None)
    return choice


def _cure(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice | None:
    """A potion for the worst hurt at hand, a Second Wind, or a step to a friend who is down."""
    table, hero = turn.table, turn.figure
    beside = actions.adjacent_foes(table, hero)
    last = len(foes) == 1 and beside == foes and can_harm(hero, hero.melee, foes[0])
    if last and foes[0].stamina <= hero.melee.dice.mean:
        return None  # One blow would likely end the fight.
    if patients := list(filter(badly_hurt, DRINK.find(table, hero))):
        worst = min(patients, key=lambda friend: (friend.stamina, friend.fatal_damage))
        return Choice(DRINK.verb, worst.id)
    spare = hero.points or table.state.shared_points > _POINTS_KEPT or not hero.stamina
    if spare and badly_hurt(hero) and SECOND_WIND.find(table, hero):
        return Choice(SECOND_WIND.verb, hero.id)
    if beside or not turn.allowance:
        return None
    down = [friend for friend in table.heroes if friend.helpless and can_heal(friend)]
    curable = [f for f in down if carried(table, hero, "potion") or carried(table, f, "potion")]
    step = fight.reaches(turn, curable) if curable else None
    return None if step == STAY else step


def _prayer(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice | None:
    """A blessing against the Immune, or a sanctified weapon against them or a strong foe."""
    immune, wanted = any("immune" in foe.traits for foe in foes), []
    for prayer in actions.PRAYERS if immune or _stamina(foes) >= 20 else ():
        for choice in prayer.choices(turn):
            friend = turn.table.figures[choice.target]
            if choice.verb == SANCTIFY or (immune and not friend.melee.magic):
                wanted.append((friend.combat, choice))
    return max(wanted)[1] if wanted else None


def _spell(table: QuantumTable, caster: Fighter, foes: list[Fighter]) -> Choice | None:
    """The spell worth casting now, if any. A monster casts Sleep only if played by hand."""
    heal = any(map(badly_hurt, table.friends(caster))) and best_spell(table, caster, "heal")
    if heal and (hurt := list(filter(badly_hurt, magic.targets(table, caster, heal)))):
        return actions.cast_choice(heal, min(hurt, key=lambda friend: friend.stamina))
    needed = any(not can_harm(caster, caster.melee, foe) for foe in foes)
    bolt = best_spell(table, caster, "bolt", 0 if needed else _LONG_SHOT)
    worth_sleep = len(foes) > bool(bolt) and not caster.is_monster
    if worth_sleep and (sleep := best_spell(table, caster, "sleep")):
        sleepers = [f for f in magic.sleep_targets(table, caster) if f.level <= 3 * sleep.circle]
        if len(sleepers) > bool(bolt):
            return actions.cast_choice(sleep, caster)
    if bolt and (not caster.is_monster or caster.in_sight):
        targets = [foe for foe in magic.targets(table, caster, bolt) if foe in foes]
        immune = [foe for foe in targets if "immune" in foe.traits]
        if immune or (targets and caster.skills["lore"] >= caster.combat):
            return actions.cast_choice(bolt, _pick_target(table, caster, immune or targets))
    return None


def _pick_target(table: QuantumTable, figure: Fighter, foes: list[Fighter]) -> Fighter:
    """A hero picks the weakest. A monster picks the nearest, or no sorcerer would last."""
    if len(foes) == 1:
        return foes[0]
    rank = table.orientation.rank
    if figure.is_monster:
        return min(foes, key=lambda foe: (gap(figure, foe), rank(foe.tile)))
    return min(foes, key=lambda foe: (foe.parry_dice > 1, foe.stamina, -foe.combat, rank(foe.tile)))


def _fight(turn: QuantumFightTurn, seen: list[Fighter]) -> Choice:
    table, figure = turn.table, turn.figure
    foes = [foe for foe in seen if can_harm(figure, figure.melee, foe)]
    if beside := [foe for foe in actions.adjacent_foes(table, figure) if foe in foes]:
        unmoved = turn.allowance == table.settings.near and len(figure.tiles) == 1
        step = fight.make_way(turn, beside) if unmoved else STAY
        step = in_formation(turn, step, seen, _shoots)
        if step != STAY:
            return step
        return Choice(ATTACK.verb, _pick_target(table, figure, beside).id)
    archer = figure.missile and figure.missile.reach == "far"
    if archer and (shot := _shot(table, figure, seen)):
        return shot
    step = STAY
    if turn.allowance and seen and not foes:
        step = _out_of_harms_way(turn, seen)
    elif turn.allowance and not (foes and _hangs_back(table, figure)):
        step = _close_in(turn, foes)
    return step if step != STAY or archer else _shot(table, figure, seen) or STAY


def _out_of_harms_way(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice:
    """A hero who can do nothing to these foes gets away from beside them."""
    table, hero = turn.table, turn.figure
    if actions.prayers(hero) or best_spell(table, hero, "bolt", 0):
        return STAY
    return fight.back_off(turn, foes) if actions.adjacent_foes(table, hero) else STAY


def _close_in(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice:
    figure = turn.figure
    step = fight.advance(turn, foes)
    if step == STAY and foes and not figure.is_monster:
        step = fight.push_past(turn, foes, partial(_gives_way, turn, foes)) or STAY
    return in_formation(turn, step, foes, _shoots)


def _shot(table: QuantumTable, figure: Fighter, foes: list[Fighter]) -> Choice | None:
    """A missile attack. No hero throws its melee weapon, and no unseen monster shoots."""
    weapon = figure.missile
    if not weapon or (not figure.in_sight if figure.is_monster else weapon == figure.melee):
        return None
    in_range = actions.shooting_targets(table, figure)
    targets = [foe for foe in in_range if foe in foes and can_harm(figure, weapon, foe)]
    return Choice(actions.SHOOT.verb, _pick_target(table, figure, targets).id) if targets else None


def _hangs_back(table: QuantumTable, hero: Fighter) -> bool:
    """Whether a hero with no Stamina leaves the fighting to friends, while they keep at it."""
    if hero.is_monster or hero.stamina or table.players.temper == "reckless":
        return False
    return table.clock.since_activity < 2 and any(friend.stamina for friend in table.heroes)


def _gives_way(turn: QuantumFightTurn, foes: list[Fighter], friend: Fighter) -> bool:
    """Whether a hero would do better in a friend's place. If so, the friend never pushes back."""
    table, hero = turn.table, turn.figure
    if not _outranks(table, hero, friend):
        return False
    shooting = _is_shooting(table, friend)
    if friend.helpless or not (shooting or friend.spells):
        return True
    if shooting and hero.missile and hero.missile.reach == "far":
        return False
    return bool(table.foes_beside(friend)) or _leads_on(turn, foes, friend)


def _leads_on(turn: QuantumFightTurn, foes: list[Fighter], friend: Fighter) -> bool:
    """Whether a hero could go on from a friend's square, and get nearer still."""
    table = turn.table

    def away(tile: Tile) -> int:
        return min(distance(tile, foe.tile) for foe in foes)

    def is_open(tile: Tile) -> bool:
        one = table.occupant.get(tile)
        return not one or (not one.is_monster and _outranks(table, turn.figure, one))

    ring = table.board.ring(friend.tiles, table.door_states)
    return turn.allowance > 1 and any(away(t) < away(friend.tile) and is_open(t) for t in ring)


def _outranks(table: QuantumTable, hero: Fighter, friend: Fighter) -> bool:
    """Whether a hero is the better one to have in front: fit, and able to harm more of the foes."""
    faced = table.foes_beside(friend) or known_foes(table, hero)

    if not any(can_harm(hero, hero.melee, foe) for foe in faced):
        return False

    def worth(one: Fighter) -> tuple[bool, int, bool, int]:
        armed = sum(can_harm(one, one.melee, foe) for foe in faced)
        return not (one.helpless or one.asleep), armed, not badly_hurt(one), one.combat

    return worth(friend) < worth(hero)


def _support(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice:
    """With nothing to strike, a hero gets to where its magic is of use, or commands a friend."""
    table, hero = turn.table, turn.figure
    if turn.allowance and hero.spells and (step := _move_to_cast(turn, foes)) != STAY:
        return step
    engaged = (
        friend for friend in table.heroes if friend is not hero and _is_striking(table, friend)
    )
    for friend in sorted(engaged, key=lambda friend: -friend.combat) if foes else ():
        if friend in actions.commandable(table, hero):
            return Choice(actions.COMMAND.verb, friend.id)
    return fight.advance(turn, foes) if turn.allowance and foes and actions.prayers(hero) else STAY


def _is_striking(table: QuantumTable, hero: Fighter) -> bool:
    return any(can_harm(hero, hero.melee, foe) for foe in table.foes_beside(hero))


def _is_shooting(table: QuantumTable, hero: Fighter) -> bool:
    """Whether it has a foe in view to shoot or to blast."""
    bow = hero.missile if hero.missile and hero.missile.reach == "far" else None
    bolt = best_spell(table, hero, "bolt")
    foes = [f for f in known_foes(table, hero) if bolt or (bow and can_harm(hero, bow, f))]
    return not (hero.helpless or hero.asleep) and has_a_view(table, hero.tile, foes)


def _move_to_cast(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice:
    """A step towards a foe to blast or a friend to heal, past any friend who is idle."""
    table, caster = turn.table, turn.figure
    targets = foes if best_spell(table, caster, "bolt") else []
    healing = not targets
    if healing and best_spell(table, caster, "heal"):
        hurt = (f for f in table.heroes if badly_hurt(f) and can_heal(f) and not f.healed_by_spell)
        targets = [friend for friend in hurt if friend is not caster]
    if not targets:
        return STAY

    def in_the_way(friend: Fighter) -> bool:
        if _is_striking(table, friend):
            return friend.helpless or badly_hurt(friend)
        return healing or not _is_shooting(table, friend)

    if (step := fight.advance(turn, targets)) != STAY:
        return in_formation(turn, step, foes, _shoots)
    if not any(not foe.asleep for hero in table.heroes for foe in table.foes_beside(hero)):
        # Until blows are struck, those in front are on their way and would only push back.
        return STAY
    return fight.push_past(turn, targets, in_the_way, into_line=True) or STAY

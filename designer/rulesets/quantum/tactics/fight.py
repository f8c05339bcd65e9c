"""What a sensible figure does with its turn. Heroes go by what the party has seen."""

from designer.engine.core.choices import Choice
from designer.engine.fight.turn import STAY, known_foes
from designer.engine.tactics import fight
from designer.rulesets.quantum.book.lists import Kind, Spell
from designer.rulesets.quantum.rules import actions, magic
from designer.rulesets.quantum.rules.actions import ATTACK, BLESS, DRINK, SANCTIFY, SECOND_WIND
from designer.rulesets.quantum.rules.attack import can_harm
from designer.rulesets.quantum.rules.harm import can_heal
from designer.rulesets.quantum.rules.round import QuantumFightTurn
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, gap
from designer.rulesets.quantum.rules.time import needs_light

_LOSSES_ACCEPTED = {"cautious": 0.0, "standard": 0.49, "reckless": 1.0}
"""The share of the party that can be out of action before it has had enough."""


def too_many_down(table: QuantumTable) -> bool:
    lost = sum(hero.down or bool(hero.days_in_bed) for hero in table.party)
    return lost > _LOSSES_ACCEPTED[table.players.temper] * len(table.party)


def can_ever_harm(hero: Fighter, monster: Fighter) -> bool:
    armed = can_harm(hero, hero.melee, monster)
    return armed or bool(best_spell(hero, "bolt") or actions.prayers(hero))


def can_be_beaten(table: QuantumTable, monster: Fighter) -> bool:
    return any(can_ever_harm(hero, monster) for hero in table.heroes if not hero.helpless)


def outmatched(table: QuantumTable, foes: list[Fighter]) -> str:
    """Why the party should run, if it should."""
    awake = [foe for foe in foes if not foe.asleep]
    if table.players.temper == "reckless" or not awake:
        return ""
    if not any(can_be_beaten(table, foe) for foe in awake):
        return "Nothing that it has can harm the enemy"
    losing = too_many_down(table) and _stamina(awake) > 2 * _stamina(table.heroes)
    return "The fight is going badly" if losing else ""


def _stamina(figures: list[Fighter]) -> int:
    return sum(figure.stamina for figure in figures)


def best_spell(caster: Fighter, kind: Kind) -> Spell | None:
    spells = (spell for spell in magic.ready_spells(caster) if spell.kind == kind)
    return max(spells, key=lambda spell: spell.circle, default=None) if caster.spells else None


def badly_hurt(figure: Fighter) -> bool:
    return 3 * figure.stamina <= figure.full


def advise(turn: QuantumFightTurn) -> Choice:
    table, figure = turn.table, turn.figure
    seen = [foe for foe in known_foes(table, figure) if not foe.helpless]
    if not figure.is_monster and (way := fight.withdrawal(turn, bool(outmatched(table, seen)))):
        return way
    foes = [foe for foe in seen if not foe.asleep] or seen
    choice = None if figure.is_monster else _aid(turn, foes)
    choice = choice or (_spell(table, figure, foes) if figure.spells else None)
    choice = choice or _fight(turn, [foe for foe in foes if can_harm(figure, figure.melee, foe)])
    if choice != STAY:
        return choice
    return _attack_helpless(turn) if figure.is_monster else _support(turn, foes)


def _attack_helpless(turn: QuantumFightTurn) -> Choice:
    """A monster attacks a helpless hero only when the fight has come to a standstill."""
    helpless = actions.adjacent_foes(turn.table, turn.figure)
    standstill = turn.table.clock.since_activity >= 2
    return Choice(ATTACK.verb, helpless[0].id) if helpless and standstill else STAY


def _aid(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice | None:
    """A potion, a prayer or a torch, if one is needed more than an attack."""
    table, hero = turn.table, turn.figure
    immune = any("immune" in foe.traits for foe in foes)
    tough = _stamina(foes) >= 20
    if not (immune or tough or needs_light(table) or any(map(badly_hurt, table.heroes))):
        return None
    wanted = []
    for choice in (choice for aid in actions.AIDS for choice in aid.choices(turn)):
        friend = table.figures[choice.target]
        unarmed = immune and not friend.melee.magic
        if choice.verb in (DRINK.verb, SECOND_WIND.verb) and foes and badly_hurt(friend):
            wanted.append((100 - friend.stamina, choice))
        elif (choice.verb == SANCTIFY and (tough or immune)) or (choice.verb == BLESS and unarmed):
            wanted.append((friend.combat, choice))
        elif choice.verb == actions.LIGHT_TORCH.verb and not table.board.is_lit(hero.tile):
            wanted.append((0, choice))
    return max(wanted)[1] if wanted else None


def _spell(table: QuantumTable, caster: Fighter, foes: list[Fighter]) -> Choice | None:
    """The spell worth casting now, if any. A monster casts Sleep only if played by hand."""
    if heal := best_spell(caster, "heal"):
        for friend in magic.targets(table, caster, heal):
            if badly_hurt(friend):
                return actions.cast_choice(heal, friend)
    bolt = best_spell(caster, "bolt")
    if not caster.is_monster and (sleep := best_spell(caster, "sleep")):
        sleepers = [f for f in magic.sleep_targets(table, caster) if f.level <= 3 * sleep.circle]
        if len(sleepers) > bool(bolt):
            return actions.cast_choice(sleep, caster)
    if bolt and (not caster.is_monster or caster.in_sight):
        targets = [foe for foe in magic.targets(table, caster, bolt) if foe in foes]
        immune = [foe for foe in targets if "immune" in foe.traits]
        if immune or (targets and caster.skills["lore"] >= caster.combat):
            return actions.cast_choice(bolt, _pick_target(caster, immune or targets))
    return None


def _pick_target(figure: Fighter, foes: list[Fighter]) -> Fighter:
    """A hero picks the weakest. A monster picks the nearest, or no sorcerer would last."""
    if figure.is_monster:
        return min(foes, key=lambda foe: gap(figure, foe))
    return min(foes, key=lambda foe: (foe.parry_dice > 1, foe.stamina))


def _fight(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice:
    table, figure = turn.table, turn.figure
    if beside := [foe for foe in actions.adjacent_foes(table, figure) if foe in foes]:
        unmoved = turn.allowance == table.settings.near and len(figure.tiles) == 1
        step = fight.make_way(turn, beside) if unmoved else STAY
        return Choice(ATTACK.verb, _pick_target(figure, beside).id) if step == STAY else step
    shot = _shot(table, figure, foes)
    if shot and figure.missile and figure.missile.reach == "far":
        return shot
    if not turn.allowance or (foes and _hangs_back(table, figure)):
        return shot or STAY
    step = fight.advance(turn, foes)
    if step == STAY and foes and not figure.is_monster:
        step = fight.push_past(turn, foes, lambda friend: _gives_way(friend, figure, foes)) or STAY
    return (shot or STAY) if step == STAY else step


def _shot(table: QuantumTable, figure: Fighter, foes: list[Fighter]) -> Choice | None:
    """A missile attack. No hero throws its melee weapon, and no unseen monster shoots."""
    weapon = figure.missile
    if not weapon or (not figure.in_sight if figure.is_monster else weapon == figure.melee):
        return None
    in_range = actions.shooting_targets(table, figure)
    targets = [foe for foe in in_range if foe in foes and can_harm(figure, weapon, foe)]
    return Choice(actions.SHOOT.verb, _pick_target(figure, targets).id) if targets else None


def _hangs_back(table: QuantumTable, hero: Fighter) -> bool:
    """Whether a hero with no Stamina leaves the fighting to friends, while they keep at it."""
    if hero.is_monster or hero.stamina or table.players.temper == "reckless":
        return False
    return table.clock.since_activity < 2 and any(friend.stamina for friend in table.heroes)


def _gives_way(friend: Fighter, hero: Fighter, foes: list[Fighter]) -> bool:
    def worth(one: Fighter) -> tuple[bool, bool, bool, int]:
        armed = can_harm(one, one.melee, foes[0])
        return not (one.helpless or one.asleep), armed, not badly_hurt(one), one.combat

    return worth(friend) < worth(hero)


def _support(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice:
    """With nothing to strike, a hero gets to where its magic is of use, or commands a friend."""
    table, hero = turn.table, turn.figure
    if turn.allowance and (step := _move_to_cast(turn, foes)) != STAY:
        return step
    if hero.skills.get("social", 0) > 0 or "priest" in hero.traits:
        for friend in actions.commandable(table, hero):
            if table.foes_beside(friend):
                return Choice(actions.COMMAND.verb, friend.id)
    return fight.advance(turn, foes) if turn.allowance and foes and actions.prayers(hero) else STAY


def _move_to_cast(turn: QuantumFightTurn, foes: list[Fighter]) -> Choice:
    """A step towards a foe to blast or a friend to heal, past any friend who is idle."""
    table, caster = turn.table, turn.figure
    targets = foes if best_spell(caster, "bolt") else []
    if not targets and best_spell(caster, "heal"):
        hurt = (f for f in table.heroes if badly_hurt(f) and can_heal(f) and not f.healed_by_spell)
        targets = [friend for friend in hurt if friend is not caster]
    if not targets:
        return STAY

    def in_the_way(friend: Fighter) -> bool:
        striking = any(can_harm(friend, friend.melee, foe) for foe in table.foes_beside(friend))
        return friend.helpless or badly_hurt(friend) or not striking

    if (step := fight.advance(turn, targets)) != STAY:
        return step
    if not any(not foe.asleep for hero in table.heroes for foe in table.foes_beside(hero)):
        # Until blows are struck, those in front are on their way and would only push back.
        return STAY
    return fight.push_past(turn, targets, in_the_way, into_line=True) or STAY

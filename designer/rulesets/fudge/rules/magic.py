"""Spells: which are ready, where they can be aimed, and what they do (FU-20 to FU-45)."""

from collections.abc import Callable, Iterator

from designer.engine.board.features import LOCKED, SHUT, Feature, Trap
from designer.engine.board.grid import distance
from designer.engine.core.action import figure_option, thing_option
from designer.engine.core.choices import Choice, Odds, Option, Play, Question, ask
from designer.engine.core.words import Part, Phrase, phrase
from designer.engine.fight.turn import known_foes
from designer.engine.rules.awareness import start_fight, update_sight, wake_up
from designer.engine.rules.doors import unlock
from designer.engine.rules.figures import change_sides, company
from designer.engine.rules.perception import spot_trap
from designer.rulesets.fudge.book.lists import FIGHTING_SPELLS, SPELL_INFO
from designer.rulesets.fudge.book.odds import GREAT
from designer.rulesets.fudge.book.settings import SLEEPLESS_UNDEAD
from designer.rulesets.fudge.book.stats import LockStats, MonsterStats, TrapStats
from designer.rulesets.fudge.book.wounds import AFRAID, WOUND_NAMES, wound_level
from designer.rulesets.fudge.rules import rolls
from designer.rulesets.fudge.rules.attack import bolt_damage
from designer.rulesets.fudge.rules.harm import clear_scratches, scratches, worst_wound, wound
from designer.rulesets.fudge.rules.light import relight
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, Lure
from designer.text import counted, listed

CAST, READ, STUDY = "cast:", "read:", "study:"
"""Each makes a verb with the id of a spell."""
READING_ROUNDS, STUDY_ROUNDS = 2, 4
_SLEEPERS = 4


def favourite_spell(hero: FudgeFigure) -> str:
    known = (spell for spell in FIGHTING_SPELLS if spell in hero.spell_book)
    return hero.usual_spell or next(known, hero.spell_book[0])


def has_a_mind(figure: FudgeFigure) -> bool:
    return "mindless" not in figure.abilities and "slime" not in figure.abilities


def can_sleep(table: FudgeTable, figure: FudgeFigure) -> bool:
    """Whether Sleep works on its kind (FU-R11)."""
    sleepless = "undead" in figure.abilities and SLEEPLESS_UNDEAD in table.delve.house_rules
    return has_a_mind(figure) and not sleepless


def menace(foe: FudgeFigure) -> int:
    """How much a caster would like to be rid of it."""
    weapon = foe.weapons[0]
    blow = weapon.skill + weapon.odf + foe.traits["strength"]
    return blow + 2 * (len(foe.memorised) + (foe.venom != "none")) - worst_wound(foe)


def _at_will(table: FudgeTable, figure: FudgeFigure) -> list[str]:
    return [spell for item in figure.items if (spell := table.item(item).at_will)]


def in_mind(table: FudgeTable, figure: FudgeFigure) -> list[str]:
    """What it could cast in one round."""
    spells = (*figure.memorised, figure.prayer, *_at_will(table, figure))
    return list(dict.fromkeys(filter(None, spells)))


def scrolls(table: FudgeTable, figure: FudgeFigure) -> dict[str, str]:
    """Library ids by spell. Only a Magic-User can read them."""
    items = figure.items if "magic-user" in figure.abilities else ()
    return {spell: item for item in items if (spell := table.item(item).scroll)}


def castable(table: FudgeTable, figure: FudgeFigure) -> list[str]:
    """The spells that it could cast now, with that of a scroll which it has begun."""
    begun = (spell for spell in scrolls(table, figure) if figure.task == READ + spell)
    return [*in_mind(table, figure), *begun]


def spell_targets(table: FudgeTable, caster: FudgeFigure, spell: str) -> list[int]:
    """The figures, tiles or doors that it can be cast on from here, the likeliest first."""
    match SPELL_INFO[spell].aim:
        case "self":
            return [caster.id]
        case "foes":
            return [caster.id] if sleep_targets(table, caster) else []
        case "square":
            empty = sorted(table.sight(caster).difference(table.occupant))
            return list(filter(table.board.can_stand, empty))
        case "door":
            return [door.id for door in _doors(table, caster, spell)]
    return [figure.id for figure in _figures(table, caster, spell)]


def cast_option(table: FudgeTable, caster: FudgeFigure, spell: str, target: int) -> Option:
    choice, label = Choice(CAST + spell, target), f"Cast {SPELL_INFO[spell].name}"
    match SPELL_INFO[spell].aim:
        case "self" | "foes":
            return Option(choice, label)
        case "square":
            return Option(choice, f"{label} here", "square", (target,))
        case "door":
            door = next(door for door in _doors(table, caster, spell) if door.id == target)
            return thing_option(table, choice, door, f"{label} on the {door.name}")
    figure = table.figures[target]
    odds = _odds(table, caster, spell, figure)
    return figure_option(choice, figure, f"{label} on {figure.name}", odds)


def _figures(table: FudgeTable, caster: FudgeFigure, spell: str) -> list[FudgeFigure]:
    aim, foes = SPELL_INFO[spell].aim, known_foes(table, caster)
    if aim == "foe":
        return [foe for foe in foes if spell != "charm" or has_a_mind(foe)]
    view = table.view(caster.tile)
    friends = [f for f in table.friends(caster) if f is not caster and f.tile in view]
    if aim == "anybody":
        return [caster, *friends, *foes]
    # Between fights there is time to walk over.
    near = table.friends_beside(caster) if table.in_fight else friends
    return sorted([caster, *near], key=lambda friend: -scratches(friend))


def _stood_in(table: FudgeTable, door: Feature) -> bool:
    """Whether a large figure is on both sides of it."""
    occupant, doors_at = table.occupant, table.board.doors_at
    return any(
        far in door.tiles and occupant.get(near, door) is occupant.get(far)
        for near in door.tiles
        for far in doors_at[near]
    )


def _doors(table: FudgeTable, caster: FudgeFigure, spell: str) -> list[Feature]:
    view = table.view(caster.tile)
    doors: list[Feature] = _wizard_locked(table)
    if spell == "wizards-lock":
        doors = [
            door
            for door in table.board.doors.values()
            if door.id in table.known.noticed
            and table.door_states[door.index] <= SHUT
            and not (door.is_prop or door.name in ("archway", "curtain"))
            and not _stood_in(table, door)
        ]
    return [d for d in doors if any(t in view and is_nearby(table, caster, t) for t in d.tiles)]


def _odds(table: FudgeTable, caster: FudgeFigure, spell: str, target: FudgeFigure) -> Odds | None:
    if spell == "charm":
        saving = rolls.check_odds(table, target, "intelligence", GREAT, "")
        return Odds(1 - saving.chance, "to charm it", saving.details)
    if spell == "mystic-bolt" and "slime" not in target.abilities:
        damage = bolt_damage(table, caster, target)
        return Odds(1, "to hit", (f"{damage}: {WOUND_NAMES[wound_level(damage.total)]}",))
    return None


def cast(table: FudgeTable, caster: FudgeFigure, spell: str, target: int, read: bool) -> Play[None]:
    """Cast a spell. A scroll crumbles and a spell is forgotten, but a ring casts for ever."""
    info, note = SPELL_INFO[spell], ""
    if read:
        caster.items.remove(scrolls(table, caster)[spell])
        note = "The scroll crumbles"
    elif spell in _at_will(table, caster):
        note = "At will"
    elif spell in caster.memorised:
        caster.memorised.remove(spell)
    else:
        caster.prayer, caster.may_pray = "", False
    on_another = info.aim in ("touch", "anybody", "foe") and target != caster.id
    whom: tuple[Part, ...] = ("on", table.figures[target]) if on_another else ()
    table.say(caster, f"casts {info.name}", *whom, note=note)
    if info.aim in ("foe", "foes"):
        table.clock.note_activity()
    yield from _take_effect(table, caster, spell, target)
    if info.aim in ("foe", "foes"):
        start_fight(table)


def memorise(table: FudgeTable, hero: FudgeFigure, spell: str) -> None:
    """Memorise a spell, in place of whatever it held."""
    hero.memorised = [spell]
    table.say(hero, f"memorises {SPELL_INFO[spell].name}")


def ask_caster(
    table: FudgeTable, caster: FudgeFigure, words: Phrase, options: list[Option]
) -> Play[Choice]:
    """Ask which spell, or on whom. The tactics take the first option, so put the best there."""
    return ask(Question(table, caster, lambda: words, lambda: options))


# What each spell does.


def _take_effect(table: FudgeTable, caster: FudgeFigure, spell: str, target: int) -> Play[None]:
    """Work a spell. The target is a figure, a tile or a door, as the spell's `aim` says."""
    if spell == "sleep":
        yield from _sleep(table, caster)
    elif spell in _SPELL_FUNCTIONS:
        _SPELL_FUNCTIONS[spell](table, caster, target)
    elif SPELL_INFO[spell].aim == "square":
        until = rolls.roll_duration(table, caster, SPELL_INFO[spell].name)
        table.state.lures.append(Lure(spell, target, until))
        table.credit(caster, "help")
    else:
        _start_effect(table, caster, spell, table.figures[target])


def _start_effect(table: FudgeTable, caster: FudgeFigure, spell: str, figure: FudgeFigure) -> None:
    """Start a spell that simply lasts. Other rules look for it among the `effects`."""
    figure.effects[spell] = rolls.roll_duration(table, caster, SPELL_INFO[spell].name)
    table.credit(caster, "help")
    if spell == "levitate":
        figure.flying = True
    elif spell == "create-light":
        relight(table)
    elif spell == "sense-magic":
        _sense_magic(table, caster)
    elif spell == "sense-evil":
        _sense_evil(table, caster)
    update_invisibility(table)


def update_invisibility(table: FudgeTable) -> None:
    """Hide the invisible, except from a seer who is nearby (FU-28, FU-35)."""
    invisible = [f for f in (*table.heroes, *table.monsters) if "invisibility" in f.effects]
    for figure in invisible:
        seers = (foe for foe in table.foes(figure) if "see-invisible" in foe.effects)
        figure.hidden = not any(is_nearby(table, seer, figure.tile) for seer in seers)
    if invisible:
        update_sight(table)


def sleep_targets(table: FudgeTable, caster: FudgeFigure) -> list[FudgeFigure]:
    """Whom Sleep could take."""
    foes = known_foes(table, caster)
    return [foe for foe in foes if not (foe.asleep or foe.helpless) and can_sleep(table, foe)]


def _sleep(table: FudgeTable, caster: FudgeFigure) -> Play[None]:
    rolled = rolls.roll(table, caster, "for how many sleep", _SLEEPERS)
    rolls.log_count(table, "Sleep takes up to", rolled, "creature")
    awake, rank = sleep_targets(table, caster), table.orientation.rank
    awake.sort(key=lambda foe: (-menace(foe), distance(caster.tile, foe.tile), rank(foe.tile)))
    chosen = awake if len(awake) <= rolled.total else []
    while len(chosen) < min(rolled.total, len(awake)):
        options = [
            Option(Choice("lull", foe.id), f"Put {foe.name} to sleep", "figure", foe.tiles)
            for foe in awake
            if foe not in chosen
        ]
        left = counted(rolled.total - len(chosen), "more sleeper")
        words = phrase(caster, f" may choose {left}.")
        chosen.append(table.figures[(yield from ask_caster(table, caster, words, options)).target])
    until = rolls.roll_duration(table, caster, "Sleep") if chosen else 0
    for foe in chosen:
        wake_up(table, foe, caster.tile)
    for foe in chosen:
        if not rolls.resists(table, foe, "magic"):
            foe.effects["sleep"], foe.asleep, foe.task = until, True, ""
            foe.flying = "levitate" in foe.effects
            table.say(foe, "falls asleep", private=False)
    if any(foe.asleep for foe in chosen):
        table.credit(caster, "help")


def _charm(table: FudgeTable, caster: FudgeFigure, target: int) -> None:
    foe = table.figures[target]
    wake_up(table, foe, caster.tile)
    if not rolls.check(table, foe, "intelligence", GREAT, "against the Charm"):
        foe.effects["charm"] = rolls.roll_duration(table, caster, "Charm")
        table.credit(caster, "help")
        change_sides(table, foe)
        table.say(foe, "now obeys", caster, tone="notable", private=False)
        update_sight(table)


def _bolt(table: FudgeTable, caster: FudgeFigure, target: int) -> None:
    foe = table.figures[target]
    wake_up(table, foe, caster.tile)
    if "slime" in foe.abilities:
        table.say(foe, "is not harmed", note="Only fire will do", private=False)
    elif not rolls.resists(table, foe, "magic"):
        damage = bolt_damage(table, caster, foe)
        table.credit(caster, "hit")
        table.say(foe, "is struck by the bolt", note=str(damage), private=False)
        wound(table, foe, wound_level(damage.total), caster.id)


def _seal(table: FudgeTable, caster: FudgeFigure, door: int) -> None:
    table.state.sealed[door] = rolls.roll_duration(table, caster, "Wizard’s Lock")
    table.door_states[table.board.doors[door].index] = LOCKED
    table.credit(caster, "help")
    update_sight(table)


def unseal(table: FudgeTable, door: int) -> None:
    del table.state.sealed[door]
    edge = table.board.doors[door]
    if table.door_states[edge.index] == LOCKED:
        table.door_states[edge.index] = SHUT
        table.say(f"The Wizard’s Lock lets go of the {edge.name}")


def _key(table: FudgeTable, caster: FudgeFigure, lock: int) -> None:
    table.credit(caster, "lock")
    if lock in table.state.sealed:
        unseal(table, lock)
    else:
        table.say(f"The Wizard’s Lock lets go of the {table.known.locks[lock].name}")
        unlock(table, lock)


def _calm(table: FudgeTable, caster: FudgeFigure, target: int) -> None:
    friend = table.figures[target]
    if afraid := friend.effects.pop(AFRAID, None):
        table.credit(caster, "heal")
    table.say(friend, "is no longer afraid" if afraid else "feels calm")


def _heal(table: FudgeTable, caster: FudgeFigure, target: int) -> None:
    friend = table.figures[target]
    if healed := clear_scratches(friend):
        table.credit(caster, "heal")
    table.say(friend, "is healed of every Scratch" if healed else "has no Scratch to heal")


def _purify(table: FudgeTable, caster: FudgeFigure, _target: int) -> None:
    """Swap spoiled gear for fresh, whose library id is the name of its sort."""
    cleaned = 0
    for hero in company(table):
        for place, item in enumerate(hero.items):
            if (thing := table.item(item)).spoiled and thing.gear:
                hero.items[place], cleaned = thing.gear, cleaned + 1
    if cleaned:
        table.credit(caster, "help")
    words = f"makes {counted(cleaned, 'thing')} wholesome" if cleaned else "finds nothing spoiled"
    table.say(caster, words)


_SPELL_FUNCTIONS: dict[str, Callable[[FudgeTable, FudgeFigure, int], None]] = {
    "charm": _charm,
    "mystic-bolt": _bolt,
    "wizards-lock": _seal,
    "wizards-key": _key,
    "calming-touch": _calm,
    "healing-hands": _heal,
    "purify": _purify,
}


def _sense_evil(table: FudgeTable, caster: FudgeFigure) -> None:
    """Count the evil nearby, through walls too. No ambush will then surprise the caster."""
    posted = (spawn for spawn in table.board.posts() if spawn.id not in table.figures)
    tiles = [m.tile for m in table.monsters if "evil" in m.abilities]
    for spawn in posted:
        if isinstance(spawn.stats, MonsterStats) and "evil" in spawn.stats.abilities:
            tiles.append(spawn.tiles[0])
    count = sum(is_nearby(table, caster, tile) for tile in tiles)
    caster.forewarned |= bool(count)
    table.say(caster, f"senses {counted(count, 'evil creature') if count else 'no evil'} nearby")


def _sense_magic(table: FudgeTable, caster: FudgeFigure) -> None:
    found = list(dict.fromkeys(_magic_near(table, caster)))
    words = f"senses magic on {listed(found)}" if found else "senses no magic nearby"
    table.say(caster, words)
    for trap in _magic_traps(table, caster):
        if trap.id not in table.known.traps and not table.known.seen.isdisjoint(trap.tiles):
            spot_trap(table, caster, trap)


def _magic_traps(table: FudgeTable, caster: FudgeFigure) -> list[Trap]:
    live = (trap for trap in table.board.traps.values() if trap.id not in table.disarmed)
    magical = (trap for trap in live if isinstance(trap.stats, TrapStats) and trap.stats.magical)
    return [trap for trap in magical if trap.tiles and is_nearby(table, caster, trap.tiles[0])]


def _magic_near(table: FudgeTable, caster: FudgeFigure) -> Iterator[str]:
    for figure in (*table.heroes, *table.monsters):
        bewitched = figure is not caster and not SPELL_INFO.keys().isdisjoint(figure.effects)
        if bewitched and is_nearby(table, caster, figure.tile):
            yield "something unseen" if figure.unseen else figure.name
    for loot in table.board.loot.values():
        magical = any(table.item(item).magical for item in loot.items or ())
        if magical and loot.id not in table.looted and is_nearby(table, caster, loot.tiles[0]):
            noticed = loot.id in table.known.noticed
            yield f"something in the {loot.name}" if noticed else "something unseen"
    for lock in _wizard_locked(table):
        if is_nearby(table, caster, lock.tiles[0]):
            yield f"the {lock.name}"
    yield from ("a trap" for _ in _magic_traps(table, caster))


def is_nearby(table: FudgeTable, figure: FudgeFigure, tile: int) -> bool:
    return distance(figure.tile, tile) <= table.settings.nearby


def _wizard_locked(table: FudgeTable) -> list[Feature]:
    """What the party knows to be held by a Wizard's Lock."""
    locks = table.known.locks.values()
    placed = (lock for lock in locks if isinstance(lock.stats, LockStats) and lock.stats.magical)
    return [*placed, *(table.board.doors[door] for door in table.state.sealed)]

"""One line of a stat block, split into its labels and their values."""

import re
from functools import cache
from typing import NamedTuple

from designer.formats.tables.stat_columns import NAME, columns_of, folded, is_vital
from designer.rulesets import rulebooks

# No game here reads these, but each ends the value before it.
_OTHER_NUMBERS = (
    "THAC0|To hit|AB|BAB|Attack bonus|Base Atk|Base Attack/Grapple|ML|Morale|XP|XP value|CR|"
    "Challenge|Challenge rating|CL/XP|HDE/XP|Challenge Level/XP|Level/XP Value|NA|No. Appearing|"
    "Number Appearing|No. Enc.|% in lair|Init|Initiative|Fort|Ref|Proficiency Bonus|Act|S|C|I|W|Ch"
)
_OTHER_WORDS = (
    "SV|Save|Saves|Save as|Saving throw|Saving throws|AL|Alignment|TT|Treasure|Treasure type|"
    "Hoard class|Size|SZ|Size/Type|Frequency|Senses|Languages|Skills|Feats|Ranged|Space/Reach|SD|"
    "Special defenses|Magic resistance|Damage immunities|Damage resistances|Immunities|"
    "Damage vulnerabilities|Condition immunities|Resistances|Vulnerabilities|Damage reduction"
)
_MORE_ATTACKS = "No. of Attacks|#Att|#Atk|Attack forms"
_WORDY_STATS = (
    *("name", "about", "attacks", "damage", "special", "abilities", "spells", "weapon", "spare"),
    *("speed", "move", "reach", "venom"),
)
_LADDER = "abysmal|terrible|poor|mediocre|fair|good|great|superb|legendary"
NUMBER = rf"[+−–-]? ?[0-9½¼<]|d[0-9]|(?:{_LADDER}|yes|no|none)\b(?! [a-z]{{4}})|[–—?-](?![^\s,;])"
_VALUE = re.compile(rf"{NUMBER}|as \w|(?:leather|chain|plate|unarmou?red)\b", re.IGNORECASE)
_SAVES = ("sv", "save", "saves", "savingthrow", "savingthrows", "skills")
_ABILITY = re.compile("str|dex|con|int|wis|cha|will?|[a-z]")
_NUMBER_ENDS = re.compile(r"[;|\t]|, (?![0-9]+(?:$|[,;.) ](?!×|x )(?![a-z]{5})))|\. | and | --? \D")
_LAST_WORDS = re.compile(r"(?<=[0-9)])[.,;] ([^\d()]+)$")
_VALUE_FIRST = re.compile(
    rf"(?:^|(?<=[,:;.] )|(?<=\())([0-9]+|{_LADDER}) ?([a-z]{{2,12}})(?= ?[,.;)(]|$)", re.IGNORECASE
)


class Line(NamedTuple):
    before: str
    """Words before the first label, which are often the monster's name."""
    fields: list[tuple[str, str]]
    loose: list[str]
    """Words among the stats that belong to no label."""
    after: str = ""
    """What follows the bracket that held the stats."""


@cache
def _labels() -> dict[str, bool]:
    """Every label as it is typed, and whether its value may be any words."""
    labels = dict.fromkeys(_OTHER_NUMBERS.split("|"), False)
    labels |= dict.fromkeys(f"{_OTHER_WORDS}|{_MORE_ATTACKS}".split("|"), True)
    for column in (column for rules in rulebooks() for column in columns_of(rules)):
        for name in column.names:
            wordy = column.key in _WORDY_STATS and len(name) > 1
            labels[name] = labels.get(name, False) or wordy
    return labels


@cache
def _wordy() -> frozenset[str]:
    return frozenset(folded(label) for label, wordy in _labels().items() if wordy)


@cache
def label_pattern() -> re.Pattern[str]:
    names = sorted({label.lower() for label in _labels()}, key=len, reverse=True)
    either = "|".join(map(re.escape, names)).replace(r"\ ", " +")
    either = re.sub("armou?r", "armou?r", re.sub("defen[cs]e", "defen[cs]e", either))
    return re.compile(rf"(?<![\w'’/#-])(?:{either})(?![^\W\d]|['’/])", re.IGNORECASE)


def is_core(label: str) -> bool:
    """Whether it is a stat that a monster has once, and that prose seldom holds."""
    return is_vital(label) or folded(label) in ("ac", "aac", "armorclass")


@cache
def stat_key(label: str) -> str:
    """The same for each way of labelling a core stat, such as HD and Hit Dice."""
    if folded(label) == "armorclass":
        return "ac"
    columns = (column for rules in rulebooks() for column in columns_of(rules) if column.vital)
    named = (c.key for c in columns if folded(label) in map(folded, (c.title, *c.headings)))
    return next(named, folded(label))


def is_name(label: str) -> bool:
    return folded(label) in map(folded, NAME.names)


def split_line(text: str) -> Line:
    text = _labels_first(text)
    marks, end = _marks(text)
    if len(marks) < 3:  # “A 10 foot worm” has no Attack.
        marks = [m for m in marks if len(m[0]) > 1 or text[m[1] :].lstrip()[1:2] in (":", "=")]
    fields, loose = list[tuple[str, str]](), list[str]()
    for index, (label, _, start) in enumerate(marks):
        value = text[start : marks[index + 1][1] if index + 1 < len(marks) else end]
        if folded(label) not in _wordy() or re.match(r"[+−–-]?[0-9]+(?:\.|,) [^0-9]", value):
            cut = _NUMBER_ENDS.search(_masked(value))
            if cut:
                loose.append(value[cut.end() - (cut[0].lstrip()[:1] == "-") :].strip(" \t,;|."))
                value = value[: cut.start()]
        elif words := _LAST_WORDS.search(value):
            loose.append(words[1].strip(" \t,;|."))
            value = value[: words.start()]
        fields.append((label, value.strip(" \t,;|.•·/")))
    if not marks:
        return Line(text, [], [])
    return Line(text[: marks[0][1]], fields, list(filter(None, loose)), text[end + 1 :])


def _labels_first(text: str) -> str:
    """Some games write “4 HP, 1 Armor”, or “Good Strength, Fair Dexterity”."""

    def swap(found: re.Match[str]) -> str:
        return f"{found[2]} {found[1]}" if label_pattern().fullmatch(found[2]) else found[0]

    swapped = [found for found in _VALUE_FIRST.finditer(text) if swap(found) != found[0]]
    if len(swapped) == 1:  # Alone, it may be a value: “HD 1 (4 hp)”, “Damage: 1 hp”.
        before, label = text[: swapped[0].start()], swapped[0][2].lower()
        is_value = before.endswith("(") or label_pattern().fullmatch(before.strip(": "))
        if is_value or label not in ("hd", "hp") or (label == "hp" and before.endswith(": ")):
            return text
    return _VALUE_FIRST.sub(swap, text)


def _masked(text: str) -> str:
    """With whatever is in brackets blanked out."""
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda found: "_" * len(found[0]), text)


def _marks(text: str) -> tuple[list[tuple[str, int, int]], int]:
    """Each label, where it starts and where its value does; and where the last value ends."""
    marks: list[tuple[str, int, int]] = []
    depth, at = 0, 0
    for found in (*label_pattern().finditer(text), None):
        stop = found.start() if found else len(text)
        for bracket in re.finditer(r"[()\[\]]", text[at:stop] if marks else ""):
            depth += 1 if bracket[0] in "([" else -1
            if depth < 0:
                return marks, at + bracket.start()
        at = stop
        if not found or depth or (marks and stop <= marks[-1][2]):
            continue
        in_saves = marks and folded(marks[-1][0]) in _SAVES and ";" not in text[marks[-1][2] : stop]
        if in_saves and _ABILITY.fullmatch(found[0].lower()):
            continue
        if (start := _value_start(text, found, first=not marks)) is not None:
            marks.append((found[0], stop, start))
    return marks, len(text)


def _value_start(text: str, label: re.Match[str], *, first: bool) -> int | None:
    """None if the word is no label here, as in “Attack Dog” or “takes half damage”."""
    gap = re.compile(r"\.?(?: *[:=|\t][ \t|]*| +of (?=[+−–-])| *)").match(text, label.end())
    assert gap
    before, value = text[: label.start()], text[gap.end() :]
    marked, wordy = bool(re.search("[:=|\t]", gap[0])), folded(label[0]) in _wordy()
    opens = not before.strip() or bool(re.search(r"(?:[,;|\t(•·:–—]|[.-] |  ) *$", before[-9:]))
    if not value or re.match(r"d[0-9]|D(?:4|6|8|10|12|20)\b", text[label.start() :]):
        return None
    if is_name(label[0]):
        return gap.end() if marked and opens else None
    if _VALUE.match(value):
        stands_out = label[0][0].isupper() or len(label[0]) <= 3 or not before[-2:-1].isalpha()
        worn = not re.match(NUMBER, value, re.IGNORECASE) and not (opens or marked)
        return gap.end() if (opens or stands_out) and not worn else None
    if marked:
        return gap.end() if (wordy or is_core(label[0])) and (opens or not first) else None
    if not wordy or not gap[0] or not label[0][0].isupper():
        return None
    if not first:
        return gap.end() if opens or not before[-2:-1].isalpha() else None
    is_prose = value.endswith(".") and not re.search("[0-9]d[0-9]", value)
    is_title = re.match(r"[^\W\d][\w' -]*(?::|[,( ]+(?:AC|HD|HP)\b)", value, re.IGNORECASE)
    return None if before.strip() or is_prose or is_title else gap.end()

"""Ways to spoil a good file at random."""

import json

ODDITIES = [None, True, -1, 0, 1024, 10**40, 1e308, float("nan"), "", "x" * 999, "\ud800", [], {}]


def damaged(good, random):
    """With a few bytes lost, changed or copied from elsewhere in it."""
    data = bytearray(good)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data))
        piece = random.choice([b"", random.randbytes(1), data[at // 2 : at // 2 + 3]])
        data[at : at + random.randint(0, 4)] = piece
    return bytes(data)


def with_an_oddity(text, random):
    """Still JSON, but with one value that has no business there."""
    raw = json.loads(text)
    holder, key = random.choice(list(_slots(raw)))
    holder[key] = random.choice(ODDITIES)
    return json.dumps(raw).encode()


def _slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])

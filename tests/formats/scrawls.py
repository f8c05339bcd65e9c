"""Dungeon Scrawl files of our own. Shapes are given in squares, and written in pixels."""

import json
from io import BytesIO
from itertools import count
from zipfile import ZIP_STORED, ZipFile


def box(left, top, right, bottom, hair=0.0003):
    """One ring, drawn in by a hair as Dungeon Scrawl draws it."""
    left, top, right, bottom = left + hair, top + hair, right - hair, bottom - hair
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def node(kind, *children, **fields):
    return {"type": kind, "visible": True, "children": list(children)} | fields


def layer(*rings, polygons=(), lines=(), name="Dungeon", **fields):
    shape = {"polygons": [*([ring] for ring in rings), *polygons], "polylines": list(lines)}
    return node("TEMPLATE", node("GEOMETRY", node("HATCHING"), shape=shape), name=name, **fields)


def door(start, end, stubs=False, **fields):
    a, b = complex(*start), complex(*end)
    stub, side = (b - a) / 6 * stubs, (b - a) / abs(b - a or 1) * 1j / 9
    leaf = [a + stub + side, b - stub + side, b - stub - side, a + stub - side]
    runs = [leaf, *([[a, a + stub], [b - stub, b]] if stubs else [])]
    leaf, *lines = [[(z.real, z.imag) for z in run] for run in runs]
    shape = {"polygons": [[leaf]], "polylines": lines}
    return node("DUNGEON_ASSET", node("GEOMETRY", shape=shape), name="Door", **fields)


def stairs(left, top, right, bottom, **fields):
    """They narrow to the south."""
    rows = [(n * 0.04, top + (bottom - top) * n / 5) for n in range(6)]
    shape = {"polygons": [], "polylines": [[(left + by, y), (right - by, y)] for by, y in rows]}
    return node("DUNGEON_ASSET", node("GEOMETRY", shape=shape), name="Stairs", **fields)


def text(words, x, y):
    return node("TEXT", content=words, transform=[1, 0, 0, 1, x, y])


def asset(name, x, y, turn=(1, 0, 0, 1), data=""):
    """A square across."""
    return node("ASSET", name=name, transform=[*turn, x, y], data=data)


def page(*children, grid="square", **fields):
    return node("PAGE", *children, grid={"type": grid}, **fields)


def scaled(value, cell):
    if isinstance(value, dict):
        return {key: scaled(each, cell) for key, each in value.items()}
    return [scaled(each, cell) for each in value] if hasattr(value, "__len__") else value * cell


def document(*pages, cell=36):
    nodes, geometry, assets, keys = {}, {}, {}, (f"n{n}" for n in count())

    def keep(each, key):
        each = nodes[key] = dict(each, id=key)
        if "shape" in each:
            each["geometryId"], geometry[key] = key, scaled(each.pop("shape"), cell)
        if "data" in each:
            facts = {"dimensions": [2 * cell, 2 * cell], "scale": [0.5, 0.5]}
            each["assetId"], assets[key] = key, {"asset": facts, "data": each.pop("data")}
        if "transform" in each:
            each["transform"] = [*each["transform"][:4], *scaled(each["transform"][4:], cell)]
        if "grid" in each:
            each["grid"] = each["grid"] | {"cellDiameter": cell}
        each["children"] = [keep(child, next(keys)) for child in each["children"]]
        return key

    keep(node("DOCUMENT", *pages), "document")
    state = {"document": {"documentNodeId": "document", "nodes": nodes}}
    return {"version": 1, "state": state, "data": {"geometry": geometry, "assets": assets}}


def zipped(contents, method=ZIP_STORED, name="map"):
    data = BytesIO()
    with ZipFile(data, "w", method) as archive:
        archive.writestr(name, json.dumps(contents) if isinstance(contents, dict) else contents)
    return data.getvalue()


def old(*steps, index=0, cell=36):
    shape = {"shapeMemory": scaled(steps, cell), "currentShapeIndex": index}
    layers = [{"type": 0, "name": "Background"}, {"type": 1, "name": "Crypt", "shape": shape}]
    return {"version": 5, "layerController": {"config": {"gridCellSize": cell}, "layers": layers}}


def crypt(cell=36):
    """Two rooms that touch, a passage with stairs, and one of everything else."""
    floor = layer(
        box(-4, -3, 0, 1), box(0, -3, 4, 1), box(-3, -7, -2, -3), lines=[[(2, -3), (2, -2)]]
    )
    things = [
        door((0, -1), (0, 0), stubs=True, transform=[1, 0, 0, 1, 0, -1]),
        door((-3, -3), (-2, -3)),
        stairs(-3, -7, -2, -5),
        text("Café  of\nbones", -2.5, 0.5),
        asset("Stone Statue", 3, 0),
    ]
    return document(page(floor, node("IMAGES", *things)), cell=cell)

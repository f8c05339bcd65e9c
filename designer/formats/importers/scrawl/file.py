"""The JSON of Dungeon Scrawl's two formats, as it is written. Its geometry is in pixels."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from designer.formats.importers.common import MANY, Part, as_object
from designer.model.base import Prose

_Number = Annotated[float, Field(ge=-1e9, le=1e9)]
_CellSize = Annotated[float, Field(ge=0.001, le=1e6)]
_Table = BeforeValidator(as_object)
_Run = Annotated[list[tuple[_Number, _Number]], Field(fail_fast=True)]

Transform = tuple[_Number, _Number, _Number, _Number, _Number, _Number]
"""As in SVG: where the x axis points, where the y axis points, and the shift."""
UNMOVED: Transform = (1, 0, 0, 1, 0, 0)


class Geometry(Part):
    polygons: Annotated[list[Annotated[list[_Run], MANY]], MANY] = Field(default=[])
    """Each is its outline, and then its holes."""
    polylines: Annotated[list[_Run], MANY] = Field(default=[])


class Grid(Part):
    type: str = "square"
    celldiameter: _CellSize = 36


class Node(Part):
    type: str = ""
    name: Prose = ""
    visible: bool = True
    children: Annotated[list[str], MANY] = Field(default=[])
    transform: Transform = UNMOVED
    grid: Grid = Grid()
    geometryid: str = ""
    assetid: str = ""
    content: Prose = ""


class Document(Part):
    documentnodeid: str = "document"
    nodes: dict[str, object]
    """Each is checked when it is reached, so nothing that is hidden can spoil the map."""


class State(Part):
    document: Document


class Asset(Part):
    name: Prose = ""
    dimensions: tuple[_Number, _Number] | None = None
    scale: tuple[_Number, _Number] = (1, 1)


class StoredAsset(Part):
    asset: Asset = Asset()
    data: str = Field(default="", repr=False)
    """The picture, as a data URL."""


class Data(Part):
    geometry: Annotated[dict[str, object], _Table] = Field(default={})
    assets: Annotated[dict[str, object], _Table] = Field(default={})


class Scrawl(Part):
    state: State
    data: Data = Data()


class OldShape(Part):
    shapememory: list[object] = Field(default=[])
    """The polygons at each step of the undo list."""
    currentshapeindex: int = Field(default=0, ge=0)


class OldLayer(Part):
    type: int = 1
    """0 is the background, and 1 a drawing."""
    name: Prose = ""
    visible: bool = True
    shape: OldShape = OldShape()


class OldConfig(Part):
    gridcellsize: _CellSize = 36


class OldLayers(Part):
    config: OldConfig = OldConfig()
    layers: Annotated[list[OldLayer], MANY]


class OldScrawl(Part):
    layercontroller: OldLayers

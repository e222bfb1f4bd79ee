"""Writes tilesets and maps in the layout that Tiled uses."""

from dataclasses import dataclass, field
from xml.etree import ElementTree as xml

from paint import Canvas, sheet

VERSION = {"version": "1.10", "tiledversion": "1.10.2"}


class ObjectId(int):
    """A property value that refers to an object."""


def node(tag, *children, text=None, **attributes):
    """An XML element; children and attributes that are None are left out."""
    element = xml.Element(tag, {k: str(v) for k, v in attributes.items() if v is not None})
    element.extend(child for child in children if child is not None)
    element.text = text
    return element


def save(root, path):
    xml.indent(root, " ")
    body = xml.tostring(root, "unicode").replace(" />", "/>")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n', "utf-8")


def properties(**values):
    def entry(name, value):
        kind = {bool: "bool", int: "int", float: "float", ObjectId: "object"}.get(type(value))
        text = f"{value:g}" if kind == "float" else str(value).lower() if kind else value
        return node("property", name=name, type=kind, value=text)

    return node("properties", *(entry(*item) for item in sorted(values.items()))) if values else None


def rectangle(x, y, width, height, shape=None):
    return node("object", shape, id=0, x=x, y=y, width=width, height=height)


def ellipse(x, y, width, height):
    return rectangle(x, y, width, height, node("ellipse"))


def polygon(*points):
    outline = node("polygon", points=" ".join(f"{x},{y}" for x, y in points))
    return node("object", outline, id=0, x=0, y=0)


def image(canvas, folder, source):
    (folder / source).parent.mkdir(exist_ok=True)
    canvas.save(folder / source)
    return node("image", source=source, width=canvas.width, height=canvas.height)


@dataclass
class Tile:
    picture: Canvas
    kind: str = None
    shapes: list = ()
    values: dict = field(default_factory=dict)
    frames: list = ()
    probability: float = None


class Tileset:
    """Tiles by key: an atlas or, without columns, a collection of images named after the keys."""

    def __init__(self, name, columns=0):
        self.name, self.columns = name, columns
        self.tiles, self.ids = [], {}

    def add(self, key, picture, **details):
        self.ids[key] = len(self.tiles)
        self.tiles.append(Tile(picture, **details))

    def animate(self, key, pictures, duration, **details):
        frames = [(len(self.tiles) + i, duration) for i in range(len(pictures))]
        self.add(key, pictures[0], frames=frames, **details)
        self.tiles += [Tile(picture) for picture in pictures[1:]]

    def __len__(self):
        return len(self.tiles) + (-len(self.tiles) % self.columns if self.columns else 0)

    def _element(self, number, folder):
        tile, picture = self.tiles[number], None
        if not self.columns:
            key = max((i, key) for key, i in self.ids.items() if i <= number)[1]
            picture = image(tile.picture, folder, f"{self.name}/{key}.png")
        for i, shape in enumerate(tile.shapes):
            shape.set("id", str(i + 1))
        frames = [node("frame", tileid=i, duration=duration) for i, duration in tile.frames]
        return node(
            "tile",
            properties(**tile.values),
            picture,
            node("objectgroup", *tile.shapes, draworder="index", id=2) if tile.shapes else None,
            node("animation", *frames) if frames else None,
            id=number,
            type=tile.kind,
            probability=tile.probability,
        )

    def save(self, folder, before=(), after=()):
        pictures = [tile.picture for tile in self.tiles]
        if self.columns:
            source = image(sheet(pictures, self.columns), folder, f"{self.name}.png")
        else:
            source = node("grid", orientation="orthogonal", width=1, height=1)
        tiles = [self._element(i, folder) for i in range(len(self.tiles))]
        tiles = [tile for tile in tiles if len(tile) or len(tile.attrib) > 1]
        root = node(
            "tileset",
            *(*before, source, *tiles, *after),
            **VERSION,
            name=self.name,
            tilewidth=max(picture.width for picture in pictures),
            tileheight=max(picture.height for picture in pictures),
            tilecount=len(self),
            columns=self.columns,
        )
        save(root, folder / f"{self.name}.tsx")


class Map:
    """Layers, bottom first. Tiles are named by their keys, which are unique across the tilesets."""

    def __init__(self, width, height, tilesets, tile=(16, 16), orientation="orthogonal", **extra):
        self.size = {"width": width, "height": height}
        self.header = dict(orientation=orientation, renderorder="right-down", **self.size)
        self.header.update(tilewidth=tile[0], tileheight=tile[1], infinite=0, **extra)
        self.references, self.layers, self.gids, self.last_object = [], [], {None: 0}, 0
        first = 1
        for tileset in tilesets:
            self.references.append(node("tileset", firstgid=first, source=f"{tileset.name}.tsx"))
            self.gids.update({key: first + i for key, i in tileset.ids.items()})
            first += len(tileset)

    def layer(self, tag, name, *children, **attributes):
        self.layers.append(node(tag, *children, id=len(self.layers) + 1, name=name, **attributes))

    def tile_layer(self, name, cells, **values):
        """Adds a layer from a dictionary of (x, y) to tile key."""
        rows = [
            ",".join(str(self.gids[cells.get((x, y))]) for x in range(self.size["width"]))
            for y in range(self.size["height"])
        ]
        data = node("data", text="\n" + ",\n".join(rows) + "\n", encoding="csv")
        self.layer("layer", name, properties(**values), data, **self.size)

    def object(self, kind, x, y, *children, name=None, tile=None, size=(None, None)):
        self.last_object += 1
        place = {"gid": self.gids[tile] or None, "x": x, "y": y, "width": size[0], "height": size[1]}
        return node("object", *children, id=self.last_object, name=name, type=kind, **place)

    def point(self, kind, x, y):
        return self.object(kind, x, y, node("point"), name=kind)

    def save(self, path):
        counters = {"nextlayerid": len(self.layers) + 1, "nextobjectid": self.last_object + 1}
        save(node("map", *self.references, *self.layers, **VERSION, **self.header, **counters), path)

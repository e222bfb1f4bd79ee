"""A side-on level: over the hills and a pond to a tower with a locked door."""

import backdrop
import heroes
import numpy as np
import platformer_art as art
from paint import pick
from tiled import Map, ObjectId, Tileset, image, node, polygon, properties, rectangle

WIDTH, HEIGHT = 80, 24
# One letter a column: _ level, u and d slopes up and down, ^ a step up, ~ a bridged pond.
PROFILE = "____________uu_____d___~~~~~~~___uuu______ddd_____^____d_~~~~___________________"
LADDER = 32  # Its column.
ISLANDS = ((24, 9, 7), (45, 8, 5))  # Left, top, width.
LEDGES = ((18, 13, 3), (21, 10, 2), (31, 9, 3), (41, 11, 3), (53, 11, 3), (57, 14, 3))
COINS = (
    (11, 17), (14, 15), (15, 15), (18, 15), (25, 16), (26, 16), (27, 16), (36, 13), (39, 13), (19, 12),
    (21, 9), (42, 10), (54, 10), (58, 13), (46, 16), (49, 16), (58, 16), (59, 16), (74, 16), (76, 16),
)
RICH_COINS = ((29, 8), (48, 7), (77, 16))
# Tile, size, top-left corner and path, in pixels.
MACHINES = (
    ("lift", (48, 8), 192, 224, "0,0 0,-80 64,-80"), ("lift", (48, 8), 560, 144, "0,0 104,-16"),
    ("crusher", (32, 32), 1000, 160, "0,0 0,80"),
)
ENEMIES = ((608, 224), (752, 272))
CHECKPOINTS = ((488, 272), (968, 272))
SCENERY = {
    "house": [(1, 17)], "sign": [(6, 17)], "oak": [(14, 15), (46, 16)], "cherry": [(20, 16), (45, 7), (74, 16)],
    "maple": [(25, 8), (36, 13), (61, 16)], "pine": [(30, 16), (50, 15), (52, 15)],
    "bush": [(5, 17), (16, 15), (24, 8), (40, 13), (64, 16)],
}
SHAPES = {
    "block": rectangle(0, 0, 16, 16),
    "rise": polygon((0, 16), (16, 0), (16, 16)),
    "fall": polygon((0, 0), (16, 16), (0, 16)),
    "left eave": polygon((0, 0), (16, 0), (16, 16)),
    "right eave": polygon((0, 0), (16, 0), (0, 16)),
}


def landscape():
    """The earth's cells with their shapes, and the cells that carry a bridge."""
    cells, bridges, level = {}, [], 18
    for x, step in enumerate(PROFILE):
        level -= step in "u^"
        cells.update({(x, y): "block" for y in range(level + 3 * (step == "~"), HEIGHT)})
        if step in "ud":
            cells[x, level] = "rise" if step == "u" else "fall"
        if step == "~":
            bridges.append((x, level))
        level += step == "d"
    for left, top, width in ISLANDS:
        for y in range(width // 2):
            first, last = left + max(0, y - 1), left + width - max(1, y)
            cells.update({(x, top + y): "block" for x in range(first, last + 1)})
            if y:
                cells[first, top + y], cells[last, top + y] = "left eave", "right eave"
    return cells, bridges


def cut_earth(cells, bridges, tiles):
    """Paints the landscape whole and cuts it into tiles, each distinct one kept once."""
    y, x = np.indices((16, 16))
    masks = {"block": x >= 0, "rise": x + y >= 15, "fall": y >= x}
    masks.update({"left eave": x >= y // 2 * 2, "right eave": x + y // 2 * 2 <= 15})
    mask = np.zeros((HEIGHT * 16, WIDTH * 16), bool)
    for (x, y), shape in cells.items():
        mask[y * 16 : y * 16 + 16, x * 16 : x * 16 + 16] = masks[shape]
    submerged = np.zeros_like(mask)
    for x, y in bridges:
        submerged[y * 16 :, x * 16 : x * 16 + 16] = True
    picture, ground = art.earth(mask, submerged), {}
    for (x, y), shape in sorted(cells.items(), key=lambda cell: (cell[1], cell[0][::-1])):
        part = picture.crop(x * 16, y * 16)
        key = ground[x, y] = part.pixels.tobytes()
        if key not in tiles.ids:
            tiles.add(key, part, shapes=[SHAPES[shape]], values={"collision": "solid"} if shape == "block" else {})
    return ground


def entities(level):
    def tile(key, x, y, *children, name=None, height=16):
        return level.object(None, x * 16, y * 16 + 16, *children, name=name, tile=key, size=(16, height))

    player = level.point("Player", 88, 288)
    door = tile("door", 71, 16, name="Door", height=32)
    switch = tile("switch", 68, 16, properties(door=ObjectId(door.get("id"))), name="Switch")
    coins = [tile("coin", *at, properties(value=5 if at in RICH_COINS else 1)) for at in COINS + RICH_COINS]
    style = {"pixelsize": 8, "wrap": 1, "color": "#4d2f33", "bold": 1, "halign": "center", "valign": "center"}
    words = node("text", text="Pull the lever in the tower", **style)
    return [player, door, switch, *coins, level.object("Sign", 98, 251, words, name="Sign", size=(76, 24))]


def moving_entities(level):
    """Adds a hidden layer of paths, and returns the machines that follow them, the enemies and the checkpoints."""
    paths, objects = [], []
    for key, size, x, y, points in MACHINES:
        paths.append(level.object(None, x, y, node("polyline", points=points)))
        reference = properties(path=ObjectId(paths[-1].get("id")))
        objects.append(level.object(None, x, y + size[1], reference, tile=key, size=size))
    level.layer("objectgroup", "Paths", *paths, visible=0)
    objects += [level.object(None, x, y, tile="slime", size=(14, 10)) for x, y in ENEMIES]
    return objects + [level.object(None, x, y, tile="flag", size=(16, 32)) for x, y in CHECKPOINTS]


def write(folder):
    tiles, props = Tileset("tiles", 16), art.props()
    art.add_fixtures(tiles)
    cells, bridges = landscape()
    ground = cut_earth(cells, bridges, tiles)
    lawn = [(x, y - 1) for (x, y), shape in cells.items() if shape == "block" and (x, y - 1) not in cells]
    lawn = [(x, y) for x, y in lawn if not 66 <= x < 73 and (x, y - 2) not in bridges]
    ground.update({at: "plank" for at in bridges + [(x + i, y) for x, y, n in LEDGES for i in range(n)]})
    tower = [(x, y) for x in range(66, 73) for y in range(7 + x % 2, 15)]
    end_walls = [(x, foot - y) for x, foot in ((0, 17), (WIDTH - 1, 16)) for y in range(5)]
    ground.update({at: "bricks" for at in tower + end_walls})

    clear = [at for at in lawn if at not in COINS + RICH_COINS and at[0] != LADDER]
    decor = {at: pick([None] * 6 + ["mushrooms", "rock", "daisies"], *at, 1) for at in clear}
    decor.update({(x, y - 1): "railing" for x, y in bridges})
    decor.update({(x, y + i): "post" for x, y in bridges if x % 3 == 0 for i in range(3)})
    decor.update({(x, y): "wall" for x in range(66, 73) for y in (15, 16)})
    decor.update({at: key for key, places in SCENERY.items() for at in places})
    undersides = [(x, y) for x, y in cells if y < 12 and cells[x, y] == "block" and (x, y + 1) not in cells]
    front = {at: pick([None, "grass", "grass", "tall grass", "daisies", "poppies"], *at) for at in lawn}
    front.update({(x, y + 1): "vine" for x, y in undersides})
    front.update({at: "window" for at in ((67, 10), (69, 10), (71, 10), (68, 12), (70, 12))})
    front.update({at: "banner" for at in ((67, 12), (69, 12), (71, 12))})
    front.update({at: "vine" for at in ((66, 7), (66, 8), (67, 8), (72, 7), (71, 8), (66, 15))})

    machines = art.machines()
    for file_name, tilesets in (("level.tmx", [tiles, props]), ("machines.tmx", [tiles, props, machines])):
        level = Map(WIDTH, HEIGHT, tilesets, backgroundcolor="#6aa9cf")
        for name, picture, factor in backdrop.layers():
            source = image(picture, folder, f"{name.lower()}.png")
            level.layer("imagelayer", name, source, parallaxx=factor, repeatx=1)
        level.tile_layer("Decor", decor)
        level.tile_layer("Water", {(x, y + i): "deep" if i > 1 else "surface" for x, y in bridges for i in (1, 2)})
        level.tile_layer("Ground", ground)
        level.tile_layer("Ladders", {(LADDER, y): "ladder" for y in range(9, 17)})
        objects = entities(level)
        if machines in tilesets:
            objects += moving_entities(level)
        level.layer("objectgroup", "Entities", *objects)
        level.tile_layer("Foreground", front)
        level.save(folder / file_name)
    machines.save(folder)
    tiles.save(folder)
    props.save(folder)
    heroes.side_view().save(folder / "hero.png")

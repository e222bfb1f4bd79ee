"""One battlefield on an isometric and on a hexagonal board."""

import heroes
import numpy as np
import scenery
from paint import AMBER, CREAM, GOLD, GRASS, SOIL, STONE, WATER, Canvas, chance, grow, noise, pick, ramp, shift
from tiled import Map, Tileset, node

BOARD = """
mmmhff..ww.f
mmhff...w..f
mhh..f.ww...
hf.....w..hh
ff..h.....hm
f......w...h
...f..www...
..ff.wwww.f.
...f..ww..ff
.h.........f
hhf...f..h..
mhff.ff.hhmh
""".split()
TERRAINS = {
    ".": ("Grass", {"cost": 1.0}),
    "f": ("Forest", {"cost": 2.0, "opaque": True}),
    "h": ("Hills", {"cost": 3.0}),
    "w": ("Water", {"collision": "solid", "opaque": False}),
    "m": ("Mountains", {"collision": "solid"}),
}
HEATH = ramp("5c5a38 837f40 aba24c d0c062 ecdc8c")
HEADROOM, THICKNESS, VARIANTS = 24, 8, 3


def slab(c, top, letter, seed):
    """The cell's face above a cut of soil or water."""
    colours, level = (WATER, 1.8) if letter == "w" else (GRASS, 1.4 if letter == "f" else 2.2)
    side = (c.x < c.width / 2) * 1.0
    for depth in range(THICKNESS, 0, -1):
        if letter == "w" or depth < 3:
            c.shade(shift(top, 0, depth), colours, side)
        else:
            c.shade(shift(top, 0, depth), SOIL, 2.8 + side - depth / 6 + noise(c.x, c.y, 2, seed) * 1.5)
    c.shade(top, colours, level + noise(c.x, c.y * 2, 8, seed) * 0.9 + noise(c.x, c.y, 2, seed) * 0.35)
    marks = chance(c.x, c.y, seed) < 0.012
    if letter == "w":
        c.fill(top & (marks | shift(marks, 1, 0) | shift(marks, 2, 0)), WATER[3])
    else:
        c.fill(top & (marks | shift(marks, 2, 0) | shift(marks, 1, 1)), GRASS[1])
    rim = top & grow(~np.pad(top, 1))[1:-1, 1:-1]
    return c.shade(rim, colours, np.where(shift(top, 0, -2), 3, 1))


def peak(width, height, seed):
    c = Canvas(width, height)
    across = c.x + 0.5 - width / 2
    body = c.y > 1 + abs(across) / (width / 2 - 2) * (height - 8) + noise(c.x, 0 * c.x, 3, seed) * 4
    body &= c.y < height - 1 - abs(across) * 0.35
    lit = across < noise(c.y, 0 * c.y, 4, seed) * 6 + c.y * 0.1
    c.shade(body, STONE, 1.1 + lit * 1.4 + noise(c.x * 2, c.y, 5, seed) * 1.3)
    snow = body & (c.y < height * 0.36 + noise(c.x, 0 * c.x, 2, seed) * 7)
    return c.fill(snow, STONE[3]).fill(snow & lit, CREAM).outline(STONE[0])


def mound(width, height):
    c = Canvas(width, height)
    c.ball(width / 2, height - 2, width / 2 - 1, height - 3, HEATH, 1.6 + noise(c.x, c.y, 2) * 0.7, 2.3)
    return c.fill(c.y > height - 2 - (c.x - width / 2) ** 2 / width / 3, 0).outline(HEATH[0])


def features(letter, seed):
    """Pictures with the places of their feet, from the cell's centre, back to front."""
    if letter == "f":
        second = scenery.tree(22, 26, AMBER, 1) if seed == 1 else scenery.tree(22, 26, seed=seed)
        tall, middling, short = scenery.pine(18, 30), scenery.pine(16, 26), scenery.pine(16, 22)
        return [(tall, seed - 1, -3), (second, -11, 4), (middling, 12, 4), (short, 1, 10)]
    if letter == "h":
        return [(mound(28, 18), 5 - seed, 2), (mound(24, 14), -9, 7), (mound(20, 12), 8, 10)]
    if letter == "m":
        return [(peak(42, 42 - seed * 3, seed), 2, 10), (peak(24, 22, seed + 5), -10, 11)]
    if letter == "." and seed:
        bloom = scenery.flower(Canvas(3, 5), 0, 0, CREAM if seed == 1 else GOLD[3])
        return [(bloom, seed * 9 - 16, 0), (bloom, 8, seed * 3)]
    return []


def write_board(folder, orientation, width, height, unit, **stagger):
    tiles = Tileset(orientation, VARIANTS)
    for letter, (kind, values) in TERRAINS.items():
        for seed in range(VARIANTS):
            c = Canvas(width, HEADROOM + height + THICKNESS)
            middle = HEADROOM + height / 2
            u, v = abs(c.x + 0.5 - width / 2) / width * 2, abs(c.y + 0.5 - middle) / height * 2
            slab(c, v + u * (0.5 if stagger else 1) <= 1, letter, seed)
            for picture, x, y in features(letter, seed):
                c.paste(picture, (width - picture.width) / 2 + x, middle + y - picture.height)
            tiles.add((letter, seed), c, kind=kind, values=values)
    grid = None if stagger else node("grid", orientation=orientation, width=width, height=height)
    tiles.save(folder, before=[node("tileoffset", x=0, y=THICKNESS), grid])

    board = Map(12, 12, [tiles], (width, height), orientation, **stagger, backgroundcolor="#33243a")
    cells = {(x, y): (BOARD[y][x], pick(range(VARIANTS), x, y)) for x in range(12) for y in range(12)}
    board.tile_layer("Ground", cells)
    board.layer("objectgroup", "Units", board.point("Unit", *unit))
    board.save(folder / f"{orientation}.tmx")


def write(folder):
    # Each unit stands in the middle of cell (3, 5).
    write_board(folder, "isometric", 64, 32, (112, 176))
    write_board(folder, "hexagonal", 48, 48, (192, 204), hexsidelength=24, staggeraxis="y", staggerindex="odd")
    heroes.banner_bearer().save(folder / "unit.png")

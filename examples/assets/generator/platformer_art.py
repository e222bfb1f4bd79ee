"""Tiles and props seen from the side."""

import numpy as np
import scenery
from paint import (
    AMBER, BLOSSOM, CREAM, GOLD, GRASS, INK, LEAF, RED, SAND, SOIL, STONE, WATER, WOOD,
    Canvas, chance, grow, masonry, noise, shift,
)
from tiled import Tileset, rectangle

# Centre and radius of each stone in the soil's 32-pixel texture.
PEBBLES = (
    (5, 4, 5), (17, 7, 6), (28, 2, 4), (8, 15, 5), (27, 14, 6), (18, 20, 4), (3, 25, 5), (13, 28, 4), (25, 25, 4),
)


def earth(mask, submerged):
    """Paints a landscape's silhouette as stony soil under turf, or under sand where submerged."""
    c = Canvas(mask.shape[1], mask.shape[0])
    texture = np.full((32, 32), -0.6)
    y, x = np.indices((32, 32))
    for sx, sy, r in PEBBLES:
        u, v = ((x - sx + 16) % 32 - 16) / (r + 0.6), ((y - sy + 16) % 32 - 16) / (r - 0.6)
        texture = np.where(np.hypot(u, v) < 1, 0.25 + (u * 0.5 + v < -0.65) * 0.9, texture)
    rough = noise(c.x, c.y, 4, 1, 16)
    depth = sum(~grow(~mask, steps) * 1.0 for steps in (12, 24))
    c.shade(mask, SOIL, 3.3 - depth + texture[c.y % 32, c.x % 32])
    c.fill(mask & grow(~mask), SOIL[0])
    below = sum(np.logical_and.accumulate([shift(mask, 0, d) for d in range(1, 12)]))
    turf = 5 + np.array([0, 1, 2, 1, 0, 0, 1, 0, 1, 3, 2, 0, 0, 1, 2, 1])[c.x % 16]
    c.fill(mask & (below < turf + 2), SOIL[1])
    c.shade(mask & (below < turf), GRASS, 4.2 - below * 0.62 + rough)
    c.fill(mask & ((below == turf - 1) | ((below < turf) & (below > 1) & grow(~mask))), GRASS[0])
    return c.shade(mask & submerged & (below < turf), SAND, 2.2 - below * 0.45 + rough)


def bricks(level):
    c = Canvas()
    return masonry(c, c.everywhere, STONE, level)


def plank():
    c = Canvas()
    c.fill(c.box(0, 0, 16, 7), WOOD[0])
    for x in (0, 8):
        c.bevel(c.box(x, 0, 7, 5), WOOD, 3).fill(c.box(x + 3, 2, 1, 1), WOOD[1])
    return c.fill(c.box(0, 5, 16, 1), WOOD[1])


def railing():
    c = Canvas()
    c.fill(c.y == 7 + np.round(2 * np.sin((c.x - 1) % 16 / 16 * np.pi)), WOOD[4])
    return c.fill(shift(c.painted, 0, 1), WOOD[1]).bevel(c.box(0, 5, 3, 11), WOOD)


def post():
    c = Canvas()
    return c.bevel(c.box(6, -1, 4, 18), WOOD, 1).fill(c.box(7, 0, 2, 16), WOOD[1])


def ladder():
    c = Canvas()
    c.shade(c.box(3, 0, 10, 16) & (c.y % 8 >= 2) & (c.y % 8 < 5), WOOD, 4 - (c.y % 8 - 2) * 1.6)
    for x in (1, 12):
        c.shade(c.box(x, 0, 3, 16), WOOD, 3 - (c.x - x) * 1.4)
    return c


def water(frame, surface):
    c = Canvas()
    top = 5 + np.round(np.sin((c.x + frame * 4) / 16 * 2 * np.pi) * 1.2) if surface else -16
    c.shade(c.y >= top, WATER, np.maximum(1, 3.3 - (c.y - top) / 4 + c.checker * 0.4))
    c.fill(c.y == top, WATER[4])
    c.fill((c.y > top + 5) & (c.y % 8 == 6) & ((c.x + c.y + frame * 4) % 16 < 3), WATER[2])
    c.pixels[c.painted, 3] = 225
    return c


def tuft(seed, petals=None):
    c = Canvas()
    height = chance(c.x, 0, seed) ** 2 * 7 * np.sin(c.x / 15 * np.pi) + 0.4
    c.shade(c.y >= 16 - height, GRASS, 1 + (15 - c.y) * 0.4 + c.x % 2)
    if petals is not None:
        scenery.flower(scenery.flower(c, 2, 9, petals), 10, 11, petals)
    return c


def vine():
    c = Canvas()
    for x, length in ((3, 13), (11, 8)):
        c.fill(c.box(x, 0, 1, length), LEAF[1])
        for y in range(1, length, 3):
            c.ball(x + 0.5 + (-1) ** y * 1.5, y + 1, 1.8, 1.4, LEAF, 2.6)
    return c


def coin(radius):
    c = Canvas().ball(8, 8, radius, 5, GOLD, 2.6, 1.3)
    if radius > 3:
        c.fill(c.box(8, 6, 1, 4), GOLD[1]).fill(c.box(7, 6, 1, 4), GOLD[4])
    return c.outline(GOLD[0])


def lever(lean, colours):
    c = Canvas()
    c.fill((abs(c.x - 7.5 - lean * (13 - c.y) * 0.5) < 1) & (c.y > 4), WOOD[3])
    return c.ball(8 + lean * 4, 4.5, 2.6, 2.6, colours, 2.6).ball(8, 16, 6, 5, STONE).outline()


def door(closed):
    c = Canvas(16, 32)
    c.bevel(c.everywhere, STONE, 3)
    arch = c.oval(8, 9, 6, 7) | c.box(2, 9, 12, 23)
    c.fill(grow(arch), INK)
    if closed:
        c.shade(arch, WOOD, 2.4 - (c.x % 4 == 1) + noise(c.x * 4, c.y, 4))
        c.shade(arch & np.isin(c.y, (10, 11, 25, 26)), STONE, 1.0 + 2 * (c.x % 4 == 3))
        c.ball(11, 18.5, 1.6, 1.6, GOLD, 3)
    return c


def window():
    c = Canvas()
    arch = c.oval(8, 6, 3, 4) | c.box(5, 6, 6, 8)
    return c.shade(arch, GOLD, 1.4 + c.y / 7).fill(arch & (c.y == 8), WOOD[1]).outline().outline(STONE[4])


def banner():
    c = Canvas()
    cloth = c.box(4, 2, 8, 13) & (c.y < 11 + abs(c.x - 7.5))
    c.bevel(cloth, RED).fill(abs(c.x - 7.5) + abs(c.y - 6.5) < 2.5, GOLD[3])
    return c.fill(c.box(3, 1, 10, 1), WOOD[3]).outline()


def signboard():
    c = Canvas(80, 48)
    c.bevel(c.box(12, 20, 4, 28) | c.box(64, 20, 4, 28), WOOD, 1)
    return c.bevel(c.box(1, 11, 78, 24), WOOD, 3.3 + noise(c.x / 6, c.y, 2) * 0.7).outline(WOOD[0])


def add_fixtures(tiles):
    solid = {"shapes": [rectangle(0, 0, 16, 16)], "values": {"collision": "solid"}}
    tiles.add("bricks", bricks(2.4), **solid)
    tiles.add("plank", plank(), shapes=[rectangle(0, 0, 16, 6)], values={"collision": "platform"})
    tiles.add("ladder", ladder(), kind="Ladder")
    tiles.animate("surface", [water(i, True) for i in range(4)], 180)
    tiles.animate("deep", [water(i, False) for i in range(4)], 180)
    tiles.animate("coin", [coin(r) for r in (5, 3.8, 1.4, 3.8)], 130, kind="Coin", values={"value": 1})
    tiles.add("switch", lever(-1, RED), kind="Switch")
    tiles.add("switch on", lever(1, GRASS), kind="Switch")
    decor = {
        "wall": bricks(0.5), "railing": railing(), "post": post(), "vine": vine(), "window": window(),
        "grass": tuft(1), "tall grass": tuft(2), "daisies": tuft(3, CREAM), "poppies": tuft(4, RED[2]),
        "mushrooms": scenery.mushrooms(), "rock": scenery.rock(), "banner": banner(),
    }
    for key, picture in decor.items():
        tiles.add(key, picture)


def props():
    tiles = Tileset("props")
    tiles.add("door", door(True), kind="Door")
    tiles.add("door-open", door(False), kind="Door")
    pictures = {
        "oak": scenery.tree(64, 80), "maple": scenery.tree(48, 64, AMBER, 1),
        "cherry": scenery.tree(48, 56, BLOSSOM, 2), "pine": scenery.pine(32, 64),
        "bush": scenery.bush(32, 16, BLOSSOM), "house": scenery.house(), "sign": signboard(),
    }
    for key, picture in pictures.items():
        tiles.add(key, picture)
    return tiles


def lift():
    c = Canvas(48, 8)
    c.fill(c.everywhere, WOOD[0])
    for x in range(0, 48, 8):
        c.bevel(c.box(x, 0, 7, 5), WOOD, 3)
    return c.bevel(c.box(0, 0, 4, 8) | c.box(44, 0, 4, 8) | c.box(0, 5, 48, 2), GOLD, 2)


def crusher():
    c = Canvas(32, 32)
    c.bevel(c.box(1, 1, 30, 25), STONE, 2.4 + noise(c.x, c.y, 4) * 0.8)
    c.shade((c.y >= 26) & (abs(c.x % 8 - 3.5) < 30.5 - c.y), STONE, 4 - c.x % 8 // 4)
    c.fill(c.box(7, 10, 6, 3) | c.box(19, 10, 6, 3), RED[2])
    return c.fill(c.box(6, 9, 8, 1) | c.box(18, 9, 8, 1) | c.box(10, 19, 12, 2), INK).outline()


def slime(height):
    c = Canvas(14, 10)
    c.ball(7, 10, 6, height, BLOSSOM)
    return c.fill(c.box(4, 13 - height, 1, 2) | c.box(9, 13 - height, 1, 2), INK).outline()


def flag(top, colors):
    c = Canvas(16, 32)
    c.bevel(c.box(2, 1, 2, 31), WOOD, 3)
    return c.bevel((c.x >= 4) & (abs(c.y - top - 4) < (15 - c.x) * 0.42), colors).outline()


def machines():
    tiles = Tileset("machines")
    tiles.add("lift", lift(), kind="Machine", values={"one_way": True, "speed": 40.0})
    tiles.add("crusher", crusher(), kind="Machine", values={"one_way": False, "speed": 70.0})
    tiles.add("slime", slime(9), kind="Enemy", values={"range": 32.0})
    tiles.add("flag", flag(20, RED), kind="Checkpoint")
    tiles.add("flag-raised", flag(2, GRASS), kind="Checkpoint")
    return tiles

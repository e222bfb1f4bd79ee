"""An island seen from above, cut into nine maps."""

import itertools
import json

import heroes
import numpy as np
import scenery
from paint import (
    AMBER, BLOSSOM, CREAM, GOLD, GRASS, LEAF, SAND, WATER,
    Canvas, blend, chance, grow, noise, pick, shift,
)
from tiled import Map, Tileset, ellipse, node, polygon, rectangle

SIDE = 32
MEADOW, BEACH, SEA = 1, 2, 3
TERRAINS = (("Grass", "#76ad4e"), ("Sand", "#f0d493"), ("Water", "#3380aa"))
VARIANTS = {MEADOW: 7, BEACH: 3, SEA: 3}
HOUSES = ((45, 45), (54, 43), (38, 54))


def terrain_tile(corners, variant=0):
    """Corners run top-left, top-right, bottom-left, bottom-right. A margin lets rims cross edges."""
    c = Canvas(24, 24)
    u, v = (np.clip((axis - 3.5) / 16, 0, 1) for axis in (c.x, c.y))
    grassy, sandy, wet = (blend([k == kind for k in corners], u, v) for kind in (MEADOW, BEACH, SEA))
    wet = wet + noise(c.x, c.y, 8, 1, 16) * 0.22
    sea = wet > 0.52
    fringe = noise(c.x, c.y, 8, 7, 16) * 0.45 + noise(c.x, c.y, 4, 2, 16) * 0.3
    grass = ~sea & ((grassy - sandy) / (grassy + sandy + 1e-6) > fringe)
    speck = chance(c.x % 16, c.y % 16, variant + 20)
    c.shade(c.everywhere, SAND, 3.0 - (speck < 0.05) + (speck > 0.98) - (wet > 0.36))
    c.fill(shift(grass, 0, 1), SAND[1]).fill(grass, GRASS[2])
    blades = speck < 0.014
    c.fill(grass & (blades | shift(blades, 2, 0) | shift(blades, 1, 1)), GRASS[1])
    c.fill(grass & ((speck > 0.985) | shift(speck > 0.985, 0, 1)), GRASS[3])
    c.fill(grass & grow(~grass), GRASS[1]).fill(grass & ~shift(grass, 0, 1), GRASS[3])
    c.fill(grass & ~shift(grass, 0, -1), GRASS[0])
    c.shade(sea, WATER, 1.0 + (wet < 0.84) + (wet < 0.68)).fill(sea & grow(~sea), WATER[4])
    c.fill(~sea & shift(sea, 0, -1), SAND[1])
    c = c.crop(4, 4)
    if corners[0] == MEADOW and variant > 4:
        petals = (CREAM, BLOSSOM[3], GOLD[3])[variant - 5]
        scenery.flower(scenery.flower(c, variant - 3, 2, petals), 16 - variant, 9, petals)
    if corners[0] == SEA and variant:
        c.stamp(".ll...l m..mmm.", {"l": WATER[3], "m": WATER[2]}, variant * 2, variant * 4 - 1)
    return c


def water_shapes(corners):
    """Polygons through the middles of the edges where water meets land."""
    wet = [corners[i] == SEA for i in (0, 1, 3, 2)]
    ring = ((0, 0), (8, 0), (16, 0), (16, 8), (16, 16), (8, 16), (0, 16), (0, 8))
    if sum(wet) == 2 and wet[0] == wet[2]:
        return [polygon(ring[2 * i - 1], ring[2 * i], ring[2 * i + 1]) for i in range(4) if wet[i]]
    points = [p for i, p in enumerate(ring) if (wet[i // 2] != wet[(i // 2 + 1) % 4] if i % 2 else wet[i // 2])]
    return [polygon(*points)] if points else []


def write_terrain(folder):
    tiles = Tileset("terrain", 9)
    keys = [(corners, 0) for corners in itertools.product(VARIANTS, repeat=4)]
    keys += [((kind,) * 4, i + 1) for kind, count in VARIANTS.items() for i in range(count)]
    for corners, variant in keys:
        picture = terrain_tile(corners, variant)
        tiles.add((corners, variant), picture, shapes=water_shapes(corners), probability=0.2 if variant else None)
    colours = [
        node("wangcolor", name=name, color=colour, tile=tiles.ids[(kind,) * 4, 0], probability=1)
        for kind, (name, colour) in enumerate(TERRAINS, 1)
    ]
    members = [
        node("wangtile", tileid=i, wangid="0,{1},0,{3},0,{2},0,{0}".format(*corners))
        for i, (corners, _) in enumerate(keys)
    ]
    wang_set = node("wangset", *colours, *members, name="Terrain", type="corner", tile=-1)
    tiles.save(folder, after=[node("wangsets", wang_set)])
    return tiles


def write_props(folder):
    tiles = Tileset("props")
    trees = {
        "oak": scenery.tree(48, 56, LEAF, 0, 4), "maple": scenery.tree(48, 52, AMBER, 1, 4),
        "cherry": scenery.tree(48, 48, BLOSSOM, 2, 4), "pine": scenery.pine(32, 52, 4),
    }
    for key, c in trees.items():
        c.shadow(c.width / 2 + 1, c.height - 5, c.width / 3, 5)
        tiles.add(key, c, kind="Tree", shapes=[rectangle(c.width // 2 - 5, c.height - 10, 10, 7)])
    tiles.add("bush", scenery.bush(20, 16, BLOSSOM).shadow(11, 13, 9, 3), kind="Bush", shapes=[ellipse(3, 8, 14, 7)])
    tiles.add("rock", scenery.rock(24, 20, 3).shadow(13, 16, 11, 4), kind="Rock", shapes=[ellipse(3, 10, 19, 8)])
    tiles.add("house", scenery.house(3).shadow(34, 59, 30, 5), kind="House", shapes=[rectangle(6, 42, 52, 20)])
    tiles.save(folder)
    return tiles


def island():
    """The terrain at every cell corner of the world, indexed [y, x]."""
    y, x = np.indices((3 * SIDE + 1,) * 2)
    wobble = noise(x, y, 14, 3) * 13 + noise(x, y, 5, 4) * 4
    coast = 39 - np.hypot(x - 49, y - 48) + wobble
    pond = np.hypot(x - 60, (y - 55) * 1.3) - 6 + wobble * 0.4
    lake = np.hypot(x - 31, y - 34) - 5 + wobble * 0.6
    height = np.minimum.reduce([coast, pond, lake])
    road = abs(y - 48.5 - np.sin((x - 48) / 7) * 2 + np.maximum(0, x - 52) * 0.35) < 1.1
    lane = abs(x - 50.5 + np.sin((y - 48) / 6) * 2) < 1.1
    return np.select([height < 0, (height < 2.2 + noise(x, y, 8, 5) * 4) | road | lane], [SEA, BEACH], MEADOW)


def plant(corners):
    """Props by cell, kept off the roads, the houses and each other's feet."""
    props, taken = {at: "house" for at in HOUSES}, np.zeros(corners.shape, bool)
    for x, y in HOUSES:
        taken[y - 3 : y + 4, x - 1 : x + 5] = True
    for x, y in sorted(itertools.product(range(2, 3 * SIDE - 3), repeat=2), key=lambda at: chance(*at, 6)):
        if (corners[y : y + 2, x : x + 4] != MEADOW).any() or taken[y - 1 : y + 2, x : x + 3].any():
            continue
        if x % SIDE > SIDE - 3:  # Tiled would paint the next map over its right half.
            continue
        if chance(x, y, 7) < 0.17 + noise(x, y, 10, 9) * 1.2:
            kinds = ["pine"] * 4 + ["oak"] if noise(x, y, 16, 2) > 0.1 else ["oak"] * 4 + ["maple", "maple", "cherry"]
        elif chance(x, y, 8) < 0.07:
            kinds = ["rock", "rock", "bush", "bush", "bush", "cherry"]
        else:
            continue
        props[x, y] = pick(kinds, x, y, 10)
        taken[y, x : x + 3] = True
    return props


def ground_key(corners, x, y):
    four = tuple(corners[y : y + 2, x : x + 2].ravel().tolist())
    plain = [0] * 9 if four[0] == SEA else [0, 1, 2, 3, 4] * 6 if four[0] == MEADOW else []
    return four, pick(plain + list(range(VARIANTS[four[0]] + 1)), x, y) if len(set(four)) == 1 else 0


def write(folder):
    tilesets, corners = [write_terrain(folder), write_props(folder)], island()
    props, entries = plant(corners), []
    for row, column in itertools.product(range(3), repeat=2):
        cells = {(x, y): (column * SIDE + x, row * SIDE + y) for x in range(SIDE) for y in range(SIDE)}
        part = Map(SIDE, SIDE, tilesets)
        part.tile_layer("Ground", {cell: ground_key(corners, *at) for cell, at in cells.items()})
        part.tile_layer("Trees", {cell: props.get(at) for cell, at in cells.items()}, ysort=True)
        if row == column == 1:
            part.layer("objectgroup", "Entities", part.point("Player", 264, 264))
        name, size = f"island_{column}_{row}.tmx", SIDE * 16
        part.save(folder / name)
        entries.append({"fileName": name, "height": size, "width": size, "x": column * size, "y": row * size})
    world = {"maps": entries, "onlyShowAdjacentMaps": False, "type": "world"}
    (folder / "overworld.world").write_text(json.dumps(world, indent=4) + "\n")
    heroes.top_view().save(folder / "hero.png")

"""Plants, rocks and buildings that several examples share."""

import numpy as np
from paint import (
    CREAM, GOLD, GRASS, LEAF, PINE, RED, SAND, STONE, WATER, WOOD,
    Canvas, chance, masonry, noise, shift,
)


def foliage(c, x, y, rx, ry, colours, seed):
    """A crown of overlapping leaf clumps, the upper ones in front."""
    c.ball(x, y, rx - 2, ry - 2, colours, 0.8, 0.6)
    size = min(5.5, 1.6 + rx / 5)
    count = int(rx * ry / size**2 * 2.6) + 2
    turn = np.arange(count) * 2.4 + seed
    reach = np.sqrt((np.arange(count) + 0.5) / count)
    leaves = noise(c.x + c.y // 2, c.y, 2, seed) * 1.1
    for v, u in sorted(zip(reach * np.sin(turn), reach * np.cos(turn)), reverse=True):
        level = 2.1 - u * 0.55 - v * 1.05 + leaves
        c.ball(x + u * (rx - size + 1), y + v * (ry - size + 1), size, size * 0.9, colours, level, 1)
    return c


def trunk(c, top, radius, foot):
    across = c.x + 0.5 - c.width / 2
    flare = np.maximum(0, c.y - foot + 5) ** 2 / 7
    mask = (abs(across) < radius + flare) & (c.y >= top) & (c.y < foot)
    bark = noise(c.x * 4, c.y, 4, 2) * 1.4 - (c.y < c.height * 0.77)
    return c.shade(mask, WOOD, 1.7 - across / radius * 0.8 + bark)


def tree(width, height, colours=LEAF, seed=0, lift=0):
    """A broadleaf tree whose foot is `lift` pixels above the bottom edge."""
    c = trunk(Canvas(width, height), height // 2, width / 15, height - lift)
    crown = foliage(Canvas(width, height), width / 2, height * 0.37, width / 2 - 2, height * 0.37 - 2, colours, seed)
    return c.outline(WOOD[0]).paste(crown.outline(colours[0]), 0, 0)


def pine(width, height, lift=0):
    c = trunk(Canvas(width, height), height // 2, width / 16, height - lift)
    across, tiers = c.x + 0.5 - width / 2, height // 13 + 2
    step = (height * 0.86 - lift) / (tiers + 0.8)
    for tier in reversed(range(tiers)):
        down = (c.y - 1 - tier * step) / (step * 1.8)
        radius = (width / 2 - 1) * (tier + 1.5) / (tiers + 0.5)
        hem = 1 - (across / radius) ** 2 * 0.15 - (abs(across) % 4 > 2) / step * 0.7
        mask = (abs(across) < down * radius + 0.6) & (down < hem) & (down >= 0)
        c.fill(shift(mask, 0, 2) & c.painted, PINE[0])
        c.shade(mask, PINE, 1.4 + down - across / radius * 1.7 + noise(c.x * 2, c.y, 3, 4))
    return c.outline(PINE[0])


def bush(width, height, berries=None):
    c = foliage(Canvas(width, height), width / 2, height * 0.6, width / 2 - 2, height * 0.6 - 3, LEAF, 3)
    if berries is not None:
        c.fill(c.painted & (chance(c.x, c.y, 8) < 0.05), berries[4])
    return c.outline(LEAF[0])


def rock(width=16, height=16, lift=0):
    c = Canvas(width, height)
    level, foot = 2.2 + noise(c.x, c.y, 3, 6), height - lift
    c.ball(width * 0.44, foot - height * 0.27, width * 0.36, height * 0.38, STONE, level)
    c.ball(width * 0.72, foot - height * 0.12, width * 0.21, height * 0.22, STONE, level)
    return c.fill(c.y >= foot, 0).outline(STONE[0])


def flower(c, x, y, petals):
    colours = {"p": petals, "o": GOLD[2], "g": GRASS[0], "l": GRASS[1]}
    return c.stamp(".p. pop .p. lg. .gl", colours, x, y)


def house(lift=0):
    c = Canvas(64, 64)
    foot = 64 - lift
    c.shade(c.box(7, 32, 50, foot - 32), SAND, 3.7 + noise(c.x, c.y, 3) - 2 * (c.y < 39))
    masonry(c, c.box(7, foot - 7, 50, 7), STONE, 2, 8, 4)
    for x in (7, 23, 38, 54):
        c.bevel(c.box(x, 34, 3, foot - 40), WOOD, 1)
    c.shade(c.box(26, 42, 12, foot - 42), WOOD, 2.0 - (c.x % 3 == 1) - 2 * (c.y == 42))
    c.fill(c.box(35, 51, 1, 2), GOLD[3])
    for x in (12, 43):
        c.fill(c.box(x, 41, 9, 9), WOOD[0])
        panes = c.box(x + 1, 42, 7, 7) & (c.x != x + 4) & (c.y != 45)
        c.shade(panes, WATER, 4.4 - (c.x - x + c.y - 42) / 4)
        c.bevel(c.box(x - 1, 50, 11, 3), WOOD)
        c.fill(c.box(x, 49, 9, 1), LEAF[3]).fill(c.box(x, 48, 9, 2) & (c.x % 3 == c.y % 2), RED[3])
    roof = c.box(0, 9, 64, 27) & (abs(c.x - 31.5) < 18 + c.y * 0.36)
    masonry(c, roof, RED, 2.2, 4, 4).fill(roof & (c.y == 35), RED[0]).fill(roof & (c.y == 9), RED[4])
    masonry(c, c.box(42, 4, 7, 12), STONE, 2, 4, 4).bevel(c.box(41, 2, 9, 3), STONE, 3)
    return c.outline()


def mushrooms():
    colours = {"r": RED[2], "l": RED[3], "d": RED[1], "w": CREAM, "s": SAND[2]}
    c = Canvas().stamp(".llrr. lwrrwr rrrrrd ..ws.. ..ws.. ..ws..", colours, 2, 10)
    return c.stamp(".lr. lwrd .ws. .ws.", colours, 10, 12).outline(RED[0])

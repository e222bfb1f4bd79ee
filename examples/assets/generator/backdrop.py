"""The platformer's sky and distant land. Every picture repeats horizontally."""

import numpy as np
from paint import Canvas, chance, noise, ramp, shift

WIDTH, HEIGHT = 512, 384


def wave(x, size, seed):
    return noise(x, 0 * x, size, seed, WIDTH)


def sky():
    c = Canvas(WIDTH, HEIGHT)
    bands = ramp("6aa9cf 78b4d3 88bfd5 9bcad6 b0d4d4 c6dccf dbe2c8 ede4c0 f9e0b4 fdd5a4")
    c.shade(c.everywhere, bands, c.y / 23 - 0.6 + c.checker * 0.22)
    for left, base, puffs in ((24, 70, 7), (190, 122, 5), (300, 48, 4), (385, 104, 8), (110, 146, 3)):
        cloud = Canvas(WIDTH, HEIGHT)
        for i in sorted(range(puffs), key=lambda i: chance(i, left)):
            radius = 5 + np.sin(np.pi * (i + 0.5) / puffs) * (puffs + chance(i, base) * 7)
            colours = ramp("d5d3dc eddfd8 fbeedd fff9ea")
            level = 2.8 - (c.y - base + 14) / 10
            cloud.ball(left + i * 12, base - radius * 0.45, radius * 1.25, radius, colours, level, 1)
        c.paste(cloud.fill(c.y >= base, 0), 0, 0)
    return c


def mountains():
    c = Canvas(WIDTH, HEIGHT)
    colours = ramp("9299be a3a6c6 bab5cc d0c3cd cfd0e2 fff3e4")
    for peak, top in ((330, 150), (90, 122), (420, 132), (215, 160), (10, 175)):
        across = (c.x - peak + WIDTH // 2) % WIDTH - WIDTH // 2
        body = c.y > top + abs(across) * 0.82 + wave(c.x, 16, 1) * 9 + wave(c.x, 4, 2) * 2
        lit = across < (c.y - top) * 0.2 + wave(c.y, 8, peak) * 12
        gullies = noise(c.x - np.sign(across) * c.y * 0.7, c.y * 0.3, 8, 3, WIDTH) > 0.2
        mist = np.clip((c.y - 205) / 24 + c.checker * 0.3, 0, 3)
        c.shade(body, colours, np.maximum(lit * (2.0 - gullies), mist))
        c.shade(body & (c.y < 160 + wave(c.x, 4, 4) * 12 + wave(c.x, 16, 5) * 12), colours, 4.0 + lit)
    return c


def hills(level, colours, tree_height, seed):
    """Rolling land about `level` pixels from the top, with stands of firs along its crest."""
    c = Canvas(WIDTH, HEIGHT)
    crest = level + wave(c.x, 128, seed) * 44 + wave(c.x, 32, seed) * 9
    for x in range(0, WIDTH, tree_height // 4):
        if wave(x, 32, seed + 1) + chance(x, seed) * 0.5 > 0.22:
            across = (c.x - x + WIDTH // 2) % WIDTH - WIDTH // 2
            down = c.y - crest[0, x] + tree_height * (0.5 + chance(x, 2) * 0.6)
            c.shade(abs(across) < down * 0.24 + down % 4 * 0.4 - 0.5, colours, 1.0 * (across < 0))
            c.fill(c.y > crest, 0)
    land = c.y > crest
    meadow = noise(c.x, c.y * 4, 32, seed, WIDTH)
    c.shade(land, colours, 2.4 - (c.y - crest) / 42 + meadow * 0.9 + c.checker * 0.12)
    return c.fill(land & ~shift(land, 0, 2), colours[3])


def layers():
    """Name, picture and horizontal parallax factor, farthest first."""
    return [
        ("Sky", sky(), 0.1),
        ("Mountains", mountains(), 0.2),
        ("Hills", hills(232, ramp("7aa5a6 8ab3aa a0c3ab bdd4ae"), 16, 3), 0.4),
        ("Woods", hills(262, ramp("4f8579 5f977c 76ab7f 9ac388"), 32, 8), 0.6),
    ]

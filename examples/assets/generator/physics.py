"""A closed arena of blocks, slopes and bumpers, with a gate across the middle."""

from paint import CREAM, GOLD, INK, RED, SAND, WATER, Canvas, grow, masonry, ramp
from tiled import Map, Tileset, ellipse, polygon, rectangle

# The left half, which the right half mirrors. # is a block, = the gate, o and O bumpers;
# q, p, b and d are slopes that fill the top-right, top-left, bottom-left and bottom-right.
HALF = """
####################
###p................
##p.................
#p..................
#b........o......o..
##b.................
###b..........O.....
####b...............
#####b...o.........d
######b............q
#######b......o.....
########b...........
#########b..........
##########b.........
###########b........
############========
##p.................
#p..................
#.......o...........
#............O......
#b..................
##b................d
###b..............d#
####################
""".split()
MIRROR = str.maketrans("qpbd", "pqdb")
SLOPES = {
    "q": ((0, 0), (16, 0), (16, 16)),
    "p": ((0, 0), (16, 0), (0, 16)),
    "b": ((0, 0), (16, 16), (0, 16)),
    "d": ((16, 0), (16, 16), (0, 16)),
}
DUSK = ramp("2f2842 38304d 423857 4c4060")


def block(letter):
    c = Canvas()
    masks = {"q": c.x >= c.y, "p": c.x + c.y <= 15, "b": c.x <= c.y, "d": c.x + c.y >= 15}
    mask = masks.get(letter, c.everywhere)
    masonry(c, mask, SAND, 1.4)
    return c.fill(mask & grow(~mask, 2), SAND[4 if letter in "bd" else 0])


def gate():
    c = Canvas()
    c.bevel(c.everywhere, RED, 2).bevel(c.box(3, 3, 10, 10), RED, 1)
    return c.shade(abs(c.x - 7.5) + abs(c.y - 7.5) < 4.5, GOLD, 5 - (c.x + c.y) / 6)


def bumper(size, colours):
    c, r = Canvas(size, size), size / 2
    c.ball(r, r, r - 1, r - 1, GOLD, 2.3).outline().fill(c.oval(r, r, r * 0.72, r * 0.72), INK)
    c.ball(r, r, r * 0.72 - 1, r * 0.72 - 1, colours)
    return c.fill(c.oval(r * 0.8, r * 0.72, r / 7, r / 7), CREAM)


def write(folder):
    solid = {"collision": "solid"}
    tiles, bumpers = Tileset("tiles", 4), Tileset("bumpers")
    for letter, points in SLOPES.items():
        tiles.add(letter, block(letter), shapes=[polygon(*points)])
    for letter, picture in (("#", block("#")), ("=", gate())):
        tiles.add(letter, picture, shapes=[rectangle(0, 0, 16, 16)], values=solid)
    wall = Canvas(32, 32)
    masonry(wall, wall.everywhere, DUSK, 1.2)
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        tiles.add((x, y), wall.crop(x * 16, y * 16))
    for key, size, colours in (("small", 16, WATER), ("large", 32, RED)):
        bumpers.add(key, bumper(size, colours), kind="Bumper", shapes=[ellipse(0, 0, size, size)])

    walls = {}
    for y, half in enumerate(HALF):
        for x, letter in enumerate(half + half[::-1].translate(MIRROR)):
            # A large bumper reaches right from its cell, so its mirror image starts a cell sooner.
            column = x - (letter == "O" and x >= len(half))
            if letter != ".":
                walls[column, y] = {"o": "small", "O": "large"}.get(letter, letter)
    arena = Map(40, 24, [tiles, bumpers])
    arena.tile_layer("Backdrop", {(x, y): (x % 2, y % 2) for x in range(40) for y in range(24)})
    arena.tile_layer("Walls", walls)
    spawns = [arena.point("Spawn", x, 40) for x in (104, 190, 274, 366, 450, 536)]
    arena.layer("objectgroup", "Entities", arena.object("Gate", 192, 240, name="Gate", size=(256, 16)), *spawns)
    arena.save(folder / "arena.tmx")
    tiles.save(folder)
    bumpers.save(folder)
    ball = Canvas(12, 12).ball(6, 6, 5, 5, SAND, 3.6)
    ball.shade(ball.painted & (abs(ball.y - 5.5) < 2), RED, 3.4 - ball.x / 5).outline().save(folder / "ball.png")

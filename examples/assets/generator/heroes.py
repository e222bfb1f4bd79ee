"""The red-capped hero, from the side and from above."""

from paint import CREAM, GOLD, INK, RED, WATER, WOOD, Canvas, ramp, sheet

SKIN = ramp("e09a72 fbcf9f")
COLOURS = {
    "d": RED[1], "r": RED[2], "l": RED[3], "w": CREAM, "k": INK, "h": WOOD[1], "o": WOOD[2],
    "s": SKIN[1], "t": SKIN[0], "b": WATER[1], "n": WATER[0], "c": WATER[2], "y": GOLD[2],
}
HEADS = {
    "side": "w..lllr... wrllrrrr.. .drrrrrrrr .hhhssss.. .hhssksks. .htssksks. ..ttssss..",
    "front": "...lllr.w. ..llrrrrw. .drrrrrrd. .hhssshhh. .hskssksh. .tsksskst. ..tsssst..",
    "back": ".w.lllr... .wllrrrr.. .drrrrrrd. .hoohohhh. .hhohhhhh. .thhhhhht. ..thhhht..",
}
BODIES = {
    "rest": "..yyyyyy.. .ccbbbbbn. .sbbbbbns. ..hhyyhh..",
    "swing": ".yyyyyyy.. ycbbbbbbs. s.bbbbbn.. ..hhhyhh..",
    "raise": "syyyyyyy.s .cbbbbbbc. ..bbbbbn.. ..hhhyhh..",
    "reach left": "scyyyyyy.. ..cbbbbbn. ..bbbbbns. ..hhhhhh..",
    "reach right": "..yyyyyyns .ccbbbbb.. .sbbbbbn.. ..hhhhhh..",
}
LEGS = {
    "stand": "..nn..nn.. ..oo..oo..",
    "stride": ".onn..nn.. .o.....oo.",
    "pass": "...nnn.... ...ooo....",
    "push": "..nn..nno. .oo.....o.",
    "left": "..nn..oo.. ..oo......",
    "right": "..oo..nn.. ......oo..",
}


def pose(head, body, legs, bob=0):
    c = Canvas().stamp(LEGS[legs], COLOURS, 3, 13).stamp(BODIES[body], COLOURS, 3, 9)
    return c.stamp(HEADS[head], COLOURS, 3, 2 + bob).outline()


def side_view():
    """Rows of four frames, facing right: idle, run, jump (two rising, two falling), climb."""
    idle = [pose("side", "rest", "stand", bob) for bob in (0, 0, 1, 1)]
    run = [
        pose("side", "swing", "stride"), pose("side", "rest", "pass", 1),
        pose("side", "swing", "push"), pose("side", "rest", "pass", 1),
    ]
    jump = [pose("side", "raise", legs) for legs in ("left", "push", "stride", "stand")]
    climb = [pose("back", f"reach {side}", legs) for side in ("left", "right") for legs in (side, "stand")]
    return sheet(idle + run + jump + climb, 4)


def top_view():
    """Rows of four walking frames, the first standing: down, up, right, left."""
    steps = ("stand", "left", "stand", "right")
    frames = [pose(head, "rest", legs, i % 2) for head in ("front", "back") for i, legs in enumerate(steps)]
    for direction in (1, -1):
        for i, legs in enumerate(("stand", "stride", "pass", "push")):
            frames.append(pose("side", "swing" if i % 2 else "rest", legs, i % 2))
            frames[-1].pixels = frames[-1].pixels[:, ::direction].copy()
    return sheet(frames, 4)


def banner_bearer():
    c = Canvas(24, 32)
    c.fill(c.box(17, 3, 1, 26), WOOD[3]).fill(c.box(17, 2, 1, 2), GOLD[3])
    c.stamp("llrrr lyyrr rryd. rrrdd rd..d", COLOURS, 18, 4).outline()
    return c.paste(pose("front", "rest", "stand"), 4, 14).shadow(12, 29, 8, 3)

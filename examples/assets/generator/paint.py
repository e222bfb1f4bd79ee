"""The palette, noise and a small pixel canvas. Light comes from the upper left."""

import numpy as np
from PIL import Image


def ramp(text):
    """RGBA colours from hex words, darkest first."""
    return np.array([list(bytes.fromhex(word.ljust(8, "f"))) for word in text.split()], np.uint8)


INK, CREAM, SHADOW = ramp("33243a fff6dc 26203f48")
LEAF = ramp("23443f 2e6446 4a8845 7aae4a b7d462")
PINE = ramp("1f3a40 255250 336f55 55905a 8ab767")
AMBER = ramp("6e3038 a8473a d8713c f0a048 fbd472")
BLOSSOM = ramp("7a3f5e b05a74 de858c f4b2a6 ffdfcb")
GRASS = ramp("3b6d47 59944a 76ad4e 92c158 c3dc72")
SOIL = ramp("3f2a36 543339 6e423c 8d5941 ad764c cf9c62")
WOOD = ramp("4d2f33 7a4a38 a66b42 cc9556 e9c07c")
STONE = ramp("45405a 66607a 8d8596 b5aab0 e0d5c8")
SAND = ramp("a8784f cfa064 e6c17f f0d493 fbeec0")
WATER = ramp("2b6391 3380aa 45a0bc 76c8cf d8f4ea")
GOLD = ramp("8a4a2b cf7f2c f2b134 ffdd63 fff6c8")
RED = ramp("5e2639 943440 c94f45 ea7c58 f9b387")


def chance(x, y, seed=0):
    """A hash of whole coordinates into [0, 1), so output never depends on a random generator."""
    h = (np.int64(x) * 374761393 + np.int64(y) * 668265263 + seed * 144665461) & 0x7FFFFFFF
    for _ in range(2):
        h = ((h ^ (h >> 13)) * 1274126177) & 0x7FFFFFFF
    return (h ^ (h >> 16)) % 65536 / 65536


def pick(options, x, y, seed=0):
    return options[int(chance(x, y, seed) * len(options))]


def blend(corners, u, v):
    """Interpolates top-left, top-right, bottom-left and bottom-right values."""
    a, b, c, d = corners
    return (a * (1 - u) + b * u) * (1 - v) + (c * (1 - u) + d * u) * v


def noise(x, y, size, seed=0, period=4096):
    """Smooth noise in [-0.5, 0.5) with features `size` wide, repeating every `period`."""
    (i, u), (j, v), n = np.divmod(x / size, 1), np.divmod(y / size, 1), period // size
    corners = [chance((i + a) % n, (j + b) % n, seed) for b in (0, 1) for a in (0, 1)]
    return blend(corners, u * u * (3 - 2 * u), v * v * (3 - 2 * v)) - 0.5


def shift(mask, dx, dy, mode="edge"):
    """The mask moved right and down."""
    pad, (h, w) = max(abs(dx), abs(dy)), mask.shape
    return np.pad(mask, pad, mode)[pad - dy : pad - dy + h, pad - dx : pad - dx + w]


def grow(mask, steps=1):
    for _ in range(steps):
        mask = mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)
    return mask


class Canvas:
    """RGBA pixels, painted through boolean masks. Drawing methods return the canvas."""

    def __init__(self, width=16, height=16):
        self.width, self.height = width, height
        self.pixels = np.zeros((height, width, 4), np.uint8)
        self.y, self.x = np.indices((height, width))
        self.everywhere = np.ones((height, width), bool)
        self.checker = (self.x + self.y) % 2 - 0.5

    @property
    def painted(self):
        return self.pixels[..., 3] > 0

    def box(self, x, y, width, height):
        return (self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height)

    def oval(self, x, y, rx, ry):
        return np.hypot((self.x + 0.5 - x) / rx, (self.y + 0.5 - y) / ry) <= 1

    def fill(self, mask, colour):
        self.pixels[mask] = colour
        return self

    def shade(self, mask, colours, level):
        """Paints each pixel with the step of the ramp nearest to its `level`."""
        steps = np.clip(np.floor(level + np.zeros(mask.shape) + 0.5), 0, len(colours) - 1)
        return self.fill(mask, colours[steps.astype(int)[mask]])

    def ball(self, x, y, rx, ry, colours, level=2, relief=1.5):
        light = (x - self.x - 0.5) / rx * 0.55 + (y - self.y - 0.5) / ry * 0.85
        return self.shade(self.oval(x, y, rx, ry), colours, level + light * relief)

    def bevel(self, mask, colours, level=2):
        def rim(d):
            return ~(shift(mask, d, 0, "constant") & shift(mask, 0, d, "constant"))

        return self.shade(mask, colours, level + 1.0 * rim(1) - rim(-1))

    def outline(self, colour=INK):
        return self.fill(grow(self.painted) & ~self.painted, colour)

    def shadow(self, x, y, rx, ry):
        return self.fill(self.oval(x, y, rx, ry) & ~self.painted, SHADOW)

    def stamp(self, rows, colours, left=0, top=0):
        """Paints space-separated rows of letters; a dot leaves its pixel alone."""
        for y, row in enumerate(rows.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.pixels[top + y, left + x] = colours[letter]
        return self

    def paste(self, other, x, y):
        image = Image.fromarray(self.pixels)
        image.alpha_composite(Image.fromarray(other.pixels), (int(x), int(y)))
        self.pixels = np.array(image)
        return self

    def crop(self, x, y, width=16, height=16):
        part = Canvas(width, height)
        part.pixels = self.pixels[y : y + height, x : x + width].copy()
        return part

    def save(self, path):
        Image.fromarray(self.pixels).save(path, optimize=True)


def sheet(frames, columns):
    width, height = frames[0].width, frames[0].height
    result = Canvas(width * columns, height * -(-len(frames) // columns))
    for i, frame in enumerate(frames):
        result.paste(frame, i % columns * width, i // columns * height)
    return result


def masonry(canvas, mask, colours, level, width=16, height=8):
    """Paints courses of bevelled bricks that repeat every 32 pixels."""
    row, v = np.divmod(canvas.y % 32, height)
    column, u = np.divmod((canvas.x + row % 2 * width // 2) % 32, width)
    face = level + (chance(column, row, 3) - 0.5) * 0.7 + noise(canvas.x, canvas.y, 2, 5, 32) * 0.8
    mortar = (v == height - 1) | (u == width - 1)
    return canvas.shade(mask, colours, np.where(mortar, level - 1, face + 0.8 * (v == 0)))

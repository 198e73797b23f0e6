"""The demo scenes' textures, each a function of a texel's place."""

import math
import random
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

Color = Sequence[float]  # Red, green, blue and perhaps alpha, each 0 to 255.
CLEAR: Color = (0, 0, 0, 0)


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    paint: Callable[[int, int], Color]

    def png(self) -> bytes:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        rows = b"".join(b"\0" + bytes(min(max(round(level), 0), 255) for x in range(self.width)
                                      for level in (*self.paint(x, y), 255)[:4]) for y in range(self.height))
        return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">II5B", self.width, self.height, 8, 6, 0, 0, 0))
                + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def picture(width: int, height: int) -> Callable[[Callable[[int, int], Color]], Picture]:
    return lambda paint: Picture(width, height, paint)


@cache
def chance(x: int, y: int, seed: int = 0) -> float:
    return random.Random(x * 7919 + y * 104729 + seed * 1299709).random()


def clouds(x: float, y: float, cell: int, seed: int = 0) -> float:
    """Smooth noise of about 0 to 1, which repeats every 64 texels."""
    total, weight = 0.5, 0.7
    while cell >= 2:
        (column, across), (row, down) = divmod(x / cell, 1), divmod(y / cell, 1)
        for i, j in ((0, 0), (1, 0), (0, 1), (1, 1)):
            corner = chance(int(column + i) % (64 // cell), int(row + j) % (64 // cell), seed + cell)
            total += weight * (corner - 0.5) * (across if i else 1 - across) * (down if j else 1 - down)
        cell, weight = cell // 2, weight * 0.6
    return total


def shaded(color: Color, light: float) -> Color:
    return [level * light for level in color[:3]]


def mixed(a: Color, b: Color, amount: float) -> Color:
    return [p + (q - p) * min(max(amount, 0), 1) for p, q in zip(a, b)]


def masonry(x: int, y: int, size: tuple[int, int], color: Color, mortar: Color, stagger: bool = True) -> Color:
    row, down = divmod(y, size[1])
    column, across = divmod((x + (row % 2 * size[0] // 2 if stagger else 0)) % 64, size[0])
    grime = 0.55 + 0.8 * clouds(x, y, 16)
    if down == 0 or across == 0:
        return shaded(mortar, grime)
    bevel = 1.2 if down == 1 else 0.8 if down == size[1] - 1 or across == size[0] - 1 else 1
    return shaded(color, grime * bevel * (0.75 + 0.35 * chance(column, row, 1) + 0.15 * chance(x, y)))


LETTERS = {"D": "110101101101110", "I": "111010010010111", "N": "101111111111101", "E": "111100110100111",
           "R": "110101110101101"}


def lettered(text: str, x: int, y: int) -> bool:
    """Letters are three by five, with a gap."""
    place, column = divmod(x, 4)
    return 0 <= place < len(text) and column < 3 and 0 <= y < 5 and LETTERS[text[place]][y * 3 + column] == "1"


@picture(64, 64)
def asphalt(x: int, y: int) -> Color:
    crack = abs(clouds(x, y, 32, 5) - 0.5) < 0.008
    return shaded((92, 92, 98), (0.6 if crack else 1) * (0.6 + 0.6 * clouds(x, y, 16, 2) + 0.25 * chance(x, y)))


@picture(64, 64)
def paving(x: int, y: int) -> Color:
    return masonry(x, y, (32, 32), (150, 146, 136), (70, 70, 66), stagger=False)


def house_front(wall: Callable[[int, int], Color], lamp: Color) -> Picture:
    def paint(x: int, y: int) -> Color:
        if 18 <= x < 46 and 46 <= y < 49:
            return shaded((190, 184, 170), 1.1 - 0.2 * (y - 46))
        if not (20 <= x < 44 and 12 <= y < 46):
            return shaded(wall(x, y), 0.75 if 20 <= x < 44 and y >= 49 and chance(x, 0, 3) > 0.5 else 1)
        if x in (20, 31, 32, 43) or y in (12, 28, 45):
            return shaded((170, 165, 150), 0.7 + 0.3 * chance(x, y))
        return shaded(lamp, 0.6 + 0.5 * clouds(x, y, 8) + (0.5 if (x + y) % 23 < 4 else 0))

    return Picture(64, 64, paint)


@picture(64, 64)
def brick(x: int, y: int) -> Color:
    return masonry(x, y, (8, 4), (150, 82, 62), (96, 84, 76))


@picture(64, 64)
def boards(x: int, y: int) -> Color:
    return shaded((128, 146, 132), (0.55 if y % 5 == 0 else 1) * (0.6 + 0.7 * clouds(x / 4, y, 8, 4)))


@picture(64, 64)
def shop_front(x: int, y: int) -> Color:
    if x % 32 < 3 or y < 6 or y > 46:
        return shaded((70, 98, 92), (0.6 if y in (5, 47, 60) else 1) * (0.7 + 0.6 * clouds(x, y, 8)))
    blind = y < 20 and y % 3 != 0
    return shaded((236, 196, 120) if blind else (168, 120, 60), 0.45 + 0.8 * clouds(x, y, 16, 7))


@picture(64, 16)
def diner_sign(x: int, y: int) -> Color:
    if lettered("DINER", (x - 3) // 3, (y - 3) // 2):
        return 255, 120, 110
    return (220, 200, 150) if min(x, y, 63 - x, 15 - y) == 0 else shaded((60, 20, 24), 0.7 + 0.6 * chance(x, y))


@picture(32, 32)
def chain_link(x: int, y: int) -> Color:
    return shaded((130, 118, 104), 0.6 + 0.6 * chance(x, y)) if (x + y) % 8 == 0 or (x - y) % 8 == 0 else CLEAR


@picture(64, 64)
def timber(x: int, y: int) -> Color:
    return shaded((98, 76, 56), 0.5 + 0.6 * chance(x // 2, 0, 6) + 0.3 * clouds(x, y, 8))


@picture(32, 32)
def cloth(x: int, y: int) -> Color:
    return shaded((255, 255, 255), 0.6 + 0.35 * clouds(4 * x, y, 16, 8) + 0.05 * chance(x, y))


@picture(32, 32)
def head(x: int, y: int) -> Color:
    """Wraps round from the middle of the face."""
    round_from_nose = min(x, 31 - x)
    if y < 9 + 2 * chance(x, 0) or (round_from_nose > 6 and y < 25):
        return shaded((84, 56, 38), 0.6 + 0.7 * chance(x, y // 6))
    return (50, 36, 34) if y in (14, 15) and round_from_nose in (2, 3) else (214, 166, 134)


@picture(64, 64)
def tomb_wall(x: int, y: int) -> Color:
    moss = 4 * (clouds(x, y, 32, 9) - 0.58)
    return mixed(masonry(x, y, (32, 16), (150, 142, 132), (52, 48, 48)), shaded((74, 104, 58), 0.6 + chance(x, y) / 2),
                 min(moss, 0.6))


@picture(64, 64)
def flagstones(x: int, y: int) -> Color:
    return masonry(x, y, (32, 32), (140, 132, 128), (40, 38, 42))


@picture(64, 64)
def fluted_stone(x: int, y: int) -> Color:
    return shaded((168, 158, 144), (0.6 if y == 0 else 0.85 + 0.15 * math.sin(x * math.tau / 8))
                  * (0.55 + 0.8 * clouds(x, y, 16, 3)))


@picture(64, 64)
def carved_stone(x: int, y: int) -> Color:
    ring = math.hypot(x % 32 - 15.5, y % 32 - 15.5)
    cut = 10 < ring < 12 or (ring < 10 and min(abs(x % 32 - 15.5), abs(y % 32 - 15.5)) < 1.5) or y % 32 == 0
    return shaded((186, 180, 168), (0.5 if cut else 1) * (0.6 + 0.7 * clouds(x, y, 8, 11)))


@picture(64, 64)
def water(x: int, y: int) -> Color:
    ripple = 1 - min(abs(clouds(x, y, 16, 12) - 0.5) * 14, 1)
    return mixed((24, 92, 118), (150, 220, 224), ripple * ripple)


@picture(64, 128)
def stained_glass(x: int, y: int) -> Color:
    across = x - 31.5
    if y < 56 and math.hypot(abs(across) + 32, y - 56) > 63:
        return CLEAR
    radius, angle = math.hypot(across, y - 48), math.atan2(y - 48, across) / math.tau * 12
    if radius < 25:
        lead = min(abs(radius - 24), abs(radius - 8), abs(radius - 17)) < 0.8 or (radius > 8 and angle % 1 < 2 / radius)
        petal = (230, 50, 60) if (int(angle // 1) + (radius > 17)) % 2 else (250, 170, 60)
        pane = (255, 220, 90) if radius < 8 else petal
    else:
        lead = (x + y) % 16 == 0 or (x - y) % 16 == 15 or abs(across) > 29
        pane = ((50, 100, 240), (70, 170, 250), (60, 200, 170))[int(chance((x + y) // 16, (x - y + 1) // 16) * 3)]
    return (10, 10, 16) if lead else shaded(pane, 0.7 + 0.5 * clouds(x, y, 8))


@picture(128, 96)
def flames(x: int, y: int) -> Color:
    """Eight frames, four to a row."""
    frame, across, up = x // 32 + y // 48 * 4, (x % 32 - 15.5) / 16, 1 - y % 48 / 47
    swirl = clouds(2 * (x % 32), y % 48 + 8 * frame, 16, 13) - 0.5
    width = 0.8 * math.sin(min(up * 4, 1) * math.pi / 2) * (1 - up) + 0.02
    heat = (1 - abs(across + 1.1 * swirl * up) / width) * (1.15 - up) + swirl * up * 0.8
    return CLEAR if heat < 0.06 else (140 + 400 * heat, 340 * heat, 420 * heat - 230)


@picture(32, 32)
def halo(x: int, y: int) -> Color:
    glow = max(1 - math.hypot(x - 15.5, y - 15.5) / 16, 0) ** 2
    return shaded((255, 200, 130), glow) if glow > 0.02 else CLEAR


@picture(256, 128)
def dusk(x: int, y: int) -> Color:
    sky = mixed((40, 50, 120), (250, 170, 110), (y / 64) ** 3)
    return mixed(sky, (240, 130, 140), 5 * (clouds(x, 4 * y, 16, 14) - 0.52))

#!/usr/bin/env python3
"""Builds the demo scenes into a folder: make_demos.py FOLDER"""

import math
import shutil
import sys
from pathlib import Path

import painting
from modelling import Material, Mesh, Model, Vec

IRON = Material("iron", color=(0.22, 0.23, 0.25))
BLOCK = 12  # The street repeats after this many metres, so that walking down it can loop.


def add_car(mesh: Mesh, x: float, z: float) -> None:
    paint = Material("car", painting.cloth, (0.35, 0.55, 0.66))
    mesh.box(paint, (x, 0.25, z), (1.7, 0.55, 4.2), (0.95, 0.97), foot_shade=0.5)
    mesh.box(Material("windscreen", color=(0.12, 0.15, 0.18)), (x, 0.8, z + 0.2), (1.55, 0.5, 2.4), (0.82, 0.62))
    mesh.box(paint, (x, 1.3, z + 0.2), (1.3, 0.05, 1.52))
    mesh.box(Material("bumper", color=(0.7, 0.7, 0.72)), (x, 0.25, z), (1.76, 0.12, 4.4))
    for side in (-1, 1):
        mesh.box(Material("tail lamp", color=(0.8, 0.1, 0.1), unlit=True), (x + 0.6 * side, 0.55, z + 2.07),
                 (0.3, 0.12, 0.05))
        for end in (-1.3, 1.3):
            rim = [(x + 0.89 * side, 0.32 + 0.32 * math.cos(i * math.tau / 8),
                    z + end + 0.32 * side * math.sin(i * math.tau / 8)) for i in range(8)]
            tyre = Material("tyre", color=(0.08, 0.08, 0.09), two_sided=True)
            inner = [(at[0] - 0.25 * side, at[1], at[2]) for at in rim]
            mesh.face(tyre, rim)
            for i in range(8):
                mesh.face(tyre, [rim[i], rim[i - 1], inner[i - 1], inner[i]])


def street() -> Model:
    paving, brick = Material("paving", painting.paving), Material("brick", painting.brick)
    upper = Material("windows", painting.house_front(painting.brick.paint, (50, 62, 72)), tile=3)
    house = Material("house", painting.house_front(painting.boards.paint, (44, 52, 58)), tile=3)
    shop = Material("shop", painting.shop_front, tile=3, unlit=True)
    sign = Material("sign", painting.diner_sign, tile=0, unlit=True)
    fence = Material("fence", painting.chain_link, tile=1, alpha="MASK", two_sided=True)
    wood, line = Material("timber", painting.timber), Material("road line", color=(0.72, 0.62, 0.25))
    mesh = Mesh()
    for block in range(-1, 4):
        mesh.shift = (0, 0, -BLOCK * block)
        mesh.sheet(Material("asphalt", painting.asphalt, tile=3), (-3, 0, 0), (6, 0, 0), (0, 0, -BLOCK))
        for dash in range(0, BLOCK, 3):
            mesh.sheet(line, (-0.07, 0, -dash), (0.14, 0, 0), (0, 0, -1.7))
        for side in (-1, 1):
            mesh.box(paving, (side * 8, 0, -BLOCK / 2), (10, 0.15, BLOCK), foot_shade=0.6)

        mesh.box(brick, (-8.1, 0.15, -4.5), (6, 2.85, 9), foot_shade=0.6)
        mesh.box(upper, (-8.1, 3, -4.5), (6, 6, 9))
        mesh.sheet(shop, (-5.1, 0.15, -0.75), (0, 0, -7.5), (0, 2.6, 0))
        mesh.box(Material("awning", painting.cloth, (0.62, 0.16, 0.16)), (-5.1, 2.6, -4.5), (2, 0.5, 8), (0.05, 1))
        mesh.sheet(sign, (-5.1, 3.3, -6), (2.2, 0, 0), (0, 0.65, 0))
        mesh.box(house, (8.1, 0.15, -9), (6, 5.85, 6), foot_shade=0.6)
        mesh.box(IRON, (8.1, 6, -9), (6.8, 1.8, 6.6), (0.05, 1))
        mesh.sheet(fence, (5, 0.15, -6), (0, 0, 6), (0, 2, 0))
        for post in (0, -2, -4):
            mesh.box(IRON, (5, 0.15, post), (0.08, 2.15, 0.08))

        mesh.lathe(wood, (3.7, 0.15, -3), [(0.15, 0), (0.11, 6.4)], 6)
        mesh.box(wood, (3.7, 5.6, -3), (1.8, 0.12, 0.12))
        for wire in (2.9, 4.5):
            for part in range(4):
                start, end = (5.7 - 0.7 * math.sin(math.pi * at / 4) for at in (part, part + 1))
                mesh.sheet(Material("wire", color=(0.1, 0.1, 0.1), two_sided=True), (wire, start, -3 - 3 * part),
                           (0, end - start, -3), (0.04, 0.04, 0))
        mesh.lathe(IRON, (-3.5, 0.15, -10), [(0.13, 0), (0.07, 0.9), (0.05, 4.2)], 6)
        mesh.box(IRON, (-2.9, 4.3, -10), (1.3, 0.08, 0.14))
        mesh.box(Material("lamp", color=(1, 0.92, 0.7), unlit=True), (-2.45, 4.16, -10), (0.4, 0.14, 0.25))
        mesh.lathe(Material("hydrant", color=(0.7, 0.2, 0.14)), (-3.5, 0.15, -2),
                   [(0.17, 0), (0.12, 0.08), (0.12, 0.5), (0.17, 0.53), (0.1, 0.68), (0, 0.75)], 6)
        add_car(mesh, 2, -7.5)
    model = Model()
    model.node("street", mesh)
    return model


def walker() -> Model:
    coat = Material("coat", painting.cloth, (0.66, 0.42, 0.24), tile=0)
    jeans = Material("jeans", painting.cloth, (0.27, 0.34, 0.5), tile=0)
    model = Model()

    def limb(name: str, material: Material, joint: Vec, parent: int, length: float, girth: float,
             end: tuple[Material, Vec] | None = None) -> int:
        mesh = Mesh()
        mesh.lathe(material, (0, -length, 0), [(0, -0.02), (girth * 0.75, 0), (girth, length), (0, length + 0.05)], 6)
        if end:
            mesh.box(end[0], (0, -length - end[1][1], end[1][2] / 5), end[1], (0.9, 0.7))
        return model.node(name, mesh, joint, parent)

    def swing(middle: float, reach: float, phase: float) -> list[tuple[float, ...]]:
        angles = [middle + reach * math.sin(math.tau * (i / 12 + phase)) for i in range(13)]
        return [(math.sin(angle / 2), 0, 0, math.cos(angle / 2)) for angle in angles]

    trunk = Mesh()
    trunk.lathe(coat, (0, 0, 0), [(0, -0.1), (0.2, -0.12), (0.165, 0.18), (0.205, 0.48), (0.09, 0.6), (0, 0.6)])
    trunk.lathe(Material("head", painting.head, tile=0), (0, 0.58, 0.01),
                [(0.05, 0), (0.09, 0.05), (0.115, 0.14), (0.1, 0.24), (0, 0.28)])
    body = model.node("body", trunk, (0, 0.94, 0))
    tracks = [(body, "translation", [(0, 0.93 + 0.025 * math.cos(math.tau * i / 6), 0) for i in range(13)])]
    shoe, hand = Material("shoe", color=(0.16, 0.12, 0.1)), Material("hand", color=(0.84, 0.65, 0.52))
    rotations = []
    for side, phase in ((-1, 0), (1, 0.5)):
        thigh = limb("thigh", jeans, (0.09 * side, -0.04, 0), body, 0.42, 0.09)
        shin = limb("shin", jeans, (0, -0.42, 0), thigh, 0.4, 0.07, (shoe, (0.11, 0.08, 0.27)))
        arm = limb("arm", coat, (0.24 * side, 0.47, 0), body, 0.3, 0.07)
        forearm = limb("forearm", coat, (0, -0.3, 0), arm, 0.26, 0.055, (hand, (0.06, 0.11, 0.08)))
        swings = ((thigh, -0.12, 0.52, 0), (shin, 0.45, 0.42, 0.2), (arm, 0.05, -0.45, 0), (forearm, -0.4, -0.25, 0))
        rotations += [(node, "rotation", swing(middle, reach, phase - lag)) for node, middle, reach, lag in swings]
    model.clip("walk", 1, [*tracks, *rotations])
    return model


def add_arch(mesh: Mesh, stone: Material, z: float) -> None:
    """A round arch across the nave, and the wall above it."""
    for i in range(8):
        angles = math.pi * i / 8, math.pi * (i + 1) / 8
        (x0, y0), (x1, y1) = ((2.3 * math.cos(angle), 3 + 1.7 * math.sin(angle)) for angle in angles)
        mesh.face(stone, [(x1, y1, z + 0.3), (x0, y0, z + 0.3), (x0, 5.4, z + 0.3), (x1, 5.4, z + 0.3)],
                  shades=(1, 1, 0.5, 0.5))
        mesh.face(stone, [(x0, y0, z + 0.3), (x1, y1, z + 0.3), (x1, y1, z - 0.3), (x0, y0, z - 0.3)])
    for side in (-1, 1):
        mesh.box(stone, (3.4 * side, 3, z), (2.2, 2.4, 0.6))


def crypt() -> Model:
    wall, floor = Material("wall", painting.tomb_wall), Material("floor", painting.flagstones)
    pillar, carved = Material("pillar", painting.fluted_stone), Material("tomb", painting.carved_stone, tile=1.4)
    mesh = Mesh()
    x: float
    z: float
    dim_top = (1, 1, 0.5, 0.5)
    mesh.sheet(wall, (-4.5, 0, 6), (0, 0, -16), (0, 5.4, 0), dim_top)
    mesh.sheet(wall, (4.5, 0, -10), (0, 0, 16), (0, 5.4, 0), dim_top)
    mesh.sheet(wall, (-4.5, 0, -10), (9, 0, 0), (0, 5.4, 0), dim_top)
    mesh.sheet(wall, (4.5, 0, 6), (-9, 0, 0), (0, 5.4, 0), dim_top)
    mesh.sheet(wall, (-4.5, 5.4, -10), (9, 0, 0), (0, 0, 16), (0.5,) * 4)
    for x, z, width, depth in ((-3, -2, 3, 16), (3, -2, 3, 16), (0, -7.5, 3, 5), (0, 3.5, 3, 5)):
        mesh.box(floor, (x, -0.7, z), (width, 0.7, depth), foot_shade=0.4)
    mesh.sheet(floor, (-1.5, -0.7, 1), (3, 0, 0), (0, 0, -6), (0.7,) * 4)
    mesh.sheet(Material("water", painting.water, tile=2.5), (-1.5, -0.15, 1), (3, 0, 0), (0, 0, -6))

    for z in (2, -2, -6):
        add_arch(mesh, wall, z)
        for side in (-1, 1):
            mesh.box(carved, (2.65 * side, 0, z), (0.9, 0.35, 0.9), (0.85, 0.85))
            mesh.lathe(pillar, (2.65 * side, 0.35, z), [(0.34, 0), (0.29, 2.3), (0.42, 2.65)])
            mesh.lathe(IRON, (2.2 * side, 1.55, z + 0.25), [(0.02, 0), (0.04, 0.3), (0.13, 0.45), (0, 0.42)], 6)

    mesh.box(floor, (0, 0, -8), (4, 0.2, 4))
    mesh.box(carved, (0, 0.2, -7.4), (2.4, 0.7, 1.1), foot_shade=0.6)
    mesh.box(carved, (0, 0.9, -7.4), (2.65, 0.22, 1.3), (0.9, 0.8))
    mesh.lathe(Material("chalice", color=(1, 0.8, 0.35)), (0, 1.12, -7.3),
               [(0.24, 0), (0.05, 0.1), (0.05, 0.3), (0.2, 0.42), (0.29, 0.72), (0, 0.6)], 10)
    mesh.sheet(Material("window", painting.stained_glass, tile=0, alpha="MASK", unlit=True), (-0.9, 1.3, -9.98),
               (1.8, 0, 0), (0, 3.4, 0))
    shaft = Material("moonlight", color=(0.35, 0.55, 1), unlit=True, two_sided=True)
    for x in (-0.55, 0.05, 0.5):
        mesh.face(shaft, [(x - 0.16, 3.7, -9.9), (x + 0.16, 3.7, -9.9), (2 * x + 0.4, 0, -4), (2 * x - 0.4, 0, -4)],
                  shades=(1, 1, 0, 0))
    for x, z, height, tint in ((-1.95, 0.3, 0.9, (0.3, 0.9, 0.7)), (1.9, -0.3, 0.7, (0.9, 0.4, 0.9))):
        mesh.lathe(Material("glass", color=tint, two_sided=True), (x, 0, z),
                   [(radius * height, level * height) for radius, level in
                    ((0.18, 0), (0.36, 0.3), (0.33, 0.55), (0.11, 0.75), (0.11, 0.92), (0.19, 1))])
    model = Model()
    model.node("crypt", mesh)
    return model


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for scene in Path(__file__).parent.glob("*.toml"):
        shutil.copy(scene, folder)
    (folder / "flames.png").write_bytes(painting.flames.png())
    (folder / "halo.png").write_bytes(painting.halo.png())
    (folder / "dusk.png").write_bytes(painting.dusk.png())
    for make in (street, walker, crypt):
        make().save(folder / f"{make.__name__}.glb")


if __name__ == "__main__":
    main()

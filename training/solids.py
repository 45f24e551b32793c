"""Random dice, and the things that lie among them."""

from itertools import product

import numpy as np
from numpy.random import Generator

from training import numerals
from training.paint import Array, any_colour, hsv
from training.tracer import SOLID

# A scene's atlas holds this many symbols, then a stamp, two coins, a logo, the bar across a domino, and the numerals.
SYMBOLS = 7
STAMP = SYMBOLS
LOGO = SYMBOLS + 3
BAR = SYMBOLS + 4
NUMERALS = SYMBOLS + 5
# Hue, saturation and value of each colour name, and how often it is drawn.
_BODIES = {
    "white": ((20, 70), (0, 0.16), (0.8, 0.98), 0.34),
    "black": ((0, 360), (0, 0.2), (0.05, 0.2), 0.14),
    "red": ((-10, 7), (0.75, 0.97), (0.4, 0.92), 0.12),
    "orange": ((18, 30), (0.85, 1), (0.88, 1), 0.025),
    "yellow": ((45, 60), (0.6, 0.97), (0.8, 0.98), 0.06),
    "green": ((85, 165), (0.45, 0.95), (0.3, 0.8), 0.07),
    "blue": ((192, 235), (0.55, 0.97), (0.35, 0.92), 0.09),
    "purple": ((262, 295), (0.45, 0.9), (0.35, 0.8), 0.05),
    "pink": ((315, 340), (0.3, 0.65), (0.85, 1), 0.015),
    "wood": ((26, 40), (0.35, 0.62), (0.45, 0.88), 0.09),
}


def turn(axis: int, angle: float) -> Array:
    matrix = np.eye(3)
    i, j = (axis + 1) % 3, (axis + 2) % 3
    matrix[i, i] = matrix[j, j] = np.cos(angle)
    matrix[j, i] = np.sin(angle)
    matrix[i, j] = -matrix[j, i]
    return matrix


def block(rng: Generator, half: tuple[float, float, float], colour: Array, edge: float = 0.03) -> Array:
    solid = np.zeros((), SOLID)
    solid["half"], solid["edge"], solid["ball"], solid["glyph"] = half, min(edge, *half), 99, -1
    solid["centre"], solid["axes"] = (0, 0, half[2]), turn(2, rng.uniform(0, 2 * np.pi))
    solid["body"] = colour**2
    solid["gloss"] = np.exp(rng.uniform(-3.5, 0.3)), np.exp(rng.uniform(2.5, 5.5))
    return solid


def add_grain(rng: Generator, solid: Array, colour: Array, strength: float) -> None:
    solid["grain_colour"] = colour**2
    solid["grain"] = (*rng.normal(0, rng.uniform(5, 25), 3), strength, rng.uniform(0, 4))


def die(rng: Generator, symbols: bool, gentle: bool) -> tuple[Array, str]:
    """A die that shows no face yet, and its colour's name. A `gentle` die is one that a game would ship."""
    colour = str(rng.choice(list(_BODIES), p=[body[3] for body in _BODIES.values()]))
    body = hsv(rng, *_BODIES[colour][:3])
    solid = block(rng, (0.5, 0.5, 0.5), body, rng.uniform(0.01, 0.17))
    rounded = rng.random() < (0.2 if symbols else 0.5)
    if rounded:
        solid["ball"], solid["edge"] = (
            rng.uniform(0.69 if symbols or rng.random() < 0.9 else 0.6, 0.79),
            rng.uniform(0.02, 0.09),
        )
    light = colour in ("white", "yellow", "wood") or (colour != "black" and body.max() > 0.7 and rng.random() < 0.2)
    ink = hsv(rng, (0, 360), (0, 0.4), (0.03, 0.22)) if light else hsv(rng, (30, 60), (0, 0.12), (0.78, 1))
    if rng.random() < 0.12:
        ink = hsv(rng, (0, 360), (0.7, 1), (0.25, 0.65)) if light else hsv(rng, (38, 55), (0.4, 0.8), (0.75, 0.95))
    tinted = not light and colour not in ("red", "orange", "pink") and rng.random() < (0.1 if gentle else 0.4)
    if tinted:
        ink = hsv(rng, (-10, 8) if rng.random() < 0.7 else (0, 360), (0.55, 0.95), (0.25, 0.75))
        solid["body"] = np.maximum(solid["body"], rng.uniform(0, 0.22) ** 2)  # dark, but seldom quite black
    elif colour in ("red", "green", "blue") and body.max() > 0.55 and rng.random() < 0.12:
        ink = hsv(rng, (0, 360), (0, 0.4), (0.03, 0.15))
    solid["ink"] = ink**2
    spread = rng.uniform(0.165, 0.26 if rounded else 0.31)
    radius = rng.uniform(0.068, min(0.145, spread / 2 + 0.022))
    rows = min(max(spread * rng.uniform(1, 1.2), 2 * radius + 0.005), 0.31)
    columns = max(spread * rng.uniform(0.68, 1.05), radius + 0.03)
    solid["spread"], solid["pip_radius"] = (spread, columns, rows), radius
    solid["dimple"] = 0 if rng.random() < 0.2 else rng.uniform(0.2, 1.3)
    solid["ring"] = rng.uniform(0.3, 0.6) if rng.random() < 0.02 else 0
    if light and not symbols and rng.random() < 0.04:  # pale pips on a dark disc
        solid["inlay"], solid["ink"] = (rng.uniform(0.36, 0.45), rng.uniform(0.05, 0.5)), solid["body"] * 4
        solid["spread"] *= 0.8
        solid["pip_radius"] *= 0.85
    if colour == "wood":
        add_grain(rng, solid, body * rng.uniform(0.6, 0.85), rng.uniform(0.3, 1))
        solid["gloss"] = rng.uniform(0, 0.12), 15
    elif rng.random() < (0.08 if gentle else 0.22):
        _marble(rng, solid, body)
    elif colour not in ("white", "black") and rng.random() < 0.3:
        solid["clear"] = rng.uniform(0.2, 0.6 if gentle else 1)
    elif rng.random() < 0.08:
        add_grain(rng, solid, body * 0.6 + rng.uniform(0, 0.4), rng.uniform(0.3, 1))
    solid["mirror"] = rng.uniform(0.05, 0.3 if gentle else 0.8) * (colour != "wood" and rng.random() < 0.5)
    solid["sink"] = rng.uniform(0.02, 0.14) * (colour != "wood" and rng.random() < 0.4)
    solid["metal"] = rng.uniform(0.2, 0.8) * (rng.random() < 0.35)
    if not (light or tinted) and colour != "black" and rng.random() < 0.2:
        solid["ink"] = hsv(rng, (35, 50), (0.35, 0.7), (0.6, 0.9)) ** 2
    if gentle:
        solid["gloss"][0] = min(solid["gloss"][0], 0.25)
    elif colour != "wood" and rng.random() < (0.2 if light else 0.45):
        _polish(rng, solid, gilded=not (light or tinted) and rng.random() < 0.5)
    return solid, colour


def _marble(rng: Generator, solid: Array, body: Array) -> None:
    """Swirl a second colour through a die, or speckle it."""
    other = (body * rng.uniform(0.15, 0.6), body * 0.6 + 0.35, any_colour(rng) * 0.8)[rng.integers(3)]
    add_grain(rng, solid, other, rng.uniform(0.5, 1))
    solid["marbling"] = np.exp(rng.uniform(0.6, 3.2)), np.exp(rng.uniform(-0.9, 1)), rng.uniform(0, 9)


def _polish(rng: Generator, solid: Array, gilded: bool) -> None:
    """Give a die reflections that may outshine its pips, above all metallic ones."""
    if rng.random() < 0.65:
        solid["glint"][:5] = rng.uniform((0, 0.14, 0.05, 0.1, 0.1), (2 * np.pi, 0.38, 0.2, 0.6, 2))
        solid["glint"][5] = solid["glint"][4] * max(0, rng.uniform(-0.7, 0.9))
    if rng.random() < 0.65:
        solid["mirror"], solid["sink"] = rng.uniform(0.1, 0.7), rng.uniform(0.03, 0.2)
    if rng.random() < 0.5:
        radius, strength = rng.uniform(0.14, 0.4), np.exp(rng.uniform(-2.8, 0))
        shape = rng.uniform((0.5 * radius, 0, 0.015, -0.6), (radius, 2 * np.pi, 0.045, 1.3))
        solid["halo"] = radius, *shape, strength
    if gilded:
        solid["body"] *= rng.uniform(0.5, 1)
        solid["ink"] = hsv(rng, (33, 50), (0, 0.1) if rng.random() < 0.25 else (0.45, 0.8), (0.55, 0.85)) ** 2
        solid["metal"], solid["dimple"] = rng.uniform(0.4, 0.95), rng.uniform(0.6, 1.4)


def show(rng: Generator, solid: Array, value: int, symbol: int | None, numeral: bool = False) -> None:
    """Put pips, a numeral or a symbol on top of a die, and others on its sides."""
    if symbol is not None:
        solid["glyph"] = rng.integers(SYMBOLS, size=6)
        solid["glyph"][4] = symbol
        return
    a, b = rng.permutation([n for n in (1, 2, 3) if n not in (value, 7 - value)])
    a, b = (n if rng.random() < 0.5 else 7 - n for n in (a, b))
    pips = np.array([a, 7 - a, b, 7 - b, value, 7 - value])
    if numeral:
        solid["glyph"] = NUMERALS + pips - 1
        return
    solid["pips"] = pips = np.minimum(pips, 7 - pips) if value <= 3 and rng.random() < 0.15 else pips
    if rng.random() < 0.2:
        solid["pip_radius"][pips == 1] = rng.uniform(0.12, 0.22)
        if solid["ink"][0].max() < 0.3 and solid["body"].min() > 0.4 and rng.random() < 0.7:
            solid["ink"][(pips == 1) | ((pips == 4) & (rng.random() < 0.6))] = (
                hsv(rng, (-8, 8), (0.8, 1), (0.6, 0.9)) ** 2
            )
    if rng.random() < 0.13:
        solid["glyph"][pips % 2 == 0] = STAMP
    if rng.random() < 0.25:
        solid["glyph"][pips == 1] = LOGO


def _normals(sides: int) -> Array:
    """Of the faces of a die with 8, 10, 12 or 20 of them."""
    golden = (1 + 5**0.5) / 2
    corners = list(product((-1, 1), repeat=3))

    def rectangles(short: float, long: float) -> list[Array]:
        return [np.roll((0, a * short, b * long), n) for a, b in product((-1, 1), repeat=2) for n in range(3)]

    kite = [(np.cos(n * np.pi / 5), np.sin(n * np.pi / 5), 0.85 * (-1) ** n) for n in range(10)]
    normals = np.array(
        {8: corners, 10: kite, 12: rectangles(1, golden), 20: corners + rectangles(1 / golden, golden)}[sides]
    )
    return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True))


def polyhedron(rng: Generator) -> Array:
    """A numbered die that is no cube."""
    solid, sides, inner = die(rng, True, True)[0], int(rng.choice([8, 10, 12, 20, 20])), rng.uniform(0.4, 0.65)
    normals = _normals(sides)
    across = np.cross(normals[0], rng.normal(size=3))
    across /= np.linalg.norm(across)
    solid["sides"], solid["clear"], solid["sink"] = sides, 0, 0
    solid["normals"][:sides] = normals @ np.array([across, np.cross(normals[0], across), normals[0]]).T
    solid["numbers"] = NUMERALS + rng.integers(numerals.COUNT, size=20)
    reach = inner * (1.7 if sides < 12 else 1.26)
    solid["half"], solid["centre"][2] = (reach, reach, inner), inner
    return solid


def domino(rng: Generator) -> Array:
    """Its two halves. The first lies where it is put, and the second beside it along their first axis."""
    half = die(rng, False, True)[0]
    half["half"][2] = half["centre"][2] = rng.uniform(0.12, 0.25)
    half["edge"], half["ball"], half["clear"], half["glyph"][4] = 0.01, 99, 0, BAR
    half["pip_radius"] *= 0.85
    halves = np.array([half, half], SOLID)
    halves["pips"][:, 4] = rng.integers(7, size=2)
    return halves


def token(rng: Generator) -> Array:
    """A coin, a counter, a wooden cube, a bead, a pen, a tile or a die of another shape."""
    kind = rng.choice(["coin", "coin", "coin", "counter", "cube", "cube", "bead", "pen", "tile", "die", "die"])
    if kind == "die":
        return polyhedron(rng)
    colour = any_colour(rng)
    if kind in ("coin", "counter"):
        radius = rng.uniform(0.3, 0.9)
        if kind == "coin" and rng.random() < 0.6:
            colour = hsv(rng, (25, 50), (0, 0.7), (0.5, 0.9))
        solid = block(rng, (radius, radius, rng.uniform(0.04, 0.16)), colour)
        solid["disc"] = 1
        if kind == "coin":
            solid["glyph"][4] = STAMP + 1 + rng.integers(2) if rng.random() < 0.5 else rng.integers(SYMBOLS)
            solid["ink"] = (colour * rng.uniform(0.3, 1.3) if rng.random() < 0.5 else any_colour(rng)) ** 2
        return solid
    if kind == "cube":
        half = rng.uniform(0.22, 0.42)
        return block(rng, (half, half, half), colour, rng.uniform(0.01, 0.06))
    if kind == "bead":
        half = rng.uniform(0.15, 0.5)
        return block(rng, (half, half, half * rng.uniform(0.5, 1)), colour, 1)
    if kind == "tile":
        solid = block(rng, (rng.uniform(0.9, 1.8), rng.uniform(0.3, 0.7), rng.uniform(0.03, 0.3)), colour, 0.2)
        solid["glyph"][4], solid["ink"] = (
            rng.choice([*range(LOGO), *range(NUMERALS, NUMERALS + 6)]),
            any_colour(rng) ** 2,
        )
        return solid
    half = rng.uniform(0.12, 0.35)
    solid = block(rng, (rng.uniform(1.5, 4), half, half), colour, 1)
    solid["gloss"][0] = rng.uniform(0.3, 2)
    add_grain(rng, solid, any_colour(rng), rng.random())
    return solid

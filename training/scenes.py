"""Random rigs (camera, lamps, floor and tray), and labelled pictures of dice thrown into them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from training import effects, solids, textures, tracer
from training.numerals import numerals
from training.paint import Array, any_colour, hsv, noise
from vision.networks import COLOURS, SYMBOL

# One row a thing in the picture. `kind` is 0 for a token, 1 to 6 for pips, or SYMBOL.
LABEL = np.dtype(
    [
        ("kind", "i4"),
        ("symbol", "i4"),
        ("numeral", "i4"),  # 1 to 6 if that symbol is one; -1 on a token that bears a number
        ("colour", "i4"),
        ("at", "f4", 2),  # the middle of the top face
        ("frame", "f4", (2, 2)),  # columns: the top face's two edges
        ("lean", "f4", 2),  # from the middle of the bottom face to that of the top
        ("flat_lean", "f4", 2),  # the same for a die that lies flat in this place
        ("visible", "f4"),  # share of the top face
        ("cocked", "?"),
        ("moving", "?"),
    ]
)
_CORNERS = np.array(list(product((-1, 1), repeat=3)))
_FACE_GRID = np.array([(u, v, 1) for u, v in product(np.linspace(-0.66, 0.66, 5), repeat=2)])
_OVERSAMPLE = 4 / 3


@dataclass(frozen=True)
class Scene:
    picture: Array
    labels: Array
    hand: Array


class Rig:
    """Everything that stays the same from one throw to the next.

    A `gentle` rig is a tray that someone set up with care. The others are anything that a phone might see.
    """

    def __init__(self, rng: Generator, size: tuple[int, int], edge: float, gentle: bool = False) -> None:
        self.size, self.gentle = size, gentle
        self.width, self.height = (round(side * _OVERSAMPLE) for side in size)
        self.unit = edge * _OVERSAMPLE
        self.oblique = not gentle and rng.random() < 0.42
        self._aim(rng)
        self._light(rng)
        tray = gentle or rng.random() < 0.3
        self.floor = textures.floor(rng, self.width, self.height, self.unit, plain=gentle or rng.random() < 0.3)
        self.walls = self._tray(rng) if tray else []
        self.sensor = effects.Sensor.random(rng, gentle)
        art = [textures.glyph(rng) for _ in range(solids.SYMBOLS)]
        art += [textures.stamp(rng), textures.coin(rng), textures.coin(rng), textures.logo(rng), textures.bar(rng)]
        self.atlas = np.stack(art + numerals(rng))

    def _aim(self, rng: Generator) -> None:
        span = max(self.width, self.height) / self.unit
        distance = span * np.exp(rng.uniform(0.1 if self.gentle else 0, 0.6 if self.gentle else 1.2))
        if self.oblique:
            tilt, roll, stretch = rng.uniform(25, 54), rng.normal(0, 6), np.exp(rng.normal(0, 0.15))
            distance *= 1.4
        else:
            tilt, roll, stretch = abs(rng.normal(0, 6 if self.gentle else 12)), rng.uniform(0, 360), 1.0
            tilt = min(tilt, 25)
        self.heading = np.radians(roll)
        axes = solids.turn(2, self.heading) @ np.diag([1, -1, -1]) @ solids.turn(0, -np.radians(tilt))
        focal = self.unit * (distance - 1)
        lens = np.array([[focal * stretch, 0, self.width / 2], [0, focal / stretch**0.5, self.height / 2], [0, 0, 1]])
        self.eye = -axes[2] * distance
        self.camera = lens @ axes
        self.rays = np.linalg.inv(self.camera)

    def _light(self, rng: Generator) -> None:
        self.lamps = np.zeros(rng.choice([1, 1, 2]), tracer.LAMP)
        ambient = rng.uniform(0.2 if self.gentle else 0.05, 0.75)
        for lamp, share in zip(self.lamps, rng.dirichlet([2] * len(self.lamps)), strict=True):
            height, side = np.radians(rng.uniform(28, 88)), rng.uniform(0, 2 * np.pi)
            lamp["towards"] = np.cos(height) * np.cos(side), np.cos(height) * np.sin(side), np.sin(height)
            lamp["colour"] = (
                (1 - ambient) * share / max(np.sin(height), 0.55) * np.exp(rng.normal(0, 0.07) * np.array([-1, 0, 1]))
            )
            lamp["soft"] = np.exp(rng.uniform(-3.5, -0.3))
        self.room = ambient * np.exp(rng.normal(0, 0.1) * np.array([-1, 0, 1]))
        self.sheen = rng.uniform(0, 0.15 if self.gentle else 0.9) * (rng.random() < 0.35)
        small = self.width // 4, self.height // 4
        field = np.exp(noise(rng, *small, max(small)) * rng.uniform(0, 0.2 if self.gentle else 0.5))
        if not self.gentle and rng.random() < 0.3:
            shade = (noise(rng, *small, max(small) / 2) > 0.4).astype(np.float32)
            field *= 1 - cv2.GaussianBlur(shade, (0, 0), rng.uniform(0.5, 5)) * rng.uniform(0.3, 0.85)
        if not self.gentle and rng.random() < 0.15:  # a lamp's glare on a shiny floor
            field *= 1 + np.maximum(noise(rng, *small, self.unit / 3) - 1.2, 0) * rng.uniform(1, 6)
        self.field = cv2.merge([cv2.resize(field, (self.width, self.height))] * 3)

    def _tray(self, rng: Generator) -> list[Array]:
        colour = any_colour(rng) if rng.random() < 0.5 else hsv(rng, (18, 40), (0.3, 0.7), (0.3, 0.9))
        thick, tall = rng.uniform(0.08, 0.4), rng.uniform(0.4, 1)
        reach = np.array([self.width, self.height]) / self.unit / 2 * rng.uniform(0.8, 1, 2)
        axes = solids.turn(2, rng.normal(0, 0.05 if self.gentle else 0.4) + self.heading).T
        walls = []
        for axis, sign in product((0, 1), (-1, 1)):
            long = reach[1 - axis] + 2 * thick
            wall = solids.block(rng, (long, thick, tall) if axis else (thick, long, tall), colour)
            wall["axes"], wall["gloss"][0] = axes, 0.03
            wall["centre"] += axes[axis] * sign * (reach[axis] + thick)
            solids.add_grain(rng, wall, colour * 0.75, rng.random())
            wall["grain"][1 - axis] *= 0.03
            walls.append(wall)
        return walls

    def project(self, points: Array) -> Array:
        seen = (points - self.eye) @ self.camera.T
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.1))

    def _boxes(self, corners: Array, margin: float) -> Array:
        seen = self.project(corners)
        boxes = np.concatenate([seen.min(axis=1) - margin, seen.max(axis=1) + margin + 1], axis=1)
        return np.asarray(np.clip(boxes, 0, [self.width, self.height] * 2).astype(np.int64))

    def _spot(self, rng: Generator, margin: float) -> Array:
        edge = margin * self.unit
        ray = self.rays @ (rng.uniform(edge, self.width - edge), rng.uniform(edge, self.height - edge), 1)
        return np.asarray((self.eye - ray * (self.eye[2] - 0.8) / min(ray[2], -0.02))[:2])

    def _place(self, rng: Generator, solid: Array, placed: list[Array], against: Array | None, flush: bool) -> bool:
        """Find room for a solid, touching `against` if that is given."""
        outlines = [_footprint(other) for other in placed]
        for _ in range(12):
            if against is None:
                solid["centre"][:2] = self._spot(rng, 1.1 if self.gentle else 0.35)
            else:
                side = against["axes"][rng.integers(2), :2] * rng.choice([-1, 1])
                if against["half"].max() > 2:
                    along = int(against["half"].argmax())
                    start = against["centre"] + against["axes"][along] * against["half"][along] * rng.uniform(-0.8, 0.8)
                    side = against["axes"][1 - along, :2]
                    side = side * -np.sign(side @ start[:2])
                else:
                    start = against["centre"] + rng.normal(0, 0.03 if flush and rng.random() < 0.6 else 0.3, 3)
                if flush:
                    solid["axes"] = solids.turn(2, np.pi / 2 * rng.integers(4) + rng.normal(0, 0.03)) @ against["axes"]
                solid["centre"][:2] = start[:2]
                own, other = _footprint(solid), _footprint(against)
                for step in np.arange(0.5, 3, 0.04):
                    if not _overlap(own + (side * step).astype(np.float32), other):
                        break
                solid["centre"][:2] += side * step
            x, y = self.project(solid["centre"] * (1, 1, 2))
            margin = self.unit * (0.9 if self.gentle else 0.1)
            inside = all((solid["centre"] - wall["centre"])[:2] @ _inward(wall) > 0 for wall in self.walls)
            view = self.eye - solid["centre"]
            steep = view[2] / np.linalg.norm(view) > np.cos(np.radians(63 if self.oblique else 39))
            own = _footprint(solid)
            framed = margin < x < self.width - margin and margin < y < self.height - margin
            if inside and steep and framed and not any(_overlap(own, other) for other in outlines):
                placed.append(solid)
                return True
        return False

    def throw(
        self,
        rng: Generator,
        faces: Sequence[int],
        *,
        symbols: bool = False,
        numbered: float = 0,
        tokens: int = 0,
        dominoes: int = 0,
        huddle: float = 0,
        cocked: int = 0,
        moving: int = 0,
        hand: bool = False,
        awkward: bool = False,
    ) -> Scene:
        """Dice that show `faces` (pips, or indices of the rig's symbols). Those that find no room are left out.

        A share of them is `numbered`, with numerals for pips.
        An `awkward` throw is full of what is rare and hard: like dice flush together, faint marks, dice that spin.
        """
        placed, rows = list(self.walls), []
        model, colour = solids.die(rng, symbols, self.gentle)
        variety, neat = (0.15, 0.95) if awkward else (rng.choice([0.3, 1]), rng.choice([0.2, 0.9]))
        sizes = 0.1 if self.gentle or rng.random() < 0.7 else 0.25
        for n, face in enumerate(faces):
            numeral = not symbols and rng.random() < numbered
            if numeral or rng.random() < variety:
                model, colour = solids.die(rng, symbols or numeral, self.gentle)
            solid = model.copy()
            solid["half"] *= (scale := 1 + rng.uniform(-sizes, sizes))
            solid["ball"] *= scale
            solid["centre"][2], solid["axes"] = scale / 2, solids.turn(2, rng.uniform(0, 2 * np.pi))
            solids.show(rng, solid, face, face if symbols else None, numeral)
            if awkward and rng.random() < 0.12:
                solid["ink"] += rng.uniform(0.4, 0.8) * (solid["body"] - solid["ink"])
            is_cocked = n >= len(faces) - cocked
            flat = [other for other in placed if other["axes"][2, 2] > 0.99]
            near = flat[rng.integers(len(flat))] if flat and (is_cocked or rng.random() < huddle) else None
            if (is_cocked and near is None) or not self._place(
                rng, solid, placed, near, is_cocked or rng.random() < neat
            ):
                continue
            if near is not None and is_cocked:
                _cock(rng, solid, near)
            elif n < moving:
                solid["axes"] = solid["axes"] @ solids.turn(0, rng.normal(0, 0.5))
                solid["centre"][2] += 0.2
            label = np.zeros((), LABEL)
            label["kind"], label["colour"] = SYMBOL if symbols or numeral else face, COLOURS.index(colour)
            label["symbol"], label["numeral"] = face, face * numeral
            label["cocked"], label["moving"] = is_cocked, n < moving and not is_cocked
            rows.append(label)
        for _ in range(tokens):
            if self._place(rng, token := solids.token(rng), placed, None, False):
                rows.append(np.zeros((), LABEL))
                rows[-1]["numeral"] = -int(token["sides"] > 0 or token["glyph"][4] >= solids.NUMERALS)
        for _ in range(dominoes):
            one, other = solids.domino(rng)
            if self._place(rng, one, placed, None, False):
                other["centre"], other["axes"] = (
                    one["centre"] + 0.98 * one["axes"][0],
                    solids.turn(2, np.pi) @ one["axes"],
                )
                if any(_overlap(_footprint(other), _footprint(thing)) for thing in placed[:-1]):
                    placed.pop()
                else:
                    placed.append(other)
                    rows += [np.zeros((), LABEL), np.zeros((), LABEL)]
        return self._picture(
            rng, np.array([np.array(each) for each in placed], tracer.SOLID), np.array(rows, LABEL), hand, awkward
        )

    def _trace(self, things: Array) -> tuple[Array, Array]:
        corners = things["centre"][:, None] + (_CORNERS * things["half"][:, None]) @ things["axes"]
        hit = tracer.intersect(things, self._boxes(corners, 1), self.eye, self.rays, self.height, self.width)
        owner, _, points = hit
        lit = []
        for lamp in self.lamps:
            cast = corners - lamp["towards"] * corners[..., 2:] / lamp["towards"][2]
            boxes = self._boxes(np.concatenate([corners, cast], axis=1), self.unit * lamp["soft"])
            lit.append(tracer.shadow(things, boxes, owner, points, lamp["towards"], lamp["soft"]))
        seen = tracer.openness(things, self._boxes(corners, self.unit * 0.5), owner, points)
        light = tracer.shade(
            things, self.atlas, self.eye, hit, self.floor, self.lamps, np.stack(lit), seen, self.room, self.sheen
        )
        return light, owner

    def _picture(self, rng: Generator, things: Array, labels: Array, hand: bool, awkward: bool) -> Scene:
        light, owner = self._trace(things)
        dice = list(enumerate(zip(things[len(self.walls) :], labels, strict=True), len(self.walls)))
        for n, (solid, label) in dice:
            axes = solid["axes"] * solid["half"][:, None]
            top = solid["centre"] + axes[2]
            at, bottom, right, left, up, down = self.project(
                top + np.array([0 * top, -2 * axes[2], axes[0], -axes[0], axes[1], -axes[1]])
            )
            label["at"], label["lean"], label["frame"] = at, at - bottom, np.c_[right - left, up - down]
            label["flat_lean"] = np.subtract(
                *self.project(solid["centre"] + np.outer((1, -1), (0, 0, solid["half"][2])))
            )
            if label["moving"]:
                effects.smear(rng, light, owner == n, self.floor * 0.7, at, self.unit, awkward and rng.random() < 0.4)
        cover = effects.add_hand(rng, light, self.unit, rng.uniform(0.6, 1.1)) if hand else np.zeros(owner.shape, "f4")
        for n, (solid, label) in dice:
            x, y = self.project(solid["centre"] + (_FACE_GRID * solid["half"]) @ solid["axes"]).round().astype(int).T
            framed = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
            x, y = x[framed], y[framed]
            label["visible"] = np.sum((owner[y, x] == n) & (cover[y, x] < 0.5)) / len(_FACE_GRID)
        labels["at"] = (labels["at"] + 0.5) / _OVERSAMPLE - 0.5
        labels["frame"] /= _OVERSAMPLE
        labels["lean"] /= _OVERSAMPLE
        labels["flat_lean"] /= _OVERSAMPLE
        picture = self.sensor.develop(rng, light * self.field, self.size)
        return Scene(picture, labels, cv2.resize(cover, self.size))


def _inward(wall: Array) -> Array:
    across = wall["axes"][int(wall["half"][:2].argmin()), :2]
    return np.asarray(across * -np.sign(across @ wall["centre"][:2]))


def _footprint(solid: Array) -> Array:
    half = solid["half"][:2] - min(solid["edge"] * 0.1, 0.02)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half
    return np.asarray((solid["centre"][:2] + corners @ solid["axes"][:2, :2]).astype(np.float32))


def _overlap(one: Array, other: Array) -> bool:
    return bool(cv2.intersectConvexConvex(one, other)[0] > 1e-3)


def _cock(rng: Generator, solid: Array, support: Array) -> None:
    """Stand a die on one edge, leaning on a wall or another die."""
    towards = -_inward(support) if support["half"].max() > 2 else (support["centre"] - solid["centre"])[:2]
    towards = np.append(towards / np.linalg.norm(towards), 0)
    angle = np.radians(rng.uniform(20, 44))
    hinge = np.cross((0, 0, 1), towards) * angle * rng.choice([-1, 1])
    solid["axes"] = solid["axes"] @ cv2.Rodrigues(hinge)[0].T
    solid["centre"][2] = solid["half"][2] * (np.cos(angle) + np.sin(angle))
    solid["centre"] -= towards * rng.uniform(0, 0.18)

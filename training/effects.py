"""What is added to a traced picture: a hand, the smear of a moving die, and a camera's faults."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.paint import Array, hsv, noise


def add_hand(rng: Generator, light: Array, unit: float, level: float) -> Array:
    """Reach a hand in from an edge of the picture. Returns how much of each pixel it covers."""
    height, width = light.shape[:2]
    unit *= rng.uniform(0.8, 1.5) / 2
    mask = np.zeros((height // 2, width // 2), np.uint8)
    tip = rng.uniform(0.15, 0.85, 2) * (width / 2, height / 2)
    angle = rng.uniform(0, 2 * np.pi)
    ahead, aside = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    if ahead @ (tip - (width / 4, height / 4)) > 0 and rng.random() < 0.7:
        ahead = -ahead

    def limb(start: Array, end: Array, thick: float) -> None:
        cv2.line(mask, start.astype(int).tolist(), end.astype(int).tolist(), 255, max(1, int(thick * unit)))

    reach, fan = rng.uniform(1.5, 4.5), rng.uniform(0, 0.25)
    knuckles = tip - ahead * unit * reach
    limb(knuckles - ahead * unit * 1.6, knuckles - ahead * unit * 3, 4.4)
    limb(knuckles - ahead * unit * 3, knuckles - ahead * unit * 30, rng.uniform(3, 3.8))
    for n in (-1.5, -0.5, 0.5, 1.5):
        root = knuckles + aside * unit * n * 1.1
        end = root + (ahead + aside * (n * fan + rng.normal(0, 0.04))) * unit * reach * rng.uniform(0.7, 1.05)
        limb(root - ahead * unit, end, rng.uniform(0.8, 1.05))
    side = aside * rng.choice([-1, 1])
    root = knuckles + (side * 1.6 - ahead * 3) * unit
    limb(root, root + (side * rng.uniform(1, 3) + ahead * rng.uniform(1.5, 3)) * unit, 1.2)
    flat = mask.astype(np.float32) / 255
    dome = cv2.GaussianBlur(flat, (0, 0), unit * rng.uniform(0.15, 0.4))
    slope = cv2.Sobel(dome, -1, 1, 0) * rng.normal() + cv2.Sobel(dome, -1, 0, 1) * rng.normal()
    tone = np.maximum(0.08, dome ** rng.uniform(0.5, 2.5) + slope * unit * 0.04)
    tone *= 1 + 0.1 * noise(rng, width // 2, height // 2, unit * 1.5) + 0.03 * noise(rng, width // 2, height // 2, 2)
    shift = np.array([[1, 0, rng.normal(0, unit)], [0, 1, rng.normal(0, unit)]])
    cast = cv2.warpAffine(dome, shift, mask.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    light *= cv2.resize(1 - cast * rng.uniform(0.1, 0.8), (width, height))[..., None]
    cover = cv2.resize(cv2.GaussianBlur(flat, (0, 0), rng.uniform(0.4, 1.2)), (width, height))
    skin = hsv(rng, (8, 30), (0.22, 0.6), (0.35, 0.95)) ** 2 * level
    light += cover[..., None] * (cv2.resize(tone, (width, height))[..., None] * skin - light)
    return cover


def smear(rng: Generator, light: Array, mask: Array, floor: Array, at: Array, size: float, spinning: bool) -> None:
    """Blur the die under `mask` as if it tumbled past, or was `spinning` on the spot, while the shutter was open."""
    (x, y), reach = at, int(size * 1.8)
    left, top = max(0, int(x) - reach), max(0, int(y) - reach)
    window = np.s_[top : max(0, int(y) + reach), left : max(0, int(x) + reach)]
    cover = mask[window].astype(np.float32)[..., None]
    if not cover.size:
        return
    sprite = np.concatenate([light[window] * cover, cover], axis=2)
    angle, spin = rng.uniform(0, 2 * np.pi), rng.normal(0, 35)
    travel = np.array([np.cos(angle), np.sin(angle)]) * size * rng.uniform(0.35, 1.5)
    if spinning:
        travel, spin = travel * rng.uniform(0, 0.45), rng.choice([-1, 1]) * rng.uniform(45, 140)
    total = np.zeros_like(sprite)
    for moment in np.linspace(-0.5, 0.5, 14):
        move = cv2.getRotationMatrix2D((x - left, y - top), spin * moment, 1)
        move[:, 2] += travel * moment
        total += cv2.warpAffine(sprite, move, cover.shape[1::-1]) / 14
    ground = light[window] * (1 - cover) + floor[window] * cover
    light[window] = total[..., :3] + ground * (1 - total[..., 3:])


@dataclass(frozen=True)
class Sensor:
    """A camera's exposure, colour cast, softness, noise and compression."""

    gain: Array
    gamma: float
    blur: float
    sharpen: float
    grain: float
    quality: int

    @classmethod
    def random(cls, rng: Generator, gentle: bool) -> "Sensor":
        warm, green = rng.normal(0.08, 0.1 if gentle else 0.2), rng.normal(0, 0.04)
        exposure = np.exp(
            rng.uniform(-1.2, 0.15) if gentle else rng.uniform(-2, 0) * rng.random() + rng.uniform(0, 0.45)
        )
        return cls(
            gain=(np.exp([-1.3 * warm, green, warm]) * exposure).astype(np.float32),
            gamma=rng.uniform(0.42, 0.6),
            blur=rng.uniform(0.3, 0.8 if gentle or rng.random() < 0.85 else 1.5),
            sharpen=rng.uniform(0, 1.2) * (rng.random() < 0.35),
            grain=rng.uniform(0.5, 4 if gentle or rng.random() < 0.8 else 9),
            quality=int(rng.integers(60 if gentle else 35, 96)),
        )

    def develop(self, rng: Generator, light: Array, size: tuple[int, int]) -> Array:
        """Turn linear light into a picture of the given width and height."""
        light = cv2.transform(cv2.resize(light, size), np.diag(self.gain))
        shown = cv2.pow(np.clip(cv2.GaussianBlur(light, (0, 0), self.blur), 1e-5, 1), self.gamma) * 255
        if self.sharpen:
            shown = cv2.addWeighted(shown, 1 + self.sharpen, cv2.GaussianBlur(shown, (0, 0), 1.5), -self.sharpen, 0)
        shown += (rng.random(shown.shape, np.float32) - 0.5) * (3.5 * self.grain)
        _, data = cv2.imencode(
            ".jpg", np.clip(shown, 0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, self.quality]
        )
        return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))

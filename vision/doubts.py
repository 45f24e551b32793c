"""Decides whether what was seen can be trusted, and if not, why."""

import math
from statistics import median

from vision import reasons
from vision.networks import SYMBOL
from vision.reading import Die
from vision.scene import Scene
from vision.top import SMEARED, Top

SURE = 0.88  # the confidence below which a die makes its reading unsure
SMALLEST = 13  # pixels along a die's edge


def first_doubt(scene: Scene, dice: tuple[Die, ...]) -> str | None:
    """The first thing that a player should mend. In poor light, that is the light."""
    real = [(top, tilt) for top, tilt in zip(scene.tops, scene.tilts, strict=True) if top.real > 0.5]
    level = scene.known.lean is not None  # so that the tilts can be trusted
    checks = (
        (scene.hand, reasons.HAND),
        (scene.moved, reasons.MOVED),
        (scene.blot or any(_is_smear(top, dice, scene.in_tray) for top in scene.tops), reasons.BLUR),
        (not dice, reasons.NO_DICE),
        (any(top.hidden > 0.6 for top, _ in real), reasons.HIDDEN),
        (any(_is_cocked(*each, level) for each in real) or any(top.on_edge for top in scene.tops), reasons.COCKED),
        (any(die.size < SMALLEST for die in dice), reasons.SMALL),
        (any(_is_undecided(top, dice, scene.in_tray) for top in scene.tops), reasons.MAYBE_A_DIE),
        (any(die.value is None and die.face is None for die in dice), reasons.UNTAUGHT),
        (any(die.confidence < SURE for die in dice), reasons.UNCLEAR),
    )
    doubt = next((reason for failed, reason in checks if failed), None)
    return (scene.light.reason or doubt) if doubt or scene.light.poor else None


def _is_cocked(top: Top, tilt: float, level: bool) -> bool:
    return top.cocked > 0.7 or tilt + top.cocked / 2 > (0.27 if level else 0.43)


def _is_smear(top: Top, dice: tuple[Die, ...], in_tray: bool) -> bool:
    """A smear looks little like a die, so in a tray, where little else is blurred, a faint one counts.

    The finder takes some for shadows, so it has no say where this cannot be one.
    """
    if not in_tray:
        return top.moving > 0.5 and top.real > 0.4
    if top.moving <= SMEARED:
        return False
    return top.real > 0.08 or (top.judged > (0.2 if top.solid else 0.3) and not _may_be_shadow(top, dice, reach=2.2))


def _may_be_shadow(top: Top, dice: tuple[Die, ...], reach: float) -> bool:
    """Whether this may be the shadow of a die that is within so many edges."""
    return not top.solid and any(math.hypot(die.x - top.x, die.y - top.y) < reach * die.size for die in dice)


def _is_undecided(top: Top, dice: tuple[Die, ...], in_tray: bool) -> bool:
    """Whether a thing may as well be a die as not."""
    if top.real >= SURE:  # a tile can bear the same symbol as a die
        return in_tray and top.kind == SYMBOL and top.size > 1.33 * median(die.size for die in dice)
    token = top.kinds[SYMBOL] > 0.3 and all(die.value for die in dice)  # among pips, a faint symbol may be one
    if in_tray and _is_overlooked(top, dice, token):
        return True
    if token:
        return top.real > 0.5
    return top.real > (0.2 if in_tray else 0.3)  # a tray has no pattern that might pass for a die


def _is_overlooked(top: Top, dice: tuple[Die, ...], token: bool) -> bool:
    """The finder misses faint marks and dice flush together, so it has no veto on a sharp thing of a die's size.

    The judge must be surer of one that may be a token or a shadow.
    """
    if not dice or top.moving > SMEARED or not 0.85 < top.size / median(die.size for die in dice) < 1.25:
        return False
    return top.judged > 0.5 if token or _may_be_shadow(top, dice, reach=1.6) else top.judged >= 0.1

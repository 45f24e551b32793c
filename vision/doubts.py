"""Decides whether what was seen can be trusted, and if not, why."""

import math
from statistics import median

from vision import reasons
from vision import thresholds as t
from vision.networks import SYMBOL
from vision.reading import Die
from vision.scene import Scene
from vision.top import Top


def first_doubt(scene: Scene, dice: tuple[Die, ...]) -> str | None:
    """The first thing that a player should mend. In poor light, that is the light."""
    real = [(top, tilt) for top, tilt in zip(scene.tops, scene.tilts, strict=True) if top.is_die]
    steepest = t.COCKED if scene.known.lean is None else t.COCKED_IN_TRAY
    cocked = any(top.cocked > t.PROBABLE or tilt + top.cocked / 2 > steepest for top, tilt in real)
    checks = (
        (scene.hand, reasons.HAND),
        (scene.moved, reasons.MOVED),
        (scene.blot or any(_is_smear(top, dice, scene.in_tray) for top in scene.tops), reasons.BLUR),
        (not dice, reasons.NO_DICE),
        (any(top.hidden > t.LIKELY for top, _ in real), reasons.HIDDEN),
        (cocked or any(top.on_edge for top in scene.tops), reasons.COCKED),
        (any(die.size < t.SMALLEST for die in dice), reasons.SMALL),
        (dice and any(_is_unexplained(top, dice, scene.in_tray) for top in scene.tops), reasons.MAYBE_A_DIE),
        (any(die.value is None and die.face is None for die in dice), reasons.UNTAUGHT),
        (any(die.confidence < t.SURE for die in dice), reasons.UNCLEAR),
    )
    doubt = next((reason for failed, reason in checks if failed), None)
    return (scene.light.reason or doubt) if doubt or scene.light.poor else None


def _is_smear(top: Top, dice: tuple[Die, ...], in_tray: bool) -> bool:
    """A smear looks little like a die, so in a tray, where little else is blurred, a faint one counts.

    The finder takes some for shadows, so it has no say where this cannot be one.
    """
    if not in_tray:
        return top.moving > t.LIKELY and top.is_die
    least = t.NEGLIGIBLE if top.found > t.STRONG else t.MAYBE
    likely = top.real > t.POSSIBLE or (top.judged > least and not _may_be_shadow(top, dice))
    return top.moving > t.MAYBE and likely


def _may_be_shadow(top: Top, dice: tuple[Die, ...]) -> bool:
    return not top.solid and any(math.hypot(die.x - top.x, die.y - top.y) < t.SHADOW * die.size for die in dice)


def _is_unexplained(top: Top, dice: tuple[Die, ...], in_tray: bool) -> bool:
    """Whether a thing is neither a sure die nor surely something else."""
    size = top.size / median(die.size for die in dice)
    if top.real >= t.SURE:  # a tile can bear the same symbol as a die
        return in_tray and top.kind == SYMBOL and size > t.DIE_SIZED[1]
    token = top.kinds[SYMBOL] > t.MAYBE and all(die.value for die in dice)  # among pips, a faint symbol may be one
    if top.real > (t.LIKELY if token else t.MAYBE):
        return True
    if not t.within(size, t.DIE_SIZED):
        return False
    if top.found > t.FIRM and top.judged > (t.LIKELY if top.kind == SYMBOL else t.NEGLIGIBLE):
        return True
    if top.moving > (t.MAYBE if in_tray else t.PROBABLE):
        return False
    if top.found > (t.STRONG if in_tray else t.FIRM) and top.kind not in (1, SYMBOL) and top.certainty > t.PROBABLE:
        return True  # pips on what was judged no die: a domino, or dice so flush that they pass for one
    if in_tray:  # the finder misses faint marks, and here it has no veto
        return top.judged > (t.LIKELY if token or _may_be_shadow(top, dice) else t.POSSIBLE)
    return top.found > t.WEAK and top.judged > (t.LIKELY if top.kind == SYMBOL else t.MAYBE) and top.hidden < t.PROBABLE

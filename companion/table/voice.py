"""What the table says of the present moment. Who speaks it is not decided here."""

import re
import zlib
from collections.abc import Hashable, Iterable
from typing import Literal, NamedTuple

from companion.engine import Face, Model, Seat, called, listed, spoken

from .match import Match
from .readings import Pending

#: What a speech engine could take for markup, a command or phonemes.
_NOT_TEXT = re.compile(r"[<>\[\]{}\\]")
_HOW_TO_LISTEN = "Of two choices, Confirm is the first."


class VoiceSettings(Model, frozen=True):
    """`screen` is the digest of the phone's token that speaks, while `source` is "screen"."""

    source: Literal["off", "speaker", "screen"] = "off"
    screen: str | None = None
    full: bool = False


class Said(Model, frozen=True):
    """A new `id` is something new to say, and makes whatever came before out of date."""

    id: str
    text: str


class Remark(NamedTuple):
    """Something that happened at the tray, and not in the game.

    With `alone`, the question need not follow. With `leads`, what the game made of it does.
    """

    number: int = 0
    text: str = ""
    moment: str | None = None
    alone: bool = False
    leads: bool = False


class Voice:
    def __init__(self) -> None:
        self._last: tuple[Hashable, Said] | None = None
        self._addressed: list[Seat] = []

    def say(
        self, match: Match, served: Seat | None, pending: Pending | None, remark: Remark, moment: str, full: bool
    ) -> Said:
        """Another player's quiet step, or a redraw, leaves what was said as it is."""
        seats = match.active if served is None else [served]
        asked = (
            match.id,
            [_identity(match, seat) for seat in seats[:1]],
            remark.number,
            pending and (pending.id, pending.roll),
        )
        remarked = remark.moment == moment
        news = f"{remark.text * remarked} {_news(match, full) * (not pending and (not remarked or remark.leads))}"
        same_question = self._last is not None and self._last[0] == repr(asked)
        if self._last and same_question and not news.strip():
            return self._last[1]
        if match.game.simultaneous:
            heard = same_question and not match.last.thrown
        else:
            # A question that may be answered early is old by the time that its seat is waited for.
            heard = bool(seats) and match.asked[seats[0]][1] < match.version and self._addressed in ([], seats[:1])
        self._addressed = seats[:1]
        if pending:
            cue = _reading(pending, full)
        elif (remarked and remark.alone) or (not remarked and match.came_by == "play" and heard):
            cue = ""
        else:
            cue = _cue(
                match, seats, full, lost=(remarked and not (remark.leads and remark.text)) or match.came_by != "play"
            )
        text = " ".join(_NOT_TEXT.sub(" ", f"{news} {cue}").split())
        self._last = repr(asked), Said(f"{zlib.crc32(f'{moment}/{remark.number}'.encode()):08x}", text)
        return self._last[1]


def faces_called(faces: Iterable[Face | None]) -> str:
    return listed("unknown" if face is None else spoken(face) for face in faces).capitalize() + "."


def roll_called(pending: Pending) -> str:
    """Colours tell dice apart. Where all but the last are alike, it alone has its colour said."""
    colours = [die.colour for die in pending.wanted.each]
    if len(set(colours)) == 1 or not all(isinstance(face, int) for face in pending.roll):
        return faces_called(pending.roll)
    faces = [spoken(face or 0) for face in pending.roll]
    named = [f"{colour or ''} {face}".strip() for colour, face in zip(colours, faces, strict=True)]
    one_apart = len(colours) > 2 and len(set(colours[:-1])) == 1
    return (", ".join([*faces[:-1], named[-1]]) if one_apart else listed(named)).capitalize() + "."


def _identity(match: Match, seat: Seat) -> Hashable:
    if match.game.simultaneous:
        return match.game.cue(match.state, seat, match.questions[seat])
    return seat, match.asked[seat][1]


def _reading(pending: Pending, full: bool) -> str:
    if pending.reason and not pending.complete:
        return f"{pending.reason} Throw again."
    faces = roll_called(pending)
    if pending.reason:
        return f"Unsure. {pending.reason} {faces} Confirm, or reject?"
    return f"{'Corrected. ' * pending.corrected}{faces}{' Confirm, or reject?' * full}"


def _news(match: Match, full: bool) -> str:
    entry, nobody = match.last, frozenset[Seat]()
    match match.came_by:
        case "start":
            return f"{match.game.called(match.options)}. {_HOW_TO_LISTEN}"
        case "undo":
            return "Undone." + f" {match.summary(match.next, nobody)}" * full if match.next else "Undone."
        case None:
            return ""
    if full:
        return "Redone. " * (match.came_by == "redo") + " ".join(match.told(entry, nobody))
    unheard = entry.source in ("app", "hand") and all(event.secret_of is None for event in entry.events)
    dice = faces_called(each.face for each in entry.thrown) if entry.thrown and unheard else ""
    told = called(match.game, match.state, entry.events) if entry.is_mendable else "Mended."
    return f"{'Redone.' * (match.came_by == 'redo')} {dice} {told}"


def _cue(match: Match, seats: list[Seat], full: bool, lost: bool) -> str:
    """`lost` is whether the table may not know whose turn it is."""
    if match.result:
        winners = match.result.winners
        if not winners:
            return f"The game is lost: {match.result.ending}."
        names = listed(match.players[seat] for seat in winners)
        return f"{names} {'wins' if len(winners) == 1 else 'win'}, with {spoken(match.result.scores[winners[0]])}."
    if not seats:
        return ""
    seat, question = seats[0], match.questions[seats[0]]
    cue = match.game.cue(match.state, seat, question)
    for_all = question.for_all or match.game.simultaneous
    named = len(seats) == 1 < len(match.players) and not for_all and (lost or seat != match.last.seat)
    buttons = question.buttons if full and question.buttons not in cue else ""
    return f"{f'{match.players[seat]}.' * named} {cue} {buttons}"

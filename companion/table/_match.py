"""One game at one version, and what a screen may see of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.engine import (
    Choice,
    Dice,
    Draft,
    Game,
    IllegalAction,
    Pack,
    Position,
    Question,
    Result,
    Seat,
    awaited,
    fields_of,
    plain,
    questions,
    sentences,
)

from ._steps import Entry


@dataclass(frozen=True)
class Match:
    """Immutable, so it can be read without the table's lock.

    `asked` holds, for each seat, the key of its question and the version at which it last acted or that key changed.
    `last` and `next` are the log's entries that undo would remove and redo would bring back. `declined` marks the
    edits to its pack that the table did not want to take up.
    """

    id: str
    game: Game[Any]
    options: dict[str, Any]
    pack_id: str | None
    version: int
    position: Position[Any]
    result: Result | None
    draft: Draft | None
    asked: tuple[tuple[str | None, int], ...]
    last: Entry
    next: Entry | None
    abandoned: bool
    declined: str | None

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def pack(self) -> Pack | None:
        return getattr(self.state, "pack", None)

    @property
    def players(self) -> tuple[str, ...]:
        names: tuple[str, ...] = self.state.names
        return names

    @property
    def seats(self) -> frozenset[Seat]:
        return frozenset(range(len(self.players)))

    @cached_property
    def questions(self) -> dict[Seat, Question]:
        return {} if self.result else questions(self.game, self.state)

    @property
    def active(self) -> list[Seat]:
        return awaited(self.questions)

    def seen_by(self, seats: frozenset[Seat]) -> dict[str, Any]:
        """The game as the API gives it to a screen that holds these seats."""
        pack = self.pack
        return {
            "id": self.id,
            "game": self.game.id,
            "title": self.game.called(self.options),
            "version": self.version,
            "status": "finished" if self.result else "playing",
            "abandoned": self.abandoned,
            "players": list(self.players),
            "options": self.options,
            "pack": pack and {"id": self.pack_id, "name": pack.name, "practice": pack.practice},
            "active": self.active,
            "view": plain(self.game.view(self.state, seats)),
            "actions": [
                _posted(choice, seat)
                for seat, question in self.questions.items()
                if seat in seats or question.shared
                for choice in question.offered
            ],
            "result": plain(self.result),
            "undo": self._summary(self.last, seats) if self.last.n else None,
            "redo": self._summary(self.next, seats) if self.next else None,
        }

    def question(self, seat: Seat) -> dict[str, Any] | None:
        """A seat's question, with the words for its buttons."""
        question = self.questions.get(seat)
        if question is None:
            return None
        offered = _labelled(question.offered, seat)
        return {
            "seat": seat,
            "key": question.key,
            "prompt": question.prompt,
            "choices": offered[: len(question.choices)],
            "random": next(iter(offered[len(question.choices) :]), None),
            "dice": plain(question.dice),
            "confirm": question.confirm and _posted(question.confirm, seat),
            "second": question.second and _posted(question.second, seat),
            "waiting": question.waiting,
            "shared": question.shared,
            "for_all": question.for_all,
        }

    def dice_of(self, seat: Seat) -> Dice:
        dice = self.questions[seat].dice if seat in self.questions else None
        if dice is None:
            raise IllegalAction(f"No dice are awaited from {self.players[seat]} now.")
        return dice

    def corrections(self, seats: frozenset[Seat]) -> dict[str, Any]:
        fields = [
            {
                "name": field.name,
                "label": field.label,
                "group": field.group,
                "value": plain(field.read(self.state)),
                **plain(field.kind),
            }
            for field in fields_of(self.game, self.state)
            if field.secret_of is None or field.secret_of in seats
        ]
        mends = [{"action": plain(mend.action), "label": mend.label} for mend in self.game.mends(self.state)]
        return {"fields": fields, "mends": mends}

    def advice(self, seat: Seat, topic: str) -> Any:
        return plain(self.game.advise(self.state, seat, topic))

    def told(self, entry: Entry, seats: frozenset[Seat]) -> list[str]:
        return sentences(self.game, entry.events, self.players, seats)

    def _summary(self, entry: Entry, seats: frozenset[Seat]) -> str:
        who = "The" if entry.seat is None else f"{self.players[entry.seat]}'s"
        return next(iter(self.told(entry, seats)), f"{who} last step.")


def _posted(choice: Choice, seat: Seat) -> dict[str, Any]:
    return {**plain(choice.action), "seat": seat}


def _labelled(choices: Iterable[Choice], seat: Seat) -> list[dict[str, Any]]:
    return [{"action": _posted(choice, seat), "label": choice.label} for choice in choices]

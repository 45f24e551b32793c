"""A tiny game in which all act at once, in secret: bid a card or roll for one, and the highest bid takes the prize."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from companion.engine import (
    Action,
    Choice,
    Dice,
    Die,
    Edit,
    Event,
    Field,
    Game,
    IllegalAction,
    Model,
    Name,
    Number,
    Pack,
    Question,
    Result,
    Roll,
    State,
    Step,
    changed,
)


class Prize(Model, frozen=True):
    name: Name
    worth: Annotated[int, Meta(ge=0, le=99, title="Worth")] = 1
    marks: tuple[Literal["sun", "moon"], ...] = ()
    rare: bool = False


class Prizes(Pack, frozen=True):
    prizes: tuple[Prize, ...] = ()


class Auction(State, frozen=True):
    pack: Prizes
    bids: tuple[int | None, ...]
    points: tuple[int, ...]
    round: int = 1


class Bid(Action, frozen=True):
    card: int


class TakeBack(Action, frozen=True): ...


class Learn(Edit, frozen=True):
    prize: Prize


class Bade(Event, frozen=True):
    seat: int
    card: int | None


class Shown(Event, frozen=True):
    bids: tuple[int, ...]


class Bids(Game):
    id, title, blurb = "bids", "Bids", "All at once."
    min_players, max_players = 2, 4
    modes = {"box": ("Box", ""), "full": ("Full", "")}  # noqa: RUF012
    state_type, action_types, event_types = Auction, (Bid, TakeBack, Learn), (Bade, Shown)
    practice_pack = Prizes(name="Practice", practice=True, prizes=(Prize("Cup"),))

    def start(self, names, options, pack):
        return Step(Auction(pack, (None,) * len(names), (0,) * len(names), names=names))

    def ask(self, state, seat):
        if state.bids[seat] is not None:
            return Question(f"{state.round}/done", "Wait.", (Choice(TakeBack(), "Take back"),), waiting=False)
        cards = tuple(Choice(Bid(card), str(card)) for card in (1, 2, 3))
        return Question(f"{state.round}/bid", "Bid.", cards, Dice(str(state.round), (Die(), Die(colour="black"))))

    def apply(self, state, seat, action):
        card = action.dice[1] if isinstance(action, Roll) else getattr(action, "card", None)
        state, bade = changed(state, f"bids.{seat}", card), Bade(seat, card, secret_of=seat)
        if None in state.bids:
            return Step(state, (bade,))
        points = tuple(had + (bid == max(state.bids)) for had, bid in zip(state.points, state.bids, strict=True))
        after = replace(state, bids=(None,) * len(points), points=points, round=state.round + 1)
        return Step(after, (bade, Shown(state.bids)))

    def edit(self, state, edit):
        others = tuple(prize for prize in state.pack.prizes if prize.name != edit.prize.name)
        return Step(changed(state, "pack.prizes", (*others, edit.prize)))

    def view(self, state, seen_by):
        bids = [bid if seat in seen_by or bid is None else "hidden" for seat, bid in enumerate(state.bids)]
        return {"round": state.round, "bids": bids, "points": state.points, "prizes": state.pack.prizes}

    def result(self, state):
        winners = tuple(seat for seat, points in enumerate(state.points) if points == max(state.points))
        return Result(state.points, winners, "three rounds") if state.round > 3 else None

    def tell(self, event, names):
        return f"{names[event.seat]} bids {event.card}." if isinstance(event, Bade) else f"The bids: {event.bids}."

    def fields(self, state):
        return [Field(f"points.{seat}", "Points", Number(0, 9), name) for seat, name in enumerate(state.names)]

    def check(self, state):
        if sum(state.points) > 12:
            raise IllegalAction("There are only 12 points.")


BIDS = Bids()


def bid(card, seat):
    return {"type": "bid", "card": card, "seat": seat}

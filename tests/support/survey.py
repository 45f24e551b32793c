"""A tiny game with no template, in which each seat is asked for one value of every kind."""

from companion.engine import (
    Answer,
    Ask,
    Event,
    Game,
    Question,
    Result,
    State,
    Step,
    Value,
    changed,
    keys_for,
)

NUMBER = Ask(Answer("health"), "number", "Its health?", keys_for(range(1, 7)), (1, 40), "Its health")
KEY = Ask(Answer("colour"), "key", "Its colour?", keys_for({"red": "Fire", "blue": "Water"}))
ROW = Ask(Answer("row"), "row", "Its row?", keys_for({"sun": "Sun", "moon": "Moon", "star": "<b>Star"}), (2, 4))
NAME = Ask(Answer("name"), "name", "Its name?")
ASKS = (NUMBER, KEY, ROW, NAME)


class Sheets(State, frozen=True):
    given: tuple[tuple[Value, ...], ...]


class Gave(Event, frozen=True):
    seat: int


class Survey(Game):
    id, title, blurb = "survey", "Survey", "Describe a card."
    min_players, max_players = 1, 2
    modes = {"full": ("Full", "")}  # noqa: RUF012
    state_type, action_types, event_types = Sheets, (), (Gave,)

    def start(self, names, options, pack):
        return Step(Sheets(((),) * len(names), names=names))

    def ask(self, state, seat):
        return next((Question(ask.need, ask.prompt, ask=ask) for ask in ASKS[len(state.given[seat]) :]), None)

    def apply(self, state, seat, action):
        return Step(changed(state, f"given.{seat}", (*state.given[seat], action.value)), (Gave(seat),))

    def view(self, state, seen_by):
        return state

    def result(self, state):
        done = all(len(given) == len(ASKS) for given in state.given)
        return Result((0,) * len(state.names), (), "all given") if done else None

    def tell(self, event, names):
        return f"{names[event.seat]} answers."

    def fields(self, state):
        return ()

    def check(self, state):
        pass


SURVEY = Survey()

"""What a game is. Every method is pure: no I/O, no clock, and no random numbers but those it is handed."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic

from .errors import IllegalAction, Invalid
from .fields import Field
from .model import Action, Event, Options, Pack, Result, S, Seat, Step
from .paths import changed
from .question import Choice, Question, Slip


class Game(ABC, Generic[S]):
    id: str
    title: str
    #: One line for the lobby.
    blurb: str
    min_players: int
    max_players: int
    #: Each way to play, as the lobby offers it: mode -> (name, one line).
    modes: Mapping[str, tuple[str, str]]

    state_type: type[S]
    options_type: type[Options] = Options
    #: The game's own actions and edits. The engine adds `Random`, `Roll`, `Answer` and `Correct`.
    action_types: Sequence[type[Action]]
    event_types: Sequence[type[Event]]
    #: The content for mode `full`, if the game has any. `type(practice_pack)(name=...)` must give an empty pack.
    practice_pack: Pack | None = None
    #: Further read-only packs, by a short id. They are no practice content.
    shipped_packs: Mapping[str, Pack] = MappingProxyType({})
    #: What players call a pack; and, if a game starts with none unless one is chosen, what they call that.
    pack_word: str = "pack"
    without_pack: str | None = None
    #: True if a running game takes up its pack's order and removals too, by `take_up_whole`.
    follows_pack_order: bool = False
    #: False if every screen gets the same view, which is then worked out once for all of them.
    has_secrets: bool = True
    #: True if all play at once. `cue` is then for the whole table: it gives its own names, and is said when it changes.
    simultaneous: bool = False
    #: The symbols on the game's dice, which calibration offers to learn.
    symbols: Sequence[str] = ()
    #: Calculators that store nothing: JSON in, JSON or models out. Each is served at `POST /api/v1/GAME/NAME`.
    tools: Mapping[str, Callable[[Any], Any]] = MappingProxyType({})

    @abstractmethod
    def start(self, names: tuple[str, ...], options: Any, pack: Any, /) -> Step[S]:
        """The opening state. Raise `Invalid` if these options or this pack cannot make a game."""

    @abstractmethod
    def ask(self, state: S, seat: Seat, /) -> Question | None:
        """What this seat may do now. Until there is a result, some seat is waited for and is offered an action."""

    @abstractmethod
    def apply(self, state: S, seat: Seat, action: Action, /) -> Step[S]:
        """Carry out an action of a seat that has a question, and every automatic step after it.

        The engine has checked a `Roll` against the dice asked for, and an `Answer` against its `Ask`. It refuses an
        action that is neither listed nor free-form, but only after this method has had the chance to say why with
        `IllegalAction`.
        """

    @abstractmethod
    def view(self, state: S, seen_by: frozenset[Seat], /) -> object:
        """What a screen that holds these seats may see, best as a model. The table screen holds none."""

    @abstractmethod
    def result(self, state: S, /) -> Result | None: ...

    @abstractmethod
    def tell(self, event: Any, names: Sequence[str], /) -> str:
        """The event as a sentence that a player can check against the rule book."""

    @abstractmethod
    def fields(self, state: S, /) -> Iterable[Field[S]]:
        """Everything that the table may correct. The engine adds the players' names."""

    @abstractmethod
    def check(self, state: S, /) -> None:
        """Raise `IllegalAction` if an invariant is broken. It guards edits and imports, and watches simulations."""

    def draw(self, state: S, seat: Seat, rng: random.Random, /) -> Action:
        """The outcome that `random` stands for, where the question awaits chance other than dice."""
        raise IllegalAction("There is nothing to draw now.")

    def deal(self, state: S, rng: random.Random, /) -> Step[S] | None:
        """Chance that needs no tap, such as a shuffle. It is called after every action until it gives None."""
        return None

    def edit(self, state: S, edit: Any, /) -> Step[S]:
        """Carry out one of the game's own `Edit`s. Raise `Stale` if what it replaces has changed."""
        raise IllegalAction(f"{self.title} has no such edit.")

    def settle(self, state: S, /) -> Step[S]:
        """The automatic steps that an edit or a correction has made due."""
        return Step(state)

    def mends(self, state: S, /) -> Iterable[Choice]:
        """One-tap edits that are likely now. They head the corrections page."""
        return ()

    def slip(self, state: S, seat: Seat, action: Action, /) -> Slip | None:
        """The likely slip in an action that was taken in this state. The latest head the corrections page too."""
        return None

    def at_tray(self, state: S, questions: Mapping[Seat, Question], /) -> Seat | None:
        """The seat that the tray and the two buttons serve."""
        return next((seat for seat, asked in questions.items() if asked.dice or asked.confirm or asked.second), None)

    def lit(self, state: S, awaited: list[Seat], /) -> list[Seat]:
        """The seats whose turn it is, on the LEDs and the table screen."""
        return awaited

    def call(self, state: S, events: Sequence[Any], /) -> str:
        """What a step's public events led to, in as few words as the ear needs. Its dice have been called already."""
        return " ".join(self.tell(event, state.names) for event in events)

    def cue(self, state: S, seat: Seat, question: Question, /) -> str:
        """The question for the ear, with what the buttons do. "A, or b?" means Confirm for a, and the second for b.

        If the turn has just come to this seat, its name has been called already. Everybody hears this.
        """
        return f"{question.prompt} {question.buttons}"

    def advise(self, state: S, seat: Seat, topic: str, /) -> object:
        """Odds or best play, worked out only on request, from what this seat may know."""
        raise Invalid(f"{self.title} has no advice called {topic!r:.40}.")

    def bot(self, state: S, seat: Seat, question: Question, rng: random.Random, /) -> Action:
        """A sensible player, for `companion simulate`."""
        return rng.choice(question.offered).action

    def course(self, state: S, /) -> Mapping[str, int]:
        """The few public numbers that tell the story of a game, for its chart."""
        return {}

    def options_in(self, state: S, /) -> Options | None:
        """The options as they now stand, if play can change them."""
        return None

    def called(self, options: Mapping[str, object], /) -> str:
        """The title under which a game with these options is listed and its results are added up."""
        return self.title

    def low_wins(self, options: Mapping[str, object], /) -> bool:
        return False

    def progress(self, state: S, /) -> str:
        """How far the game has got, in a few words for the lobby."""
        return ""

    def uses_pack(self, options: Any, /) -> bool:
        return self.practice_pack is not None

    def take_up(self, state: S, pack: Any, /) -> S:
        """The state with an edited pack. Each of the pack's own lists keeps its order, and may have grown."""
        return changed(state, "pack", pack)

    def take_up_whole(self, state: S, pack: Any, places: Mapping[str, Sequence[int | None]], /) -> S:
        """With `follows_pack_order`, `places` gives for each of the pack's lists where its entries were."""
        return self.take_up(state, pack)

    def own_options(self, state: S, options: Any, /) -> Any:
        """For a rematch: the options, less those that came from the pack, which may have been edited since."""
        return options

    def check_pack(self, pack: Any, /) -> list[str]:
        """Raise `Invalid`, naming the entry and the field, for what the schema cannot catch. Return any warnings."""
        return []

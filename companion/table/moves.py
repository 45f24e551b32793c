"""One action as a row of the log."""

from companion.engine import Action, Game, Position, Random, Roll, Seat, State

from .chapters import Source, Thrown


def source_of(action: Action) -> Source | None:
    """For an action that no camera read."""
    return "app" if isinstance(action, Random) else "hand" if isinstance(action, Roll) else None


def thrown_in(game: Game[State], before: State, after: Position[State], seat: Seat | None) -> tuple[Thrown, ...]:
    asked = game.ask(before, seat) if isinstance(after.action, Roll) and seat is not None else None
    if not (asked and asked.dice and isinstance(after.action, Roll)):
        return ()
    faces = after.action.dice
    dice = asked.dice.sized(len(faces)).each
    return tuple(Thrown(face, die.colour or die.label, die.faces) for face, die in zip(faces, dice, strict=True))

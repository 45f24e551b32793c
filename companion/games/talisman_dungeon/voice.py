"""The turn, for the ear. What a player has just tapped or read on a real card is not read back."""

from collections.abc import Iterator, Sequence

from companion.engine import Event, Question, Seat, count, listed, spoken

from . import events as told
from .combat import awaited_dice, sides, winner_and_loser
from .state import ENTRANCE, Delve, Fight
from .words import tell


def call(delve: Delve, events: Sequence[Event]) -> str:
    return " ".join(line for event in events for line in _lines(delve, event))


def _lines(delve: Delve, event: Event) -> Iterator[str]:
    match event:
        case told.Entered(seat) if seat == delve.turn:
            yield f"{delve.names[seat]} enters."
        case told.Traded(seat):
            yield f"Strength is now {spoken(delve.trait(seat, 'strength'))}."
        case told.TriedDoor(_, die, craft):
            yield "Open." if die < craft else "Shut."
        case told.Did(_, "slip-through"):
            yield "Open."
        case told.Did(seat, "lose-life") if delve.counts("lives") and (lives := delve.heroes[seat].lives):
            yield f"{_counted(lives, 'life', 'lives').capitalize()} left."
        case told.Arrived(grave=True):
            yield "Cleared already."
        case told.Drew(_, cards) if cards:
            yield f"{listed(cards)}."
        case told.Faced(_, trait, value):
            yield f"Against {trait.capitalize()} {spoken(value)}."
        case told.Stays() if delve.box:
            yield "The Enemy stays."
        case told.Cleared(_, _, draw, keep) if delve.box:
            yield f"Draw {_counted(draw, 'treasure')}{f', keep {spoken(keep)}' * (keep < draw)}. Place a grave marker."
        case told.Kept(_, cards):
            yield f"Treasure: {listed(cards)}."
        case told.Died(seat):
            yield f"{delve.names[seat]} dies."
        case told.Affected(_, card, changes) if changes:
            yield tell(event, delve.names).removeprefix(f"{card}: ")
        case told.Left() | told.Seized() | told.Claimed() | told.Did(_, "miss" | "retire"):
            yield tell(event, delve.names)


def cue(delve: Delve, seat: Seat, question: Question) -> str:
    hero = delve.heroes[seat]
    if hero.status in ("new", "dead"):
        return "Tap in your character." if hero.status == "new" else "Tap to start anew, or to stay out."
    if delve.fight:
        return _fight(delve, delve.fight, question)
    match delve.phase:
        case "roll":
            may_leave = hero.at == ENTRANCE and bool(hero.objects)
            return f"Roll.{' Second trades trophies.' * bool(question.second)}{' To leave, tap.' * may_leave}"
        case "move":
            return f"Move {spoken(delve.move)}. " * (not delve.blocked) + _ways(delve, question)
        case "door":
            return f"Secret door. Roll under {spoken(delve.trait(seat, 'craft'))}."
        case "meet" if delve.box and delve.encounter.won:
            return "Tap the next Enemy, or Confirm for none."
        case "meet" if delve.box and delve.encounter.due:
            return f"Draw {spoken(delve.encounter.due)}. Tap an Enemy, or Confirm for none."
        case "meet":
            return "Tap to attack, or Confirm to go on."
        case "keep":
            scene = delve.encounter
            offer = listed(map(delve.object_name, scene.offer))
            return f"{offer}. " * (not scene.kept) + f"Tap {spoken(scene.reward[1] - len(scene.kept))} to keep."
        case "drop":
            too_many = spoken(len(hero.objects) - delve.capacity(seat)).capitalize()
            return f"{too_many} too many. {'Drop one, or carry all?' if question.confirm else 'Tap one to drop.'}"
    return "Tap how many treasures you carry out."


def _ways(delve: Delve, question: Question) -> str:
    if not question.confirm:
        return "Tap where you stop."
    corridor = "quiet corridor" if delve.box else "corridor"
    return (
        f"{corridor.capitalize()}, or secret door? Else tap." if question.second else f"Confirm a {corridor}, or tap."
    )


def _fight(delve: Delve, fight: Fight, question: Question) -> str:
    rival = None if fight.rival is None else delve.names[fight.rival]
    if delve.phase == "prize":
        return "Confirm takes a life. Else tap."
    if delve.phase == "fight":
        other = rival or "the Enemy"
        match awaited_dice(delve, fight):
            case [0]:
                return f"Roll for {delve.names[delve.turn]}." if rival else "Roll."
            case [1]:
                return f"Roll for {other}."
        return f"Roll both: {delve.options.enemy_die} for {other}."
    own, theirs = map(sum, sides(delve, fight))
    if own == theirs:
        return f"{spoken(own).capitalize()} all. Confirm."
    if rival:
        winner = delve.names[winner_and_loser(delve, fight)[0]]
        return f"{winner} wins, {spoken(max(own, theirs))} to {spoken(min(own, theirs))}. Confirm."
    score = f"{spoken(own)} to {spoken(theirs)}"
    if own < theirs:
        return f"Lost, {score}. Lose a life, or saved?"
    return f"Won, {score}. {'Done, or another Enemy?' if question.second else 'Confirm.'}"


def _counted(number: int, one: str, many: str | None = None) -> str:
    return count(number, one, many).replace(str(number), spoken(number), 1)

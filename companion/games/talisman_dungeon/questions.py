"""The one next step, in words and on the two buttons."""

from collections.abc import Callable

from companion.engine import Action, Choice, Dice, Die, Question, Seat, count

from . import moves as do
from .combat import awaited_dice, margin, sides, winner_and_loser
from .encounter import rivals
from .movement import shut_in, within_reach
from .odds import of_door
from .pack import MOST_ROOMS
from .state import ENTRANCE, REAL, TRAITS, TROPHY_PRICE, Delve, Fight
from .turn import overloaded

#: The Enemies that are listed. Any other value can be typed.
_PAD = tuple(
    Choice(do.Meet(trait, value), f"{trait.capitalize()} {value}") for trait in TRAITS for value in range(1, 13)
)
_NEW_ROOMS = tuple(
    Choice(do.Discover(level, chamber), f"New level {level} {'chamber' if chamber else 'room'}")
    for chamber in (False, True)
    for level in range(1, 7)
)


def ask(delve: Delve, seat: Seat) -> Question | None:
    if delve.heroes[seat].status in ("new", "dead"):
        return _character(delve, seat)
    if seat != actor(delve):
        return None
    if delve.fight:
        return _IN_A_FIGHT[delve.phase](delve, delve.fight)
    return _OTHERWISE[delve.phase](delve)


def actor(delve: Delve) -> Seat:
    """The seat that the table waits for, which is not always the one whose turn it is."""
    if delve.phase == "prize" and delve.fight:
        return winner_and_loser(delve, delve.fight)[0]
    laden = overloaded(delve) if delve.phase == "drop" else None
    return delve.turn if laden is None else laden


def _key(delve: Delve, *more: object) -> str:
    return "/".join(map(str, (delve.turns, delve.turn, delve.phase, *more)))


def _any_screen(delve: Delve) -> bool:
    """Whatever screen is awake may say what the real cards are, unless that would hide a choice of character."""
    return delve.box and all(hero.status not in ("new", "dead") for hero in delve.heroes)


def _character(delve: Delve, seat: Seat) -> Question:
    """It may be answered early, so that everybody sets up at once."""
    choices = [Choice(do.Choose(index), each.name) for index, each in enumerate(delve.pack.characters)]
    if delve.box:
        choices.append(Choice(do.Enter(), "Enter with Strength 3 and Craft 3"))
    status, prompt = delve.heroes[seat].status, "Choose your character."
    if status == "dead":
        choices.append(Choice(do.Retire(), "Stay out of the game"))
        prompt = "Your character is dead. Start anew?"
    return Question(status, prompt, tuple(choices), waiting=seat == actor(delve))


def _roll(delve: Delve) -> Question:
    hero, choices = delve.hero, []
    if delve.counts("trophies") and (gain := hero.trophies // TROPHY_PRICE):
        lost = f", and lose the other {surplus}" if (surplus := hero.trophies % TROPHY_PRICE) else ""
        choices.append(Choice(do.Trade(), f"Trade {gain * TROPHY_PRICE} trophy points for {gain} Strength{lost}"))
    trade = next(iter(choices), None)
    if hero.at == ENTRANCE:
        choices.append(Choice(do.Leave(), "Leave the dungeon"))
    return Question(_key(delve), "Roll to move.", tuple(choices), Dice(_key(delve), (Die(),)), second=trade)


def _move(delve: Delve) -> Question:
    key, prompt = _key(delve, delve.move, delve.blocked), f"Move {delve.move}. Where do you stop?"
    if delve.mapped:
        return Question(key, prompt, tuple(Choice(way, _way(delve, way)) for way in within_reach(delve)))
    corridors = [Choice(do.Corridor(), "Corridor")]
    if delve.box:
        corridors = [Choice(do.Corridor(quiet=True), "Corridor, no fight"), Choice(do.Corridor(), "Corridor, a fight")]
    door = None if delve.blocked else Choice(do.Door(), "Secret door")
    choices = (
        *corridors,
        *([door] if door else []),
        Choice(do.Entrance(), "Entrance"),
        *(Choice(do.Visit(at), room.name) for at, room in enumerate(delve.rooms)),
        *(_NEW_ROOMS if len(delve.rooms) < MOST_ROOMS else ()),
    )
    prompt = "The door stays shut, and the move ends. Where are you?" if delve.blocked else prompt
    return Question(key, prompt, choices, confirm=corridors[0], second=door, shared=_any_screen(delve))


def _way(delve: Delve, way: Action) -> str:
    match way:
        case do.Visit(at):
            return delve.rooms[at].name
        case do.Corridor(depth):
            return f"Corridor, {'on' if depth >= delve.hero.depth else 'back'} to step {depth}"
    return "Entrance"


def _door(delve: Delve) -> Question:
    craft, odds = delve.trait(delve.turn, "craft"), of_door(delve, delve.turn)
    door = "The way out is a secret door" if shut_in(delve) else "A secret door"
    prompt = f"{door}: roll under your Craft of {craft}. The chance is {odds.win} in 6."
    return Question(_key(delve), prompt, dice=Dice(_key(delve), (Die(),)))


def _meet(delve: Delve) -> Question:
    scene = delve.encounter
    attacks = [
        Choice(do.Attack(rival, trait), f"Attack {delve.names[rival]}{' by Craft' if trait == 'craft' else ''}")
        for rival in rivals(delve)
        for trait in TRAITS
    ]
    if not delve.box or not (scene.due or scene.won):
        go_on = Choice(do.GoOn(), "Encounter the space")
        return Question(_key(delve), "Attack, or encounter the space?", (go_on, *attacks), confirm=go_on)
    go_on = Choice(do.GoOn(), "No other Enemy" if scene.won or delve.here.guarded else "No Enemy")
    prompt = "What else must you fight?" if scene.won else f"Draw {count(scene.due, 'card')}. Any Enemy?"
    return Question(_key(delve, scene.won), prompt, (go_on, *attacks, *_PAD), confirm=go_on, shared=_any_screen(delve))


def _fight(delve: Delve, fight: Fight) -> Question:
    """A sure reading needs no Confirm here, as the result does not stand until it is accepted."""
    other = "the Enemy" if fight.rival is None else delve.names[fight.rival]
    colour = None if delve.options.enemy_die == "thrown-second" else delve.options.enemy_die
    dice = (
        Die(label="Your die" if fight.rival is None else "Attacker"),
        Die(colour=colour, label="Enemy" if fight.rival is None else "Defender"),
    )
    wanted = awaited_dice(delve, fight)
    prompt = {
        (0,): "Throw your die." if fight.rival is None else f"Throw one die for {delve.names[delve.turn]}.",
        (1,): f"Throw {f'the {colour} die' if colour else 'one die'} for {other}.",
        (0, 1): f"Throw both dice: {colour} is for {other}.",
    }[tuple(wanted)]
    key = _key(delve, fight.trait, *fight.dice)
    evade = Choice(do.Evade(), "Evade")
    return Question(
        key, prompt, (evade,), Dice(key, tuple(dice[side] for side in wanted), auto=True), shared=_any_screen(delve)
    )


def _verdict(delve: Delve, fight: Fight) -> Question:
    own, other = map(sum, sides(delve, fight))
    ahead, second, score = margin(delve, fight), None, f"{own} to {other}"
    outcome = "You win" if ahead > 0 else "You lose" if ahead else "A stand-off"
    label, whose = "Let it stand", ("yours", "theirs")
    if fight.rival is not None:  # both phones show this, so neither is "you"
        whose = (f"{delve.names[delve.turn]}'s", f"{delve.names[fight.rival]}'s")
        outcome = f"{delve.names[winner_and_loser(delve, fight)[0]]} wins" if ahead else outcome
        score = f"{max(own, other)} to {min(own, other)}"
    elif ahead < 0:
        label, second = "Lose a life", Choice(do.Accept(saved=True), "The life is saved")
    elif ahead > 0:
        label = "Take the win"
        if delve.box and not all(delve.here.band(trait).value for trait in TRAITS):
            second = Choice(do.Accept(more=True), "Won, but another Enemy is here")
    stand = Choice(do.Accept(), label)
    choices = (
        stand,
        *([second] if second else []),
        Choice(do.Reroll("own"), f"Reroll {whose[0]}"),
        Choice(do.Reroll("other"), f"Reroll {whose[1]}"),
        Choice(do.Evade(), "Evade"),
    )
    key, prompt = _key(delve, fight.trait, own, other), f"{outcome}, {score}."
    return Question(key, prompt, choices, confirm=stand, second=second, shared=_any_screen(delve))


def _prize(delve: Delve, fight: Fight) -> Question:
    loser = winner_and_loser(delve, fight)[1]
    hero, life = delve.heroes[loser], Choice(do.Take("life"), "Take a life")
    objects = dict.fromkeys(hero.objects if delve.counts("objects") else (REAL,))
    choices = (
        life,
        *(Choice(do.Take("object", card), f"Take {delve.object_name(card)}") for card in objects),
        *([Choice(do.Take("gold"), "Take a gold")] if hero.gold or not delve.counts("gold") else []),
        Choice(do.Take("nothing"), "Nothing: the life is saved"),
    )
    return Question(_key(delve), f"What do you take from {delve.names[loser]}?", choices, confirm=life)


def _keep(delve: Delve) -> Question:
    scene = delve.encounter
    choices = tuple(Choice(do.Keep(card), delve.object_name(card)) for card in dict.fromkeys(scene.offer))
    prompt = f"Keep {scene.reward[1] - len(scene.kept)} of these treasures: tap one to take it."
    return Question(_key(delve, len(scene.kept)), prompt, choices)


def _drop(delve: Delve) -> Question:
    seat = actor(delve)
    objects = delve.heroes[seat].objects
    choices = [Choice(do.Drop(card), f"Drop {delve.object_name(card)}") for card in dict.fromkeys(objects)]
    key = _key(delve, len(objects))
    prompt = f"You hold {count(len(objects), 'object')}, and can carry {delve.capacity(seat)}."
    if not delve.box:
        return Question(key, f"{prompt} Tap one to drop.", tuple(choices))
    more = Choice(do.CarryMore(), "I can carry them all")
    return Question(key, prompt, (*choices, more), confirm=next(iter(choices), None), second=more)


def _tally(delve: Delve) -> Question:
    choices = tuple(Choice(do.Tally(treasures), str(treasures)) for treasures in range(12))
    return Question(_key(delve), "How many treasures do you carry out?", choices)


_IN_A_FIGHT: dict[str, Callable[[Delve, Fight], Question]] = {"fight": _fight, "verdict": _verdict, "prize": _prize}
_OTHERWISE: dict[str, Callable[[Delve], Question]] = {
    "roll": _roll,
    "move": _move,
    "door": _door,
    "meet": _meet,
    "keep": _keep,
    "drop": _drop,
    "tally": _tally,
}

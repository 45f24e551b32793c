"""One player's round on a phone sheet: rules 2 to 4, and what a chest gives.

A player taps rooms, never dice. The turn keeps every pairing that could have made the marks so far, so a first mark
never spoils a second that some pairing allows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from msgspec import structs

from companion.engine import IllegalAction, Seat

from .dice import Pairing, pairings
from .map import Map, Room
from .moves import ABILITIES, Ability, Cause, Done, Mark, Take, Using
from .state import CHARGES, EXTRA_LIFE, TORCHES, Delve, Plan, Sheet
from .targets import Targets, targets

PAIRS = 2


@dataclass(frozen=True, eq=False)
class Turn:
    map: Map
    sheet: Sheet
    #: The pairings that fit the marks so far.
    pairings: Sequence[Pairing]
    #: The black die is this player's to use: they are active, or have paid.
    has_black: bool
    may_waive: bool = False
    solo: bool = False
    #: The steps that led here.
    plan: Plan = ()
    used: int = 0
    hurt_a_monster: bool = False
    promised: bool = False
    said_done: bool = False

    @cached_property
    def targets(self) -> Targets:
        return targets(self.map, self.sheet.marks, self.sheet.numbers)

    @cached_property
    def abilities_on_offer(self) -> tuple[Ability, ...]:
        """Rule 10: a visited chest gives one ability not yet taken."""
        if self.map.count("chest", self.sheet.marks) <= len(self.sheet.abilities):
            return ()
        return tuple(ability for ability in ABILITIES if ability not in self.sheet.abilities)

    @property
    def done(self) -> bool:
        """With both pairs used and nothing more to decide, a player need not say so."""
        holds_torch = self.sheet.torches and self.targets.by_torch
        return self.said_done or (self.used == PAIRS and not self.abilities_on_offer and not holds_torch)

    @property
    def unused(self) -> int:
        """Rule 4: the pairs that cost damage. Alone, the second is free once a monster is hurt."""
        return 0 if self.solo and self.hurt_a_monster and self.used else PAIRS - self.used

    @property
    def costs(self) -> list[tuple[Cause, int]]:
        """The damage that ending the round here would bring, whatever the others do."""
        by_hand = sorted(self.map.room_of[s.space] for s in self.plan if isinstance(s, Mark) and s.using == "hand")
        costs: list[tuple[Cause, int]] = [("pairs", self.unused), ("solo", int(self.solo and not self.hurt_a_monster))]
        return costs + [("reward", self.map.spaces[room].reward.damage) for room in by_hand]

    @property
    def may_stop(self) -> bool:
        """Rule 4: a pair that can be used must be, but never by a charge or a torch."""
        return self.may_waive or not self.unused or not (self.promised or self.usable)

    @cached_property
    def usable(self) -> dict[Room, int]:
        """The rooms that the next pair can mark at no cost, each with the most pairs that the round can then use."""
        return self.prospects(self.has_black)

    def prospects(self, black: bool) -> dict[Room, int]:
        """`usable`, with or without the black die."""
        if self.used == PAIRS:
            return {}
        allowed = [each for each in self.pairings if black or not each.black]
        single, armoured, _ = self.targets
        if self.used:
            seconds = {each.second.value for each in allowed}
            return {room: PAIRS for room, taken in single.items() if not seconds.isdisjoint(taken)}
        firsts = {each.first.value for each in allowed}
        found = {
            room: PAIRS if self._leaves_a_second(room, allowed) else 1
            for room, taken in single.items()
            if not firsts.isdisjoint(taken)
        }
        for room, taken in armoured.items():
            if any(each.first.value in taken and each.second.value in taken for each in allowed):
                found[room] = PAIRS
        return found

    def _leaves_a_second(self, room: Room, allowed: Sequence[Pairing]) -> bool:
        """Rule 3: the second pair may build on the first."""
        now = self.targets.single
        seconds = {each.second.value for each in allowed if each.first.value in now[room]}
        # No mark closes another space, so the sheet after the first mark is worked out only if no such space serves.
        if any(not seconds.isdisjoint(now[other]) for other in now if other != room and other in self.map.spaces):
            return True
        then = targets(self.map, self.map.marked(self.sheet.marks, room), self.sheet.numbers).single
        return any(not seconds.isdisjoint(taken) for taken in then.values())

    @cached_property
    def options(self) -> tuple[tuple[Room, Using], ...]:
        """Every mark that may be made now."""
        if self.abilities_on_offer:
            return ()
        by_hand: list[tuple[Room, Using]] = [
            (room, "hand") for room in self.map.of_kind("note") if not self.sheet.marks[room]
        ]
        return tuple(by_hand) if self.done else (*self._options_in_play(), *by_hand)

    def _options_in_play(self) -> Iterator[tuple[Room, Using]]:
        due = 1 if self.may_waive else max(self.usable.values(), default=1)
        free = [room for room, pairs in self.usable.items() if pairs >= due or (self.solo and self._hurts(room))]
        yield from ((room, "dice") for room in free)
        if self.sheet.charges and not self.has_black:
            for room, pairs in self.prospects(black=True).items():
                if room not in free and (pairs >= due or (self.solo and self._hurts(room))):
                    yield room, "charge"
        for room in self.usable:
            if room not in free and (self.sheet.torches or room in self.map.of_kind("chest")):
                yield room, "promise"
        if self.sheet.torches:
            yield from ((room, "torch") for room in self.targets.by_torch)

    def _hurts(self, room: Room) -> bool:
        if room in self.map.of_kind("fist"):
            return not all(self.map.full(monster, self.sheet.marks) for monster in self.map.monsters)
        return room in self.map.monsters

    def after(self, step: Mark | Take | Done) -> "Turn":
        return replace(self._stepped(step), plan=(*self.plan, step))

    def _stepped(self, step: Mark | Take | Done) -> "Turn":
        match step:
            case Mark(space, using):
                room = self.map.room_of.get(space)
                if room is None or (room, using) not in self.options:
                    raise IllegalAction(self._why_not(room, using))
                return self._marked(room, using)
            case Take(ability):
                if ability not in self.abilities_on_offer:
                    raise IllegalAction("A chest gives one ability that you have not yet taken.")
                return replace(self, sheet=_with_ability(self.sheet, ability))
        if self.done:
            raise IllegalAction("You are already done with this round.")
        if self.abilities_on_offer:
            raise IllegalAction("First choose what the chest gives.")
        if not self.may_stop:
            raise IllegalAction("A pair that can be used must be used.")
        return replace(self, said_done=True)

    def _marked(self, room: Room, using: Using) -> "Turn":
        sheet, fitting, used = self.sheet, self.pairings, self.used
        marks = self.map.marked(sheet.marks, room)
        if using in ("torch", "hand"):
            pass
        elif (taken := self.targets.armoured.get(room)) is not None:
            fitting = [each for each in fitting if each.first.value in taken and each.second.value in taken]
            marks, used = self.map.marked(marks, room), PAIRS
        else:
            taken = self.targets.single[room]
            # A chest's charges cannot pay for the pair that opened it.
            could_pay = self.has_black or sheet.charges
            pairs = ((each, each.second if used else each.first) for each in fitting)
            fitting = [each for each, pair in pairs if pair.value in taken and (could_pay or not pair.black)]
            used += 1
        charges, torches = sheet.charges - (using == "charge"), sheet.torches - (using == "torch")
        return replace(
            self,
            sheet=structs.replace(sheet, marks=marks, charges=charges, torches=torches),
            pairings=fitting,
            used=used,
            has_black=self.has_black or using == "charge",
            hurt_a_monster=self.hurt_a_monster or self._hurts(room),
            promised=self.promised or using == "promise",
        )

    def _why_not(self, room: Room | None, using: Using) -> str:
        if room is None:
            return "This dungeon has no such space."
        if self.abilities_on_offer:
            return "First choose what the chest gives."
        if self.map.full(room, self.sheet.marks):
            return (
                "That monster is already defeated." if room in self.map.monsters else "That space is already visited."
            )
        if (using == "hand") != (room in self.map.of_kind("note")):
            return "A space with a note is marked by hand, and no other is."
        if self.done:
            return "You are done with this round. Take back a choice to change it."
        if room not in self.targets.single and room not in self.targets.armoured:
            return "That is not beside a visited space."
        if using == "torch":
            if not self.sheet.torches:
                return "You have no torch."
            return "A torch cannot hurt armour." if room in self.map.monsters else "That is not beside a visited space."
        if (room, "dice") in self.options:
            return "Your dice mark that at no cost."
        if (room, "charge") in self.options:
            return "That needs the black die, which costs a charge."
        if room in self.usable:
            return "That would leave a pair unused, and another pairing uses both."
        if room in self.targets.armoured:
            return "An armoured monster is hurt only by both pairs in one round."
        return "No pair that you have left makes that number."


def _with_ability(sheet: Sheet, ability: Ability) -> Sheet:
    """Rule 10."""
    return structs.replace(
        sheet,
        abilities=(*sheet.abilities, ability),
        shield=EXTRA_LIFE if ability == "life" else sheet.shield,
        torches=TORCHES if ability == "torch" else sheet.torches,
        charges=min(sheet.charges + CHARGES, 2 * CHARGES) if ability == "charges" else sheet.charges,
    )


def turn_of(delve: Delve, seat: Seat, steps: int | None = None) -> Turn:
    """A seat's turn after its plan, or its first few steps. It stops at a step that a correction has made illegal."""
    solo = delve.options.solo_rules and len(delve.names) == 1
    rules = (seat == delve.active, delve.options.may_waive, solo)
    return _followed(delve.map, delve.sheets[seat], delve.dice, rules, delve.plans[seat][:steps])


@lru_cache(maxsize=128)
def _followed(map_: Map, sheet: Sheet, dice: tuple[int, ...], rules: tuple[bool, bool, bool], plan: Plan) -> Turn:
    if not plan:
        return Turn(map_, sheet, pairings(dice), *rules)
    turn = _followed(map_, sheet, dice, rules, plan[:-1])
    try:
        return turn.after(plan[-1]) if turn.plan == plan[:-1] else turn
    except IllegalAction:
        return turn

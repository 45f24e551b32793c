"""What the table may correct. Copying the board and ticking the checklist are corrections too."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from companion.engine import Field, Flag, IllegalAction, ListOf, Number, OneOf, Text, changed

from .effects import set_health, set_research, set_steelheart_research
from .equipment import equip
from .pack import TOP_OF_A_TRACK, EpicCard, ReckonersPack, Rewards
from .position import HIGHEST, MOST_PIECES
from .reading import fit_brackets, merge_twin, rewrite, seat_epic, with_row
from .state import MOST_CARDS, MOST_ROUNDS, ON_OFFER, POPULATION, City, Report
from .symbols import LONGEST_ROW, ROW_SYMBOLS, TRACKS
from .words import face_name, rewards_named, symbol_name

_SYMBOLS = tuple((symbol, symbol_name(symbol)) for symbol in ROW_SYMBOLS)
_ICONS = tuple((icons, str(icons)) for icons in range(10))
_SPACES = OneOf(((None, "not known"), *((spaces, str(spaces)) for spaces in range(1, LONGEST_ROW + 1))))
_SUPPLY = (
    ("enforcement", "Enforcement figures", 0, MOST_PIECES),
    ("barricades", "Barricades", 0, MOST_PIECES),
    ("base", "Steps in the base", 0, 9),
    ("research", "Top of the research track", 1, TOP_OF_A_TRACK),
    ("health", "Top of the health track", 1, TOP_OF_A_TRACK),
)


def fields(city: City) -> Iterator[Field[City]]:
    yield _tally("population", "Population", Number(0, max(POPULATION, city.population)), "", "The population")
    yield _tally("base", "Base marker, steps from the top", Number(0, min(city.limits.base, 9)), "", "The base marker")
    if not city.on_the_board:
        yield _tally("money", "Money", Number(0, HIGHEST), "", "The team's money")
    if city.round:
        yield Field("round", "Round", Number(1, MOST_ROUNDS))
    yield from _team(city) if city.full else _box_stage(city)
    yield from _steelheart(city)
    for index in range(len(city.districts)):
        yield from _district(city, index)
    for who in range(len(city.team)):
        yield from _reckoner(city, who)
    if city.stage == "checklist" and city.report:
        yield from _checklist(city.report)
    for index, district in enumerate(city.districts):
        if district.epic:
            yield from _epic_card(city, index)
    yield from _board(city)
    for name, label, low, high in _SUPPLY:
        if getattr(city.pack.supply, name) is not None:
            yield Field(f"pack.supply.{name}", label, Number(low, high), "The box", printed=True)


def _tally(
    name: str, label: str, kind: Number, group: str, subject: str, put: Callable[[City, int], City] | None = None
) -> Field[City]:
    def tell(old: int, new: int) -> str:
        return f"{subject} goes {'down' if new < old else 'up'} to {new}."

    return Field(name, label, kind, group, put=put, tally=True, tell=tell)


def _either(yes: str, no: str) -> Callable[[bool, bool], str]:
    return lambda _, new: yes if new else no


def _districts(city: City) -> OneOf:
    return OneOf(tuple((index, f"district {index + 1}") for index in range(len(city.districts))))


def _box_stage(city: City) -> Iterator[Field[City]]:
    def jump(city: City, stage: Any) -> City:
        return (
            replace(city, stage="board", round=max(1, city.round), report=None, unspent=None)
            if stage == "board"
            else city
        )

    now = {"set-up": "set-up", "prologue": "prologue", "phase": "Epic phase", "checklist": "checklist"}
    stages = {city.stage: now.get(city.stage, city.stage), "board": "Reckoner phase"}
    yield Field("stage", "Step", OneOf(tuple(stages.items())), put=jump)


def _team(city: City) -> Iterator[Field[City]]:
    owned = {name for reckoner in city.team for name in reckoner.equipment}
    cards = tuple((card.name, card.name) for card in city.pack.equipment if card.name not in owned)
    yield Field("offer", "Equipment on offer", ListOf(cards, ON_OFFER), put=_put_offer)
    if city.stage == "steal":
        yield Field("dice_owed", "Dice to give up", Number(0, HIGHEST))
    if city.stage == "roll":
        seats = OneOf(tuple(enumerate(city.names)))
        yield Field(
            "tray", "Whose dice the tray reads", seats, tell=lambda _, seat: f"{city.names[seat]} takes the tray."
        )


def _put_offer(city: City, offer: tuple[str, ...]) -> City:
    return replace(city, offer=offer, thrown_out=tuple(name for name in city.thrown_out if name not in offer))


def _steelheart(city: City) -> Iterator[Field[City]]:
    boss, group = city.steelheart, "Steelheart"
    yield Field("steelheart.district", "Where he is", _districts(city), group)
    for index, track in enumerate(TRACKS):
        spaces = Number(1, city.board.row(track).spaces or LONGEST_ROW)
        label = f"{track.capitalize()} bracket"
        yield _tally(f"steelheart.brackets.{index}", label, spaces, group, f"Steelheart's {track} bracket")
    if boss.research is None:
        tell = _either("The team defeats Steelheart.", "Steelheart still stands.")
        yield Field(
            "won",
            "Defeated",
            Flag(),
            group,
            put=lambda city, won: city.with_steelheart(health=0 if won else None),
            tell=tell,
        )
        return
    yield _tally(
        "steelheart.research", "Research", Number(0, HIGHEST), group, "Steelheart's research", _put_his_research
    )
    if boss.health is not None:
        yield _tally("steelheart.health", "Health", Number(0, HIGHEST), group, "Steelheart's health")


def _put_his_research(city: City, research: int) -> City:
    return set_steelheart_research(city, research).state


def _district(city: City, index: int) -> Iterator[Field[City]]:
    district, card, limits = city.districts[index], city.epic_card(index), city.limits
    path, group = f"districts.{index}", f"District {index + 1}"
    elsewhere = {each.epic for each in city.districts} - {district.epic}
    cards = [each for each in city.pack.epics if each.name not in elsewhere and (each.complete or not city.full)]
    epics = (*(() if city.full else ((None, "not entered"),)), *((each.name, each.name) for each in cards))
    yield Field(f"{path}.epic", "Epic", OneOf(epics), group, put=partial(_put_epic, index))
    called = district.epic or f"The Epic in district {index + 1}"
    yield _tally(f"{path}.bracket", "Bracket", Number(1, card.spaces or LONGEST_ROW), group, f"{called}'s bracket")
    for pieces, supply, subject in (
        ("enforcement", limits.enforcement, "Enforcement"),
        ("barricades", limits.barricades, "The number of barricades"),
    ):
        yield _tally(
            f"{path}.{pieces}", pieces.capitalize(), Number(0, supply), group, f"{subject} in district {index + 1}"
        )
    reminder = "" if card.rewards == Rewards() else f": {rewards_named(card.rewards)}"
    tell = _either(f"{called} is defeated. Take its rewards{reminder}.", f"{called} still stands.")
    yield Field(f"{path}.defeated", "Defeated", Flag(), group, tell=tell)
    if district.research is not None:
        research, put = Number(0, limits.research), partial(_put_research, index)
        yield _tally(f"{path}.research", "Research", research, group, f"{called}'s research", put)
    if isinstance(district.health, int):
        health, put = Number(0, limits.health), partial(_put_health, index)
        yield _tally(f"{path}.health", "Health", health, group, f"{called}'s health", put)
    if district.health is not None:
        finite = card.health if isinstance(card.health, int) and district.research else card.weakened_health or 1
        yield Field(
            f"{path}.infinite",
            "Infinite health",
            Flag(),
            group,
            get=lambda city: city.districts[index].health == "infinite",
            put=lambda city, on: city.with_district(index, health="infinite" if on else finite),
        )


def _put_epic(index: int, city: City, name: str | None) -> City:
    if name is None:
        return city.with_district(index, epic=None, research=None, health=None)
    return seat_epic(city, index, next(card for card in city.pack.epics if card.name == name))


def _put_research(index: int, city: City, research: int) -> City:
    return set_research(city, index, research).state


def _put_health(index: int, city: City, health: int) -> City:
    return set_health(city, index, health).state


def _reckoner(city: City, who: int) -> Iterator[Field[City]]:
    reckoner, path = city.team[who], f"team.{who}"
    if reckoner.character is None:
        return
    group = f"{reckoner.character} ({city.names[city.seat_of(who)]})"
    if reckoner.district is not None:
        yield Field(f"{path}.district", "Where", _districts(city), group)
    yield Field(f"{path}.plans", "Plan tokens", Number(0, HIGHEST), group)
    yield Field(f"{path}.new_plans", "Plan tokens gained this round", Number(0, HIGHEST), group)
    others = {name for other, each in enumerate(city.team) if other != who for name in each.equipment}
    cards = ListOf(tuple((each.name, each.name) for each in city.pack.equipment if each.name not in others), MOST_CARDS)
    yield Field(f"{path}.equipment", "Equipment", cards, group, put=lambda city, names: equip(city, who, names))
    if city.stage == "spend":
        used = ListOf(tuple((index, card.name) for index, card in enumerate(city.cards(who))), MOST_CARDS + 1)
        yield Field(f"{path}.used", "Cards used this round", used, group)
    for index, die in enumerate(reckoner.dice):
        label = f"Die {index + 1} ({'coloured' if die.double else 'white'})"
        if die.face:
            faces = OneOf(tuple((face, face_name(face)) for face in die.faces))
            yield Field(f"{path}.dice.{index}.face", f"{label} shows", faces, group)
        statuses = {"loose": "in hand", "held": "in hand", "kept": "not spent", "used": "spent", "stolen": "stolen"}
        allowed = dict.fromkeys((die.status, *(("kept",) if die.face else ()), "used", "stolen"))
        kind = OneOf(tuple((status, statuses[status]) for status in allowed))
        yield Field(f"{path}.dice.{index}.status", f"{label} is", kind, group)


def _checklist(report: Report) -> Iterator[Field[City]]:
    lines = [*(f"District {index + 1}" for index in range(len(report.changes))), "Steelheart", "Population and base"]
    for index, line in enumerate(lines):
        yield Field(
            f"report.ticked.{index}",
            f"{line} done",
            Flag(),
            "Checklist",
            tell=_either(f"{line}: done.", f"{line}: not done yet."),
        )
    for index, change in enumerate(report.changes):
        if change.fortified:
            label, most = f"Fortifies that could not rise in district {index + 1}", min(change.fortified, HIGHEST)
            path = f"report.changes.{index}.failed"
            put, tell = partial(_put_failed, index), partial(_tell_failed, index)
            yield Field(path, label, Number(0, most), "Checklist", put=put, tally=True, tell=tell)


def _tell_failed(index: int, old: int, new: int) -> str:
    return f"A fortify in district {index + 1} {'could not rise' if new > old else 'did rise after all'}."


def _put_failed(index: int, city: City, failed: int) -> City:
    """Rule 15: each costs one population, so the population's line is to do again."""
    population = city.population - failed + (city.report.changes[index].failed if city.report else 0)
    if population < 0:
        raise IllegalAction("The population is already gone.")
    city = changed(city, f"report.ticked.{len(city.districts) + 1}", False)
    return replace(changed(city, f"report.changes.{index}.failed", failed), population=min(population, HIGHEST))


def _epic_card(city: City, index: int) -> Iterator[Field[City]]:
    card = city.epic_card(index)
    group = f"Card of {card.name}"

    def field(path: str, label: str, kind: Any, edited: Callable[[Any], EpicCard] | None = None) -> Field[City]:
        def put(city: City, value: Any) -> City:
            return rewrite(city, index, edited(value) if edited else changed(card, path, value))

        def get(_: City) -> Any:
            return attrgetter(path)(card)

        return Field(f"cards.{index}.{path}", label, kind, group, get, put, printed=path != "name")

    row = ListOf(_SYMBOLS, LONGEST_ROW)
    yield field("slots", "Row", row, lambda slots: with_row(card, slots, len(slots) if card.whole else card.spaces))
    if not card.whole:
        yield field("spaces", "Spaces in the row", _SPACES, lambda spaces: with_row(card, card.slots[:spaces], spaces))
    yield field("overflow", "The very last symbol", OneOf(_SYMBOLS))
    if card.research is not None:
        yield field("research", "Printed research", Number(1, city.limits.research))
    if card.health is not None:
        levels = (*range(1, city.limits.health + 1), "infinite")
        yield field("health", "Printed health", OneOf(tuple((level, str(level)) for level in levels)))
    if card.weakened_health is not None:
        yield field("weakened_health", "Health when weakened", Number(1, city.limits.health))
    for reward in Rewards.__struct_fields__:
        yield field(f"rewards.{reward}", f"Reward: {reward}", Number(0, 9))
    yield field("name", "Name", Text())
    seated = {each.epic for each in city.districts}
    others = tuple((each.name, each.name) for each in city.pack.epics if each.name not in seated)
    if others and not city.full:
        yield Field(
            f"cards.{index}.twin",
            "Is a second copy of",
            OneOf(((None, "no other card"), *others)),
            group,
            get=lambda _: None,
            put=lambda city, name: merge_twin(city, index, name),
            tell=lambda _, name: f"{card.name} is really {name}, so the pack keeps only that one.",
        )


def _board(city: City) -> Iterator[Field[City]]:
    def field(path: str, label: str, kind: Any) -> Field[City]:
        def put(city: City, value: Any) -> City:
            after = fit_brackets(city.with_board(changed(city.board, path, value)))
            untouched = city.steelheart.research and city.steelheart.research == city.board.research
            return after.with_steelheart(research=after.board.research) if untouched else after

        return Field(f"board.{path}", label, kind, "Steelheart's board", put=put, printed=True)

    if city.board.research is not None:
        yield field("research", "Starting research", Number(1, HIGHEST))
    if city.board.group_size is not None:
        yield field("group_size", "Group size", Number(1, 9))
    for track in TRACKS:
        if city.board.row(track).slots:
            yield field(f"{track}.slots", f"{track.capitalize()} row", ListOf(_ICONS, LONGEST_ROW))
            yield field(f"{track}.overflow", f"{track.capitalize()} row's very last symbol", OneOf(_SYMBOLS))


def take_up(city: City, pack: ReckonersPack) -> City:
    """Cards in play follow their new names, and what was not known of them is filled in. Levels stay as they are."""
    epics, characters, equipment = (
        _new_names(getattr(city.pack, cards), getattr(pack, cards)) for cards in ("epics", "reckoners", "equipment")
    )
    team = tuple(
        replace(each, character=characters.get(each.character), equipment=tuple(map(equipment.get, each.equipment)))
        for each in city.team
    )
    city = replace(city, pack=pack, team=team, discards=tuple(map(epics.get, city.discards)))
    offer, thrown_out = (tuple(map(equipment.get, pile)) for pile in (city.offer, city.thrown_out))
    city = replace(city, offer=offer, thrown_out=thrown_out)
    for index, district in enumerate(city.districts):
        if district.epic:
            city = city.with_district(index, epic=epics[district.epic])
            city = seat_epic(city, index, city.epic_card(index))
            known = {name: level for name in ("research", "health") if (level := getattr(district, name)) is not None}
            city = city.with_district(index, **known)
    if city.tracked and city.steelheart.research is None:
        city = city.with_steelheart(research=city.board.research)
    return fit_brackets(city)


def _new_names(old: Sequence[Any], new: Sequence[Any]) -> dict[str | None, str]:
    return {was.name: now.name for was, now in zip(old, new, strict=False)}

"""Between a game and the Epic phase: the position that a game stands in, and the game that the phase leaves."""

from functools import lru_cache

from msgspec.structs import replace

from companion.engine import Step

from . import position as at
from .epic_phase import Outcome, epic_phase, prologue
from .pack import EpicCard, Row
from .playback import before
from .state import Change, City, District, Report
from .symbols import LONGEST_ROW, TRACKS, UNKNOWN

#: Stands in for an Epic that is still to be drawn. It does nothing, however far its bracket moves.
_TO_COME = at.Epic(name="A new Epic", research=None, health=None, slots=(UNKNOWN,) * (at.MOST_PIECES + 2), bracket=1)


def position_of(city: City) -> at.Position:
    """What nobody has entered does nothing, and a row of unknown length is taken to be long."""
    board = city.board
    tracks = at.Tracks(*(_track(board.row(track), city.steelheart.bracket(track)) for track in TRACKS))
    districts = tuple(
        at.District(district.enforcement, district.barricades, _epic(district, city.epic_card(index)))
        for index, district in enumerate(city.districts)
    )
    steelheart = at.Steelheart(city.steelheart.district, board.group_size or 1, tracks)
    return at.Position(city.population, city.base, city.limits, districts, (), steelheart)


def rehearsal(city: City) -> Outcome:
    """The coming phase, played to its end however many people it costs."""
    return _rehearsed(replace(position_of(city), population=at.MOST_PEOPLE), is_prologue=not city.round)


@lru_cache(maxsize=8)
def _rehearsed(position: at.Position, *, is_prologue: bool) -> Outcome:
    return prologue(position, 1) if is_prologue else epic_phase(position, 1)


def may_come(city: City) -> tuple[at.Epic, ...]:
    """The known cards that can be drawn next, as each would arrive. A full game reshuffles when too few are left."""
    standing = {each.epic for each in city.districts if not each.defeated}
    gone = {*city.discards, *(each.epic for each in city.districts)}
    cards = [card for card in city.pack.epics if (card.complete if city.tracked else card.whole)]
    left = [card for card in cards if card.name not in gone]
    if city.full and len(left) < sum(each.defeated for each in city.districts):
        left = [card for card in cards if card.name not in standing]
    return tuple(
        _epic(District(research=card.research, health=card.health) if city.tracked else District(), card)
        for card in left
    )


def play_phase(city: City, die: int) -> Step[City]:
    """The prologue or the Epic phase, and its net checklist."""
    position = position_of(city)
    outcome = prologue(position, die) if city.stage == "prologue" else epic_phase(position, die)
    after = outcome.position
    districts = tuple(map(_district, city.districts, after.districts))
    brackets = tuple(track.bracket for track in after.steelheart.tracks.named().values())
    report = Report(
        changes=tuple(_change(index, city.districts[index], now, outcome) for index, now in enumerate(districts)),
        tracks=tuple(
            track for track, now in zip(TRACKS, brackets, strict=True) if now != city.steelheart.bracket(track)
        ),
        die=die,
        population_before=city.population,
        base_before=city.base,
        dice_lost=outcome.dice_lost,
        steps=outcome.steps,
        ticked=(False,) * (len(districts) + 2),
    )
    city = city.with_steelheart(district=after.steelheart.district, brackets=brackets)
    city = replace(city, population=after.population, base=after.base, districts=districts, report=report)
    return Step(city, outcome.steps)


def before_phase(city: City, report: Report) -> City:
    """The city as the phase found it, with its new Epics drawn."""
    was = before(city, report)

    def earlier(index: int, district: District) -> District:
        return replace(
            district,
            bracket=min(was.get(f"{index}.bracket", district.bracket), district.bracket),
            enforcement=was.get(f"{index}.enforcement", district.enforcement),
            barricades=was.get(f"{index}.barricade", district.barricades),
            research=was.get(f"{index}.research", district.research),
            health=was.get(f"{index}.health", district.health),
            fresh=report.changes[index].fresh,
        )

    brackets = tuple(min(was.get(f"track.{track}", now), now) for track, now in city.steelheart.named().items())
    city = city.with_steelheart(district=was.get("steelheart", city.steelheart.district), brackets=brackets)
    districts = tuple(earlier(index, district) for index, district in enumerate(city.districts))
    return replace(city, population=report.population_before, base=report.base_before, districts=districts)


def _epic(district: District, card: EpicCard) -> at.Epic:
    if district.defeated or (district.fresh and not district.epic):
        return _TO_COME
    slots = (*card.slots, *(UNKNOWN,) * ((card.spaces or LONGEST_ROW) - len(card.slots)))
    tracked = district.research is not None and district.health is not None
    return at.Epic(
        name=card.name,
        research=district.research if tracked else None,
        health=district.health if tracked else None,
        slots=slots,
        bracket=district.bracket,
        overflow=card.overflow,
    )


def _track(row: Row, bracket: int) -> at.Track:
    return at.Track((*row.slots, *(0,) * ((row.spaces or LONGEST_ROW) - len(row.slots))), bracket, row.overflow)


def _district(before: District, after: at.District) -> District:
    district = replace(before, enforcement=after.enforcement, barricades=after.barricades, fresh=False)
    if before.defeated or after.epic is None:
        return district
    if after.epic.research is None:
        return replace(district, bracket=after.epic.bracket)
    return replace(district, bracket=after.epic.bracket, research=after.epic.research, health=after.epic.health)


def _change(index: int, before: District, after: District, outcome: Outcome) -> Change:
    fortified = sum(step.what == "fortify" and step.district == index for step in outcome.steps)
    return Change(
        fresh=before.fresh,
        enforcement=after.enforcement - before.enforcement,
        barricades=after.barricades - before.barricades,
        bracket=after.bracket if after.bracket != before.bracket else None,
        research=after.research if after.research != before.research else None,
        health=after.health if after.health != before.health and after.health != "infinite" else None,
        fortified=fortified if before.research is None else 0,
    )

"""What every screen shows. The game is co-operative and no deck has an order, so nothing is secret."""

from typing import Any

from msgspec.structs import asdict

from companion.engine import count

from .forecast import forecast
from .needs import needs
from .pack import Card
from .state import Change, City, Report
from .symbols import TRACKS
from .words import card_text, happened, rewards_named

_FORECAST_IN = ("board", "roll", "spend", "reward", "buy", "phase")


def view(city: City) -> dict[str, Any]:
    board, boss = city.board, city.steelheart
    open_needs = needs(city)
    return {
        "mode": city.options.mode,
        "stage": city.stage,
        "round": city.round,
        "difficulty": city.options.difficulty,
        "practice": city.pack.practice,
        "tracked": city.tracked,
        "won": city.won,
        "population": city.population,
        "base": city.base,
        "supply": asdict(city.pack.supply),
        "districts": [_district(city, index) for index in range(len(city.districts))],
        "steelheart": {
            "district": boss.district,
            "research": boss.research,
            "health": boss.health,
            "starting_research": board.research,
            "group_size": board.group_size,
            "tracks": [
                {
                    "name": track,
                    "slots": board.row(track).slots,
                    "spaces": board.row(track).spaces,
                    "bracket": boss.bracket(track),
                    "overflow": board.row(track).overflow,
                }
                for track in TRACKS
            ],
        },
        "needs": [
            {
                "name": need.name,
                "about": need.about,
                "kind": need.kind,
                "prompt": need.prompt,
                "keys": [{"value": value, "label": label} for value, label in need.keys.items()],
                "others": [need.others[0], need.others[-1]] if need.others else None,
            }
            for need in open_needs
        ],
        "known": {card.name: card.slots for card in city.pack.epics}
        if any(need.kind == "epic" for need in open_needs)
        else {},
        "forecast": forecast(city) if city.stage in _FORECAST_IN and city.round and not city.over else None,
        "checklist": city.report and _checklist(city, city.report),
        **(_team(city) if city.full else {}),
    }


def _district(city: City, index: int) -> dict[str, Any]:
    district, card = city.districts[index], city.epic_card(index)
    return {
        "epic": district.epic,
        "defeated": district.defeated,
        "fresh": district.fresh,
        "slots": card.slots,
        "spaces": card.spaces,
        "overflow": card.overflow,
        "bracket": district.bracket,
        "research": district.research,
        "health": district.health,
        "weakened_health": card.weakened_health,
        "rewards": rewards_named(card.rewards) if city.full else None,
        "enforcement": district.enforcement,
        "barricades": district.barricades,
        "barricaded": district.barricaded,
    }


def _card(card: Card, **more: Any) -> dict[str, Any]:
    return {"name": card.name, "use": card.use, "gives": card.gives, "die": card.die, "text": card_text(card), **more}


def _team(city: City) -> dict[str, Any]:
    taken = {reckoner.character for reckoner in city.team}
    free = [each for each in city.pack.reckoners if each.name not in taken and city.stage == "choose"]
    return {
        "money": city.money,
        "offer": [_card(card, cost=card.cost) for card in map(city.equipment_card, city.offer)],
        "characters": [{"name": each.name, "double": each.double, "ability": _card(each.ability)} for each in free],
        "unspent": city.unspent,
        "dice_owed": city.dice_owed,
        "tray": city.tray,
        "team": [
            {
                "seat": city.seat_of(who),
                "called": city.called(who),
                "character": reckoner.character,
                "district": reckoner.district,
                "dice": [{"double": die.double, "face": die.face, "status": die.status} for die in reckoner.dice],
                "rolls": reckoner.rolls,
                "plans": reckoner.plans,
                "new_plans": reckoner.new_plans,
                "cards": [_card(card, used=index in reckoner.used) for index, card in enumerate(city.cards(who))],
                "picked": reckoner.picked,
                "done": reckoner.done,
            }
            for who, reckoner in enumerate(city.team)
        ],
    }


def _checklist(city: City, report: Report) -> dict[str, Any]:
    """Net, by district: each line's `do` is a list of (icon, words). A line with nothing to do is left out."""
    lines = [
        {
            "about": index,
            "title": city.districts[index].epic or f"District {index + 1}",
            "do": _district_tasks(change),
            "fortified": change.fortified,
            "failed": change.failed,
        }
        for index, change in enumerate(report.changes)
    ]
    lines.append({"about": "steelheart", "title": "Steelheart", "do": _steelheart_tasks(city, report)})
    lines.append({"about": "team", "title": "Population and base", "do": _team_tasks(city, report)})
    return {
        "lines": [{**line, "line": at, "ticked": report.ticked[at]} for at, line in enumerate(lines) if line["do"]],
        "population_lost": report.population_before - city.population,
        "dice_lost": report.dice_lost,
        "steps": [happened(step) for step in report.steps],
    }


def _district_tasks(change: Change) -> list[tuple[str, str]]:
    times = {1: "once", 2: "twice"}.get(change.fortified, f"{change.fortified} times")
    tasks = (
        (change.fresh, "epic", "New Epic"),
        (change.enforcement, "enforcement", f"Add {change.enforcement} enforcement"),
        (change.barricades, "barricade", f"Add {count(change.barricades, 'barricade')}"),
        (change.fortified, "fortify", f"Fortify {times}"),
        (change.research, "research", f"Research to {change.research}"),
        (change.health, "health", f"Health to {change.health}"),
        (change.bracket, "bracket", f"Bracket to {change.bracket}"),
    )
    return [(icon, words) for wanted, icon, words in tasks if wanted]


def _steelheart_tasks(city: City, report: Report) -> list[tuple[str, str]]:
    boss = city.steelheart
    tasks = [(str(track), f"{track.capitalize()} bracket to {boss.bracket(track)}") for track in report.tracks]
    if any(step.what == "moves" for step in report.steps):
        verb = "Move him to" if report.die % len(city.districts) else "He stays in"
        tasks.append(("steelheart", f"{verb} district {boss.district + 1}"))
    return tasks


def _team_tasks(city: City, report: Report) -> list[tuple[str, str]]:
    lost = report.population_before - city.population
    base = f"{count(city.base, 'step')} from the top" if city.base else "the top"
    tasks = (
        (lost > 0, "population", f"Population to {city.population} (−{lost})"),
        (city.base != report.base_before, "base", f"Base marker to {base}"),
        (report.dice_lost, "die", f"Give up {count(report.dice_lost, 'die', 'dice')}"),
    )
    return [(icon, words) for wanted, icon, words in tasks if wanted]

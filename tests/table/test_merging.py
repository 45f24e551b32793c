"""Two writers, one pack: editors and running games."""

import copy
import random
from typing import NamedTuple

import pytest

from companion.engine import KEY, plain
from tests.support.packs import edit, holder


class Case(NamedTuple):
    """One entry of a real game's pack. The editor changes its field `edited`; the game fixes `fixed`, by `field`."""

    game: str
    options: dict
    entry: str
    edited: tuple[str, object]
    fixed: str
    field: str
    values: tuple
    name: str = ""
    content: dict | None = None
    opening: tuple = ()


EMBER = {"name": "Ember", "slots": ["population"], "research": 3, "health": 7}
CASES = [
    Case(
        "reckoners",
        {"mode": "box"},
        "epics.0",
        ("weakened_health", 2),
        "slots",
        "cards.0.slots",
        (["fortify"], ["base"]),
        content={"epics": [EMBER, EMBER | {"name": "Husk"}]},
        opening=(("districts.0.epic", "Ember"),),
    ),
    Case(
        "etchinstone", {"mode": "box"}, "regions.0.enemies.0", ("xp", 31), "hp", "pack.regions.0.enemies.0.hp", (32, 33)
    ),
    Case(
        "talisman-dungeon",
        {"mode": "box"},
        "rooms.0",
        ("chamber", True),
        "level",
        "rooms.0.level",
        (5, 6),
        content={"rooms": [{"name": "Crypt", "level": 2}, {"name": "Larder"}]},
    ),
    Case(
        "dungeons-dice-danger",
        {"mode": "full"},
        "dungeons.0.monsters.0",
        ("boxes", 9),
        "live",
        "pack.dungeons.0.monsters.0.live",
        ([2, 7], [7, 12]),
        name="dungeons.0",
    ),
]


class Evening:
    """A game on an owner's pack."""

    def __init__(self, home, case):
        self.home, self.case = home, case
        document = case.content or home.api(f"packs/practice-{case.game}")["pack"]
        owned = home.api("packs", document | {"format": 1, "game": case.game, "name": "Mine", "practice": False})
        self.pack_id, self.first = owned["id"], owned["pack"]
        players = ("Ana", "Bo")[: 1 if case.game == "etchinstone" else 2]
        self.id = home.start(case.game, *players, pack=self.pack_id, **case.options)
        for field, value in case.opening:
            self.fix(value, field)

    @property
    def match(self):
        return self.home.table.games.get(self.id)

    @property
    def owned(self):
        return self.home.api(f"packs/{self.pack_id}")

    def fix(self, value, path=None):
        match, path = self.match, path or self.case.field
        field = next(each for each in match.game.fields(match.state) if each.name == path)
        self.home.act(self.id, {"type": "correct", "field": path, "old": plain(field.read(match.state)), "new": value})

    def edit(self, **fields):
        return edit(self.home, self.pack_id, {f"{self.case.entry}.{name}": value for name, value in fields.items()})

    def expected(self, changes):
        pack = copy.deepcopy(self.first)
        for path, value in changes.items():
            inside, last = holder(pack, path if "." in path else f"{self.case.entry}.{path}")
            inside[last] = value
        return pack

    def in_play(self, name):
        inside, last = holder(plain(self.match.pack), f"{self.case.entry}.{name}")
        return inside.get(last)

    def offer(self):
        return self.home.api(f"games/{self.id}/take-up")["changes"]

    def take_up(self, wanted=True):
        self.home.api(f"games/{self.id}/take-up", {"wanted": wanted})

    def answer(self, take_other):
        (clash,) = self.owned["clashes"]
        return self.home.api(f"packs/{self.pack_id}/clashes/{clash['id']}", {"take_other": take_other})


@pytest.fixture(params=CASES, ids=lambda case: case.game)
def case(request):
    return request.param


@pytest.fixture
def evening(home, case):
    return Evening(home, case)


def test_a_games_fix_its_undo_and_its_redo_leave_the_editors_change_alone(home, case, evening):
    edited = dict([case.edited])
    both = evening.expected(edited | {case.fixed: case.values[0]})
    evening.edit(**edited)
    evening.fix(case.values[0])
    assert (evening.owned["pack"], evening.owned["clashes"]) == (both, [])
    home.restart()
    home.undo(evening.id)
    assert evening.owned["pack"] == evening.expected(edited)
    home.undo(evening.id, "redo")
    assert evening.owned["pack"] == both


def test_an_entry_that_was_renamed_is_fixed_and_does_not_return_as_a_second(home, case, evening):
    renamed = {f"{case.name or case.entry}.name": "Renamed"}
    edit(home, evening.pack_id, renamed)
    evening.fix(case.values[0])
    assert evening.owned["pack"] == evening.expected(renamed | {case.fixed: case.values[0]})


def test_an_entry_keeps_its_identity_when_a_whole_pack_save_renames_it(home, case, evening):
    renamed = {f"{case.name or case.entry}.name": "Renamed"} | dict([case.edited])
    home.api(f"packs/{evening.pack_id}/save", {"version": 1, "pack": evening.expected(renamed)})
    evening.fix(case.values[0])
    assert evening.owned["pack"] == evening.expected(renamed | {case.fixed: case.values[0]})


def test_an_editor_that_was_opened_before_a_fix_does_not_erase_it(home, case, evening):
    opened = evening.owned["draft"]
    evening.fix(case.values[0])
    saved = edit(home, evening.pack_id, {f"{case.entry}.{case.edited[0]}": case.edited[1]}, opened)
    assert (saved["pack"], saved["clashes"]) == (
        evening.expected(dict([case.edited, (case.fixed, case.values[0])])),
        [],
    )


@pytest.mark.parametrize("take_other", [False, True])
def test_a_true_clash_keeps_both_values_until_it_is_answered(home, case, evening, take_other):
    evening.edit(**{case.fixed: case.values[0]})
    evening.fix(case.values[1])
    home.restart()
    (clash,) = evening.owned["clashes"]
    said = [", ".join(map(str, each)) if isinstance(each, list) else str(each) for each in case.values]
    assert [clash["kept"], clash["other"], clash["in_play"]] == [*said, True]
    assert evening.owned["pack"] == evening.expected({case.fixed: case.values[0]})
    assert all(
        clash["id"] in home.http.get(page).text for page in (f"/games/{evening.id}", f"/packs/{evening.pack_id}")
    )
    answered = evening.answer(take_other)
    assert (answered["pack"], answered["clashes"]) == (evening.expected({case.fixed: case.values[take_other]}), [])
    assert bool(evening.offer()) != take_other


def test_undoing_a_fix_that_clashed_withdraws_the_question(home, case, evening):
    evening.edit(**{case.fixed: case.values[0]})
    evening.fix(case.values[1])
    home.undo(evening.id)
    assert (evening.owned["pack"], evening.owned["clashes"]) == (evening.expected({case.fixed: case.values[0]}), [])


def test_undoing_a_fix_spares_a_later_edit_of_that_field(home, case, evening):
    evening.fix(case.values[0])
    evening.edit(**{case.fixed: case.values[1]})
    home.undo(evening.id)
    assert evening.owned["pack"] == evening.expected({case.fixed: case.values[1]})


def test_a_running_game_takes_up_an_edit_and_undoing_that_leaves_the_pack_alone(home, case, evening):
    (name, value), before = case.edited, evening.in_play(case.edited[0])
    assert evening.offer() == []
    saved = evening.edit(**{name: value})["pack"]
    assert (len(evening.offer()), evening.in_play(name)) == (1, before)
    evening.take_up()
    assert (evening.offer(), evening.in_play(name)) == ([], value)
    home.undo(evening.id)
    assert (len(evening.offer()), evening.in_play(name), evening.owned["pack"]) == (1, before, saved)
    home.undo(evening.id, "redo")
    assert (evening.in_play(name), evening.owned["pack"]) == (value, saved)


def test_a_declined_edit_is_offered_again_only_with_the_next_one(case, evening):
    evening.edit(**dict([case.edited]))
    evening.take_up(wanted=False)
    assert evening.offer() == [] and evening.in_play(case.edited[0]) != case.edited[1]
    evening.edit(**{case.fixed: case.values[0]})
    assert len(evening.offer()) == 2


def test_a_game_that_took_up_a_rename_still_teaches_that_entry(home, case, evening):
    renamed = {f"{case.name or case.entry}.name": "Renamed"}
    edit(home, evening.pack_id, renamed)
    evening.take_up()
    evening.fix(case.values[0])
    assert evening.owned["pack"] == evening.expected(renamed | {case.fixed: case.values[0]})


@pytest.mark.parametrize("mode", ["box", "full"])
def test_play_goes_on_after_every_entry_was_renamed_and_one_was_added_and_removed(home, case, mode):
    if (case.game, mode) == ("dungeons-dice-danger", "box"):
        pytest.skip("A paper game has no pack.")
    evening, rng = Evening(home, case._replace(options={"mode": mode}, content=None, opening=())), random.Random(1)

    def play(steps):
        for _ in range(steps):
            if not (match := evening.match).result:
                seat = match.active[0]
                action = match.game.bot(match.state, seat, match.questions[seat], rng)
                home.act(evening.id, plain(action) | {"seat": seat})

    play(10)
    lists = {name: each for name, each in evening.owned["draft"].items() if isinstance(each, list)}
    changes = {f"{name}.{n}.name": f"New {name} {n}" for name, each in lists.items() for n in range(len(each))}
    if part := {"reckoners": "epics", "etchinstone": "dragons", "talisman-dungeon": "deck"}.get(case.game):
        changes[f"{part}.{len(lists[part])}"] = lists[part][1] | {"name": "Added", KEY: "added"}
        changes[f"{part}.0"] = ...
    edit(home, evening.pack_id, changes)
    before = evening.match.version
    assert evening.offer()
    evening.take_up()
    assert "New " in str(evening.match.pack) and evening.offer() == []
    play(10)
    assert evening.match.version > before + 2
    assert home.http.get(f"/games/{evening.id}").status_code == 200
    imported = home.api("games/import", home.api(f"games/{evening.id}/export"))
    assert imported["view"] == home.game(evening.id)["view"]


def test_a_fix_to_an_entry_that_was_removed_asks(home):
    evening = Evening(home, CASES[2])
    edit(home, evening.pack_id, {"rooms.0": ...})
    evening.fix(5)
    assert [(each["what"], each["kept"]) for each in evening.owned["clashes"]] == [("Crypt", "not in the pack")]
    assert evening.answer(True)["pack"] == evening.expected({"level": 5})


def test_a_room_renamed_in_play_keeps_what_the_editor_gave_it(home):
    evening = Evening(home, CASES[2])
    evening.edit(level=4)
    evening.fix("Vault", "rooms.0.name")
    assert evening.owned["pack"] == evening.expected({"level": 4, "name": "Vault"})


def test_what_a_game_learns_of_a_half_entered_epic_joins_what_the_editor_gave_it(home):
    evening = Evening(home, CASES[0]._replace(content={"epics": [{"name": "Ember"}]}))
    evening.edit(name="Cinder", health=7)
    rng = random.Random(1)
    while not evening.match.pack.epics[0].slots:
        match = evening.match
        home.act(evening.id, plain(match.game.bot(match.state, 0, match.questions[0], rng)) | {"seat": 0})
    epics = evening.owned["pack"]["epics"]
    assert (epics[0]["name"], epics[0]["health"], epics[0]["slots"]) == ("Cinder", 7, evening.in_play("slots"))
    assert "Ember" not in [each["name"] for each in epics]


@pytest.fixture
def rooms(home):
    """A pack's id, and its draft as several editors have opened it."""
    owned = home.api("packs", {"format": 1, "game": "talisman-dungeon", "name": "Mine", "rooms": [{"name": "Crypt"}]})
    return owned["id"], owned["draft"]


def test_a_save_that_is_sent_twice_counts_once(home, rooms):
    pack_id, opened = rooms
    edit(home, pack_id, {"rooms.0.level": 2})
    changes = {"rooms.0.level": 3, "rooms.1": {"name": "Larder", KEY: "new"}}
    once, twice = (edit(home, pack_id, changes, opened) for _ in range(2))
    assert (twice["draft"], twice["version"], len(twice["clashes"])) == (once["draft"], once["version"], 1)


def test_two_editors_clashes_are_both_kept_but_one_editors_second_thought_replaces_its_first(home, rooms):
    pack_id, opened = rooms
    for level in (2, 3, 4):
        edit(home, pack_id, {"rooms.0.level": level}, opened)
    opened["rooms"][0]["level"] = 4
    assert [each["other"] for each in edit(home, pack_id, {"rooms.0.level": 5}, opened)["clashes"]] == ["3", "5"]


def test_an_entry_that_two_writers_made_is_one_and_stays_so_when_either_renames_it(home, rooms):
    pack_id, opened = rooms
    edit(home, pack_id, {"rooms.1": {"name": "Larder", "level": 2, KEY: "one"}}, opened)
    larder = {"name": "Larder", "chamber": True, KEY: "other"}
    edit(home, pack_id, {"rooms.1": larder}, opened)
    saved = edit(home, pack_id, {"rooms.1.name": "Pantry"}, opened | {"rooms": [*opened["rooms"], larder]})
    assert (saved["pack"]["rooms"][1:], saved["clashes"]) == ([{"name": "Pantry", "level": 2, "chamber": True}], [])


def test_changes_that_are_sound_apart_and_faulty_together_ask(home, rooms):
    pack_id, opened = rooms
    opened = edit(home, pack_id, {"rooms.1": {"name": "Larder", KEY: "new"}})["draft"]
    edit(home, pack_id, {"rooms.0.name": "Vault"})
    saved = edit(home, pack_id, {"rooms.1.name": "Vault", "rooms.1.level": 3}, opened)
    assert saved["pack"]["rooms"] == [{"name": "Vault"}, {"name": "Larder", "level": 3}]
    assert [(each["kept"], each["other"]) for each in saved["clashes"]] == [("Larder", "Vault")]


def test_a_faulty_draft_is_refused_with_its_entry_and_field(home, rooms):
    pack_id, opened = rooms
    faulty = opened | {"rooms": [opened["rooms"][0] | {"level": 9}]}
    status, answer = home.call(f"packs/{pack_id}/merge", {"base": opened, "draft": faulty})
    assert status == 422 and 'rooms[0] ("Crypt").level' in answer["error"]


@pytest.mark.parametrize("seed", range(12))
def test_no_field_is_lost_however_editors_and_a_game_take_turns(home, seed):
    """Each value is written once. It must be in the pack or a clash until a writer who had seen it replaces it."""
    rng, numbers = random.Random(seed), iter(range(30, 100))
    evening = Evening(home, CASES[1])
    places = [(enemy, name) for enemy in range(2) for name in ("hp", "xp", "damage")]
    opened = [evening.owned["draft"] for _ in range(3)]
    wanted, played = set(), []  # (place, value); for each of the game's steps, what it wrote and what that replaced

    def value(pack, place):
        return pack["regions"][0]["enemies"][place[0]][place[1]]

    def held():
        clashes = home.table.packs.get(evening.pack_id).clashes
        owned = evening.owned["draft"]
        keys = [enemy[KEY] for enemy in owned["regions"][0]["enemies"]]
        asked = {((keys.index(each.change.path[3]), each.change.path[4]), each.change.new) for each in clashes}
        return {(place, value(owned, place)) for place in places} | asked

    for turn in range(45):
        place, deed = rng.choice(places), rng.choice(["save", "save", "rename", "fix", "fix", "undo", "take up"])
        path = f"regions.0.enemies.{place[0]}"
        if deed == "save":
            editor, new = rng.randrange(3), next(numbers)
            replaced = (place, value(opened[editor], place))
            saved = edit(home, evening.pack_id, {f"{path}.{place[1]}": new}, opened[editor])
            wanted = wanted - {replaced} | {(place, new)}
            played = [(wrote, gone - {replaced}) for wrote, gone in played]
            opened[editor]["regions"][0]["enemies"][place[0]][place[1]] = new
            if rng.random() < 0.3:  # otherwise it goes on from what it sent, as while tracing
                opened[editor] = saved["draft"]
        elif deed == "rename":
            edit(home, evening.pack_id, {f"{path}.name": f"Enemy {turn}", "regions.0.name": f"Region {turn}"})
        elif deed == "fix":
            replaced, new = (place, value(plain(evening.match.pack), place)), next(numbers)
            evening.fix(new, f"pack.{path}.{place[1]}")
            played.append(({(place, new)}, wanted & {replaced}))
            wanted = wanted - {replaced} | {(place, new)}
        elif deed == "undo" and played:
            wrote, gone = played.pop()
            stood = wrote <= wanted
            home.undo(evening.id)
            wanted = wanted - wrote | (gone if stood else set())
            assert not wrote & held()
        elif deed == "take up" and evening.offer():
            evening.take_up()
            played.append((set(), set()))
            assert plain(evening.match.pack) == {
                name: evening.owned["pack"][name] for name in plain(evening.match.pack)
            }
        assert wanted <= held(), (turn, deed)
    assert [len(region["enemies"]) for region in evening.owned["pack"]["regions"]] == [4] * 4

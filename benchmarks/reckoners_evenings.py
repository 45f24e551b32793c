"""Two evenings of The Reckoners from an empty library, in each way: `python -m benchmarks.reckoners_evenings`.

Three scripted players share one phone in Chromium. Their box is the practice content with rows of seven symbols, of
which the app knows nothing. A second game stands for the real table, and each round is checked against it.
"""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from companion.engine import read_pack
from companion.games.reckoners import GAME
from companion.games.reckoners.pack import EpicCard
from tests.games.reckoners.boxes import NEXT, box, use
from tests.support.phones import Phone, launch
from tests.support.playing import Story, roll
from tests.support.reckoners import aim
from tests.support.serving import Served

NAMES, ROUNDS = ("Ana", "Bo", "Cy"), 4
BOX: Any = read_pack(GAME, box())
#: How often the team keeps each symbol, in the order that it spends them. A plan token is nothing to the app.
KEPT = {"research": 3, "attack-epic": 4, "contain": 3, "attack-enforcement": 3, "money": 1, "plan": 1}
LABELS = {
    "research": "Research in district {}",
    "attack-epic": "Attack in district {}",
    "contain": "Contain in district {}",
    "attack-enforcement": "Remove enforcement in district {}",
}
#: So many known cards are in sight without narrowing them.
IN_SIGHT = 6


class Evening:
    def __init__(self, phone: Phone, on_screen: bool, seed: int) -> None:
        self.phone, self.on_screen, self.rng = phone, on_screen, random.Random(seed)
        self.deck = self.rng.sample(BOX.epics, len(BOX.epics))
        self.real = Story(GAME, *NAMES, mode="box", pack=BOX, on_screen=True)
        self.typed = self.questions = self.new_cards = 0
        self.forecast = self.loss = ""

    @property
    def view(self) -> Any:
        return self.phone.server.game(self.phone.page.get_attribute("#page", "data-game"))["view"]

    @contextmanager
    def row(self, title: object) -> Iterator[None]:
        self.phone.taps = self.typed = self.questions = self.new_cards = 0
        yield
        cells = (
            title,
            self.phone.taps - self.typed,
            self.typed,
            self.questions,
            self.new_cards,
            self.forecast,
            self.loss,
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)

    def play(self) -> None:
        with self.row("set-up"):
            self.set_up()
        while self.real.state.round <= ROUNDS and not self.real.result:
            with self.row(self.real.state.round):
                self.reckoner_phase()
                self.epic_phase()

    def set_up(self) -> None:
        phone = self.phone.open("/").tap(self.phone.page.locator("#shelf a", has_text="The Reckoners"))
        for seat, name in enumerate(NAMES):
            if phone.find(f"+ {name}").is_visible():
                phone.tap(f"+ {name}")
            elif not phone.page.get_by_label(f"Player {seat + 1}").input_value():
                phone.type(f"Player {seat + 1}", name)
                self.typed += len(name)
        way = phone.page.get_by_label("The city on screen" if self.on_screen else "On the real board")
        (phone if way.is_checked() else phone.tap(way)).tap("Start")
        self.real.correct("steelheart.district", 0)  # so that every run is the same
        phone.server.correct(phone.page.get_attribute("#page", "data-game"), "steelheart.district", 0)
        phone.catch_up()
        for district in range(len(NAMES) + 1):
            phone.tap(f"Enter the card in district {district + 1}")
            self.draw(f"0.district.{district}.epic")
        if self.view["needs"]:
            phone.tap("Enter his board")
            self.enter_the_board()
        self.real.do(NEXT)
        phone.tap("It is set up")
        self.throw()

    def enter_the_board(self) -> None:
        board = self.real.state.board
        for need in self.view["needs"]:
            self.questions += 1
            part, _, name = need["name"].replace("-", "_").rpartition(".")
            if part == "track":
                self.tap_keys(*board.row(name).slots).tap("Done")
            else:
                self.phone.tap(str(getattr(BOX.supply if part else board, name)), within="#sheet")

    def tap_keys(self, *keys: object) -> Phone:
        for key in keys:
            self.phone.tap(str(key), within="#sheet form")
        return self.phone

    def draw(self, need: str) -> None:
        card: EpicCard = self.deck.pop()
        self.questions += 1
        self.real.do({"type": "answer", "need": need, "value": card.name})
        known = [name for name, row in self.view["known"].items() if tuple(row) == card.slots]
        if known:
            self.tap_keys(*card.slots[: self.phone.page.locator("#known button").count() > IN_SIGHT]).tap(known[0])
            return
        self.new_cards += 1
        self.tap_keys(*card.slots, card.overflow)
        if self.on_screen:
            rewards = [getattr(card.rewards, each) for each in ("research", "money", "enforcement", "contain", "plan")]
            while not rewards[-1]:
                rewards.pop()
            self.tap_keys(
                card.research, "∞" if card.health == "infinite" else card.health, card.weakened_health, *rewards
            )
        self.phone.tap("Done")

    def throw(self) -> None:
        die = self.rng.randint(1, 6)
        self.real.do(roll(die))
        self.phone.tap_in(die)
        if self.on_screen:  # it would end by itself
            self.phone.tap("Skip").taps -= 1
        elif not self.real.result:
            self.phone.tap(f"Start round {self.real.state.round}")
        assert self.view["population"] == self.real.state.population

    def spend(self, label: str, action: object) -> None:
        self.real.do(action)
        if self.on_screen:
            aim(self.phone, label)

    def reckoner_phase(self) -> None:
        real = self.real
        for who, name in enumerate(NAMES):
            standing = [(it.research, at) for at, it in enumerate(real.state.districts) if not it.defeated]
            if (district := min(standing)[1]) != real.state.standing[who]:
                self.spend(
                    f"{name} to district {district + 1}", {"type": "stand", "reckoner": who, "district": district}
                )
            for symbol in sorted(self.rng.choices([*KEPT], [*KEPT.values()], k=7), key=[*KEPT].index):
                if symbol == "money":
                    self.spend("Earn money", use(symbol))
                elif (target := self.target(symbol, district)) is not None:
                    self.spend(LABELS[symbol].format(target + 1), use(symbol, target))
        if any(district.defeated for district in real.state.districts):
            self.spend("Take the rewards", NEXT)
        while real.state.stage == "reward":
            symbol, target = real.view["targets"][0]
            label = f"Contain his {target} track" if isinstance(target, str) else LABELS[symbol].format(target + 1)
            self.spend(label, use(symbol, target))
        if real.state.money >= 4:
            self.spend("Pay $4", {"type": "pay", "amount": 4})
        if not self.on_screen:
            self.copy_the_board()

    def target(self, symbol: str, here: int) -> int | None:
        """Contains and attacks on enforcement go where there is most, as if a card gave them the reach."""
        districts = self.real.state.districts
        targets = [at for on, at in self.real.view["targets"] if on == symbol and isinstance(at, int)]
        if symbol == "contain":
            return max(targets, key=lambda at: districts[at].bracket, default=None)
        if symbol == "attack-enforcement":
            return max(targets, key=lambda at: districts[at].enforcement, default=None)
        return here if here in targets else None

    def copy_the_board(self) -> None:
        for number, (real, shown) in enumerate(zip(self.real.state.districts, self.view["districts"], strict=True), 1):
            if real.defeated:
                self.phone.tap(f"District {number} defeated")
            elif real.bracket != shown["bracket"]:
                aim(self.phone, f"District {number}: bracket after {real.bracket}")
            for _ in range(shown["enforcement"] - real.enforcement):
                self.phone.tap(f"District {number} enforcement: one less")
        for track, bracket in zip(self.view["steelheart"]["tracks"], self.real.state.steelheart.brackets, strict=True):
            if bracket != track["bracket"]:
                aim(self.phone, f"Steelheart's {track['name']}: bracket after {bracket}")

    def epic_phase(self) -> None:
        self.forecast = self.phone.page.locator("#forecast .cost").first.inner_text().split()[0]
        population = self.real.state.population
        self.real.do(NEXT)
        self.phone.tap("Run the Epic phase")
        for need in self.real.view["needs"]:
            self.draw(need["name"])
        self.throw()
        self.loss = f"{population - self.real.state.population}{', the last' if self.real.result else ''}"


def main(folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright.chromium)
        for on_screen in (False, True):
            server = Served(folder / str(on_screen))
            phone = Phone(browser, server)
            for evening in (1, 2):
                print(f"\n{'On screen' if on_screen else 'On the real board'}, evening {evening}\n")
                print(
                    "| round | taps | typed characters | questions | new cards | forecast | real loss |\n"
                    + "|---" * 7
                    + "|"
                )
                Evening(phone, on_screen, evening).play()
                server.api(f"games/{phone.page.get_attribute('#page', 'data-game')}/abandon", {})
            phone.context.close()
            server.stop()
        browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

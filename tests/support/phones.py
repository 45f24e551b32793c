"""A phone in Chromium that counts its taps, and the box's wires."""

import shutil
import time

from gpiozero.pins.mock import MockFactory, MockPWMPin
from playwright.sync_api import Error, expect

from hardware import Pins
from tests.support.serving import CODE, until

#: Not loopback's own name, so that the pages get no more than plain HTTP allows on a real network.
HOST = "table.test"
_SETTLED = "body[data-ready]:not(.busy):not([data-unsettled])"


def launch(chromium, *more):
    """The system's Chromium, or else Playwright's own. It can reach only loopback."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return chromium.launch(executable_path=path, args=[rules, "--no-proxy-server", *more])


class Phone:
    def __init__(self, browser, server, *, width=360, height=740, dark=False, **more):
        self.server = server
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            has_touch=True,
            **more,
            reduced_motion="reduce",
            base_url=f"http://{HOST}:{server.port}",
        )
        self.context.set_default_timeout(30_000)
        self.page = self.context.new_page()
        self.taps = 0
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("response", lambda answer: answer.status == 500 and self.faults.append(f"500 {answer.url}"))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.open(f"/join/{CODE}")

    def open(self, path):
        try:
            self.page.goto(path)
        except Error:  # the page before may have set off by itself, to follow a new game
            self.page.wait_for_load_state()
            self.page.goto(path)
        return self.settle()

    def sit(self, game_id, who):
        """Open a game and take a seat, by a player's name or "Everyone". One tap."""
        self.open(f"/games/{game_id}")
        return self.tap(who, within="#seats")

    def find(self, name, within="body"):
        """The visible button, link or fold-out with exactly this name."""
        area = self.page.locator(within)
        found = area.get_by_role("button", name=name, exact=True).or_(area.get_by_role("link", name=name, exact=True))
        return found.or_(area.locator("summary").filter(has_text=name)).filter(visible=True).first

    def tap(self, target, within="body"):
        """Tap a locator, or what `find` gives for a name, and wait until the page shows the outcome."""
        (self.find(target, within) if isinstance(target, str) else target).click()
        self.taps += 1
        return self.settle()

    def type(self, target, text):
        """Fill a locator, or the field with this label: a tap to reach it, and one for each character."""
        (self.page.get_by_label(target, exact=True) if isinstance(target, str) else target).fill(text)
        self.taps += 1 + len(text)
        return self

    def tap_in(self, *faces):
        """Give a roll by hand."""
        if not self.page.locator("#dock .faces").first.is_visible():
            self.tap("Tap the dice in")
        for place, face in enumerate(faces):
            shown = f'"{face}"' if isinstance(face, str) else face
            self.tap(self.page.locator(f"#dock [name='dice.{place}'][value='{shown}']"))
        return self

    def settle(self):
        self.page.locator(_SETTLED).wait_for(state="attached")
        return self

    def catch_up(self):
        """Wait until the page shows everything that has happened at the table."""
        page = self.page.locator("#page")
        until(lambda: page.get_attribute("data-mark") == self.server.table.changes.mark)
        return self.settle()

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, timeout=30_000, use_inner_text=True)
        return self

    def fits(self):
        """Nothing sticks out sideways, and every control that shows is at least 44 px each way."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        small = self.page.evaluate(
            """[...document.querySelectorAll("button, a, summary, select, input")]
                .filter((each) => each.checkVisibility())
                .map((each) => (each.matches("[type=radio], [type=checkbox]") ? each.closest("label, form") : each))
                .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 42 + (each.type === "file" ? 0 : 2))
                .map((each) => each.outerHTML.slice(0, 150))"""
        )
        assert small == []
        return self


class Wires:
    """Mock pins under the real panel. Give `factory` to the server as its `pin_factory`."""

    def __init__(self):
        self.factory = MockFactory(pin_class=MockPWMPin)
        self._pins = Pins()

    def pin(self, button):
        return self.factory.pin(getattr(self._pins, button))

    def press(self, server, *buttons, seconds=0.06):
        """Press "confirm", "second" or both, and wait for the table to answer."""
        server.table.controls._pressed_at.clear()  # a test is quicker than any finger
        mark = server.table.changes.mark
        for button in buttons:
            self.pin(button).drive_low()
        time.sleep(seconds)
        for button in buttons:
            self.pin(button).drive_high()
        until(lambda: server.table.changes.mark != mark)
        server.table.controls.snapshot()  # returns once the press has let go of the table

    def lit(self):
        return [seat for seat, pin in enumerate(self._pins.seats) if self.factory.pin(pin).state]

    def status(self):
        return self.factory.pin(self._pins.status).state

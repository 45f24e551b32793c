"""The buttons and LEDs as one device, and finding the pins to put it on."""

import os
import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal

from hardware.buttons import Buttons
from hardware.gestures import Name, Press, Timing
from hardware.pins import Pins, PinsError

Status = Literal["off", "pulse", "steady", "blink"]

BOARD_MODEL = Path("/proc/device-tree/model")
DEVICES = Path("/dev")


class Panel:
    """Two buttons, a status LED and one LED a seat. Made by `open_panel`; safe to use from any thread."""

    def __init__(self, pins: Pins, on_press: Callable[[Press], object], factory: Any, timing: Timing) -> None:
        import gpiozero  # slow to import, and never needed off a Pi

        self._mutex = threading.Lock()
        self._lit: frozenset[int] = frozenset()
        self._status: Status = "off"
        self._closed = False
        with ExitStack() as devices:

            def claim(kind: Any, pin: int, **options: object) -> Any:
                try:
                    return devices.enter_context(kind(pin, pin_factory=factory, **options))
                except Exception as error:  # each pin driver raises errors of its own
                    raise PinsError(
                        f"Pin {pin} cannot be used ({error}). Check that no other program holds it, "
                        "that python3-lgpio is installed and that this user is in the gpio group."
                    ) from error

            self._seat_leds = [claim(gpiozero.LED, pin) for pin in pins.seats]
            try:
                self._status_led = claim(gpiozero.PWMLED, pins.status)
            except PinsError:  # a driver without PWM can still blink
                self._status_led = claim(gpiozero.LED, pins.status)
            wiring: dict[Name, int] = {"confirm": pins.confirm, "second": pins.second}
            inputs = {
                name: claim(gpiozero.DigitalInputDevice, pin, pull_up=True, bounce_time=timing.bounce or None)
                for name, pin in wiring.items()
            }
            self._buttons = Buttons(inputs, on_press, timing)
            devices.callback(self._buttons.close)
            self._devices = devices.pop_all()

    @property
    def stuck(self) -> tuple[Name, ...]:
        """The buttons that are stuck down, and ignored until they come up."""
        return self._buttons.stuck

    def show(self, seats: Collection[int], status: Status) -> None:
        """Light exactly these seats (from 0; one with no LED is skipped), and set the status LED."""
        lit = frozenset(seats)
        with self._mutex:
            if self._closed:
                return
            if status != self._status:
                self._show_status(status)
            for seat in lit ^ self._lit:
                if 0 <= seat < len(self._seat_leds):
                    self._seat_leds[seat].value = seat in lit
            self._lit, self._status = lit, status

    def close(self) -> None:
        """Put the lights out and give the pins back. Safe to call twice."""
        self.show((), "off")
        with self._mutex:
            if self._closed:
                return
            self._closed = True
        self._devices.close()

    def _show_status(self, status: Status) -> None:
        led = self._status_led
        match status:
            case "off":
                led.off()
            case "steady":
                led.on()
            case "blink":
                led.blink(on_time=0.1, off_time=0.1)
            case "pulse" if hasattr(led, "pulse"):
                led.pulse(fade_in_time=1, fade_out_time=1)
            case "pulse":
                led.blink(on_time=1, off_time=1)
            case _:
                raise ValueError(f"The status is off, pulse, steady or blink, not {status!r}.")


def open_panel(
    pins: Pins,
    on_press: Callable[[Press], object],
    factory: Any = None,
    *,
    hold_second: float = 1.0,
    hold_both: float = 3.0,
    stuck_after: float = 15.0,
    bounce: float = 0.02,
) -> Panel | None:
    """Claim the pins, or give None on a machine that has none. Raises PinsError if a pin cannot be had.

    `on_press` is called on the panel's own thread, one press at a time. `factory` is a gpiozero pin factory. Times are
    in seconds.
    """
    if factory is None:
        named = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()
        if named == "mock":
            factory = _mock_factory()
        elif not named:
            if not _on_a_pi():
                return None
            factory = _header_factory()
    return Panel(pins, on_press, factory, Timing(hold_second, hold_both, stuck_after, bounce))


def _on_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    except OSError:
        return False


@cache
def _header_factory() -> Any:
    """The header's chip is found by its label, as its number changes with the kernel. None leaves it to gpiozero."""
    with suppress(ImportError, OSError):
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory

        for device in DEVICES.glob("gpiochip[0-9]*"):
            with suppress(lgpio.error):
                handle = lgpio.gpiochip_open(number := int(device.name.removeprefix("gpiochip")))
                label = lgpio.gpio_get_chip_info(handle)[3]
                lgpio.gpiochip_close(handle)
                if label.startswith(("pinctrl-rp1", "pinctrl-bcm")):
                    return LGPIOFactory(number)
    return None


def _mock_factory() -> Any:
    """Mock pins that can pulse. They become gpiozero's default, where the rest of the process can drive them."""
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    if not isinstance(Device.pin_factory, MockFactory):
        Device.pin_factory = MockFactory(pin_class=MockPWMPin)
    return Device.pin_factory

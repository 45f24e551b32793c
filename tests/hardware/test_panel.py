import sys
import time
import warnings
from contextlib import ExitStack, closing
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin

from hardware import Pins, PinsError, open_panel
from hardware.panel import _header_factory

PINS = Pins()
NEVER = 600


@pytest.fixture
def wires():
    factory = MockFactory(pin_class=MockPWMPin)
    yield factory
    factory.reset()


@pytest.fixture
def heard():
    return SimpleQueue()


@pytest.fixture
def make_panel(wires, heard):
    with ExitStack() as panels:

        def make(on_press=heard.put, **times):
            times = {"hold_second": NEVER, "hold_both": NEVER, "stuck_after": NEVER} | times
            return panels.enter_context(closing(open_panel(PINS, on_press, wires, **times)))

        yield make


def tap(wires, *numbers):
    for number in numbers:
        wires.pin(number).drive_low()
    for number in numbers:
        wires.pin(number).drive_high()


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return condition()


def test_each_button_is_heard(make_panel, wires, heard):
    make_panel()
    tap(wires, 17)
    assert heard.get(timeout=20) == "confirm"
    tap(wires, 27)
    assert heard.get(timeout=20) == "second"


def test_holds_are_heard_in_place_of_presses(make_panel, wires, heard):
    make_panel(hold_second=0, hold_both=0)
    tap(wires, 27)
    assert heard.get(timeout=20) == "hold-second"
    tap(wires, 17, 27)
    assert heard.get(timeout=20) == "hold-both"


def test_a_release_that_the_driver_does_not_report_is_still_noticed(make_panel, wires, heard):
    make_panel()
    wires.pin(17).drive_low()
    wires.pin(17).edges = "none"
    wires.pin(17).drive_high()
    assert heard.get(timeout=20) == "confirm"


def test_a_stuck_button_is_listed_and_ignored(make_panel, wires, heard):
    panel = make_panel(stuck_after=0)
    wires.pin(17).drive_low()
    assert eventually(lambda: panel.stuck == ("confirm",))
    wires.pin(17).drive_high()
    assert eventually(lambda: panel.stuck == ())
    assert heard.empty()


def test_a_button_shorted_from_the_start_leaves_the_other_working(make_panel, wires, heard, monkeypatch):
    monkeypatch.setattr(wires.pin(17), "_get_state", lambda: False)
    assert make_panel().stuck == ("confirm",)
    tap(wires, 27)
    assert heard.get(timeout=20) == "second"


def test_a_failing_handler_does_not_deafen_the_panel(make_panel, wires, heard):
    def fail(press):
        heard.put(press)
        raise RuntimeError("the disk is full")

    make_panel(fail)
    for _ in range(2):
        tap(wires, 17)
        assert heard.get(timeout=20) == "confirm"


def test_exactly_the_awaited_seats_are_lit(make_panel, wires):
    panel = make_panel()
    panel.show({0, 1, 2}, "off")
    panel.show([0, 5, 6, -2], "off")
    assert [bool(wires.pin(number).state) for number in PINS.seats] == [True, False, False, False, False, True]


def test_the_same_picture_again_touches_no_pin(make_panel, wires):
    panel = make_panel()
    panel.show({1}, "steady")
    wires.pin(6).state = wires.pin(18).state = 0
    panel.show([1], "steady")
    assert (wires.pin(6).state, wires.pin(18).state) == (0, 0)


def test_the_status_led_fades_blinks_and_holds(make_panel, wires):
    panel, led = make_panel(), wires.pin(18)
    panel.show((), "pulse")
    assert eventually(lambda: any(0 < change.state < 1 for change in led.states))
    panel.show((), "off")
    assert led.state == 0
    led.clear_states()
    panel.show((), "blink")
    assert eventually(lambda: [change.state for change in led.states[:4]] == [0, 1, 0, 1])
    panel.show((), "steady")
    assert led.state == 1


def test_pins_without_pwm_blink_in_place_of_a_pulse(make_panel, wires):
    wires.pin_class = MockPin
    make_panel().show((), "pulse")
    assert eventually(lambda: any(change.state for change in wires.pin(18).states))


def test_closing_twice_leaves_the_lights_out_and_the_pins_free(make_panel, wires):
    panel = make_panel()
    panel.show({0}, "steady")
    panel.close()
    panel.close()
    panel.show({0}, "steady")
    assert not wires.pin(5).state
    make_panel().show({0}, "off")
    assert wires.pin(5).state


def test_a_busy_pin_is_named_and_the_others_are_given_back(make_panel, wires):
    with LED(27, pin_factory=wires), pytest.raises(PinsError, match="Pin 27 cannot be used"):
        make_panel()
    assert make_panel().stuck == ()


def test_off_a_pi_there_is_no_panel_and_no_warning(monkeypatch, tmp_path, capfd, caplog):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr("hardware.panel.BOARD_MODEL", tmp_path / "absent")
    with warnings.catch_warnings(action="error"):
        assert open_panel(PINS, print) is None
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")


def test_on_a_pi_the_default_pins_are_used(monkeypatch, tmp_path, wires):
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr("hardware.panel.BOARD_MODEL", tmp_path / "model")
    monkeypatch.setattr(Device, "pin_factory", wires)
    with closing(open_panel(PINS, print)) as panel:
        panel.show({2}, "off")
        assert wires.pin(13).state


def test_the_environment_can_ask_for_mock_pins(monkeypatch, heard):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", None)
    with closing(open_panel(PINS, heard.put, stuck_after=NEVER)):
        tap(Device.pin_factory, 17)
        assert heard.get(timeout=20) == "confirm"
        assert Device.pin_factory.pin(18).frequency == 100
    Device.pin_factory.reset()


def test_the_headers_chip_is_found_by_its_label_whatever_its_number(monkeypatch, tmp_path):
    labels = {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1", 4: "gpio-brcmstb@107d517c00"}
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    lgpio = SimpleNamespace(
        error=LookupError,
        gpiochip_open=lambda number: number,
        gpiochip_close=lambda handle: None,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=lambda chip: f"chip {chip}"))
    monkeypatch.setattr("hardware.panel.DEVICES", tmp_path)
    assert _header_factory.__wrapped__() == "chip 15"

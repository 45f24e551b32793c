"""The machine that the table runs on, as the app lends it to the pages."""

from collections.abc import Sequence
from typing import IO, Annotated, Literal, Protocol, TypeAlias

from msgspec import Meta, Struct

from calibration import Wizard
from companion.table import Dice, Model, Plan, Throw

#: Never a path or an address: neither a phone nor a backup may make the table read a file or fetch anything.
CameraWord: TypeAlias = Annotated[str, Meta(pattern=r"^(auto|pi|phone|none|[0-9]{1,2}|usb:.{1,100})$")]


class Wiring(Model, frozen=True):
    confirm: int
    second: int
    status: int
    seats: Annotated[tuple[int | None, ...], Meta(max_length=6)]


class PanelTest(Model, frozen=True):
    present: bool
    testing: bool
    pressed: Sequence[str]


class Hotspot(Struct, frozen=True):
    ssid: str
    password: str
    address: str


class Description(Model, frozen=True):
    """`camera` is None if it has no word, `phone_port` serves its page if it is a phone, and `name` is `.local`."""

    camera: str | None
    webcams: Sequence[str]
    phone_port: int | None
    pins: Wiring
    panel: PanelTest
    name: str
    hotspot: Hotspot | None
    can_shut_down: bool


class Check(Model, frozen=True):
    """`absent` is an optional part that is not there, which is no failure."""

    name: str
    status: Literal["ok", "absent", "failed"]
    detail: str
    fix: str | None = None


class Host(Protocol):
    @property
    def wizard(self) -> Wizard | None:
        """Calibrates the camera, if there is one."""

    def take_frame(self, sender: str, jpeg: bytes) -> bool:
        """From the phone that is the camera; empty if nothing has moved. False asks for a whole frame."""

    def read_photo(self, file: IO[bytes], wanted: Dice | None) -> Throw: ...

    def address(self) -> str | None:
        """This machine's address on the local network, if other devices can reach the server there."""

    def describe(self) -> Description: ...

    def checks(self) -> list[Check]: ...

    def choose_camera(self, word: str) -> None: ...

    def wire(self, wiring: Wiring) -> None: ...

    def check_speaker(self) -> None:
        """Refuses, with the cause, if this machine cannot speak."""

    def test_panel(self) -> None: ...

    def restore(self, number: int) -> Plan:
        """Restore a backup, and take up its camera, calibration and pins."""

    def shut_down(self) -> None: ...

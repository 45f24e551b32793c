import pytest

from hardware import CameraError, choose_source
from hardware.newest import Newest


@pytest.mark.parametrize(
    "address",
    [
        "rtps://ana:hunter2@cam/1",
        "http://ana:hunter2/x@cam/",
        "http://ana:hunter2#@cam",
        "ana:hunter2@cam",
        "http:/a:hunter2@c",
    ],
)
def test_a_mistyped_address_is_refused_without_being_repeated(address):
    with pytest.raises(CameraError, match="address is like") as refusal:
        choose_source(address)
    assert "hunter2" not in str(refusal.value)


def test_a_slow_reader_gets_only_the_newest_frame():
    newest = Newest()
    for frame in "abc":
        newest.put(frame)
    assert (newest.take(0)[0], newest.take(0)) == ("c", None)

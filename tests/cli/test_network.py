from companion.app import network
from web import Hotspot

HOTSPOT = Hotspot("Table Companion", "password", "10.42.0.1")


def test_the_address_by_number_is_the_hotspots_only_if_there_is_no_other(monkeypatch):
    for found, given in ((["10.42.0.1", "192.168.1.5"], "192.168.1.5"), (["10.42.0.1"], "10.42.0.1"), ([], None)):
        monkeypatch.setattr(network, "local_addresses", lambda found=found: found)
        assert network.reachable_at("0.0.0.0", HOTSPOT) == given


def test_the_name_is_the_one_that_avahi_took(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "AVAHI", tmp_path)
    monkeypatch.setattr(network, "_ASK_AVAHI", ("echo", 's "table-2.local"'))
    assert network.local_name() == "table-2.local"
    monkeypatch.setattr(network, "_ASK_AVAHI", ("false",))
    assert network.local_name().endswith(".local")

"""The camera's own port, as any client meets it."""

import ssl

import numpy as np
import pytest

from companion.app.certificate import keep_certificate
from hardware import phone
from tests.support.cameras import jpeg, send_frame, to_the_camera_port
from tests.support.serving import CODE, until

GREY = jpeg(np.full((120, 160, 3), 128, np.uint8))


def test_it_needs_the_code_serves_nothing_else_and_closes_with_the_choice(serve):
    server = serve(source="phone")
    port = server.api("box")["phone_port"]
    assert to_the_camera_port(port, f"/camera/{CODE}")[0] == 200
    assert [to_the_camera_port(port, *each)[0] for each in (["/camera/NO"], ["/camera/NO/one", GREY])] == [401, 401]
    assert to_the_camera_port(port, f"/join/{CODE}")[0] == 404
    assert server.api("box/camera", {"camera": "none"})["phone_port"] is None
    with pytest.raises(ConnectionError):
        send_frame(port, GREY)


def test_one_phone_is_the_camera_until_it_falls_silent(serve, monkeypatch):
    server = serve(source="phone")
    port = server.api("box")["phone_port"]
    assert "No phone" in until(lambda: server.api("tray")["camera"]["trouble"])
    assert "The camera is out" in server.open("/").read().decode()
    monkeypatch.setattr(phone, "SILENCE", 60)
    assert [send_frame(port, each)[0] for each in (b"", GREY, b"")] == [202, 204, 204]
    assert send_frame(port, GREY, "two")[0] == 409
    monkeypatch.setattr(phone, "SILENCE", 0.01)
    assert [send_frame(port, each, "two")[0] for each in (b"", GREY)] == [202, 204]


def test_a_frame_beyond_the_limits_is_refused_with_the_cause(serve, monkeypatch):
    port = serve(source="phone").api("box")["phone_port"]
    for frame, status, cause in (
        (GREY[:300], 422, "whole JPEG"),
        (jpeg(np.zeros((8, 1921, 3), np.uint8)), 422, "at most 1920 pixels"),
        (bytes(1_000_001), 413, "1 MB"),
    ):
        assert (answer := send_frame(port, frame))[0] == status and cause in answer[1]
    assert send_frame(port, GREY)[0] == 204
    monkeypatch.setattr(phone, "MOST_A_SECOND", 0.01)
    assert send_frame(port, GREY)[0] == 202


def test_the_certificate_is_private_kept_and_made_again_if_damaged(tmp_path):
    keep_certificate(pem := tmp_path / "camera.pem", ["192.168.1.5"])
    first = pem.read_bytes()
    keep_certificate(pem, ["192.168.1.6"])
    assert (pem.read_bytes(), pem.stat().st_mode & 0o077) == (first, 0)
    pem.write_bytes(first[:100] + first[200:])
    keep_certificate(pem, [])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(pem)

"""The pictures that packs name."""

from companion.table.pictures import MOST_PICTURES


def jpeg(number):
    return b"\xff\xd8\xff" + bytes([number]) * 100


def fetched(home, picture_id):
    answer = home.http.get(f"/api/v1/pictures/{picture_id}")
    return answer.data if answer.status_code == 200 else answer.status_code


def test_a_picture_is_kept_once_and_only_for_those_who_have_joined(home):
    once, twice = (home.api("pictures", jpeg(1))["id"] for _ in range(2))
    home.restart()
    assert (once, fetched(home.phone(), once), fetched(home, "other")) == (twice, jpeg(1), 404)
    assert home.app.test_client().get(f"/api/v1/pictures/{once}").status_code == 401


def test_what_is_no_jpeg_or_too_large_is_refused(home):
    assert home.call("pictures", b"<svg/>") == (422, {"error": "That is not a JPEG picture."})
    assert home.call("pictures", jpeg(1) * 10_000)[0] == 413


def test_a_backup_brings_its_pictures_to_another_table(home, serve):
    picture_id, other = home.api("pictures", jpeg(1))["id"], serve()
    other.api("pictures", jpeg(2))
    other.api("box/restore", home.http.get("/api/v1/box/backup").data)
    assert other.table.pictures.get(picture_id) == jpeg(1)


def test_the_oldest_picture_that_no_pack_names_makes_room(home):
    ids = [home.api("pictures", jpeg(number))["id"] for number in range(MOST_PICTURES)]
    home.api("packs", {"format": 1, "game": "bids", "name": ids[0]})
    home.api("pictures", jpeg(MOST_PICTURES))
    assert [fetched(home, each) for each in ids[:3]] == [jpeg(0), 404, jpeg(2)]

import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine import Invalid, Unreadable, read_json, read_pack, write_pack
from tests.support.bids import BIDS, Prize, Prizes

PACK = {"format": 1, "game": "bids", "name": "Zoë’s", "prizes": [{"name": "Café cup", "worth": 3}]}
TEXT = json.dumps(PACK, ensure_ascii=False, indent=2)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("Café cup", r"\u001b[32m\u202aCafé \u200b cup\u202c\u001b[0m").encode(),
        TEXT.replace("Café cup", " Café\u00a0cup ").replace(": 3", ": 3.0").encode(),
    ],
)
def test_a_pack_reads_the_same_however_it_was_saved(saved):
    assert read_pack(BIDS, read_json(saved)) == Prizes(name="Zoë’s", prizes=(Prize("Café cup", 3),))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"a": 1,\n "b": }', "line 2"),
        ("{“a”: 1}".encode(), "straight quotation marks"),
        (b'{"a": 1, "a": 2}', "given twice"),
        pytest.param(b"[" * 100_000, "nested more than 32", id="too deep"),
        pytest.param(b"[" + b"{}," * 2_000_000 + b"0]", "more than 2,500,000 values", id="too many"),
        (b"[NaN]", "NaN"),
        (b'["\\ud800"]', "half of a character"),
        (b"9" * 5000, "too long"),
        ('["Łódź"]'.encode("cp1250"), "Save it as UTF-8"),
        (b"[" * 33 + b"]" * 33, "nested more than 32"),
    ],
)
def test_what_is_not_plain_json_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_json(data)


def test_brackets_inside_text_are_not_nesting():
    assert read_json(json.dumps(['\\"' + "[" * 99]).encode()) == ['\\"' + "[" * 99]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"prizes": [{"name": "Cup", "worth": "x"}]}, 'prizes[0] ("Cup").worth: expected a whole number, got text'),
        ({"prizes": [{"name": "Cup", "marks": ["star"]}]}, """prizes[0] ("Cup").marks[0]: it cannot be 'star'"""),
        ({"prizes": [{"name": "Cup", "wrth": 1}]}, 'prizes[0] ("Cup"): there is no field called "wrth"'),
        ({"prizes": [{"name": "Cup"}, {"name": "cup"}]}, 'prizes[1] ("cup").name: an earlier entry has that name'),
        ({"format": 2}, '"format": 1'),
        ({"game": "chess"}, '"game": "bids"'),
    ],
)
def test_a_packs_error_names_the_entry_and_the_field(change, message):
    with pytest.raises(Invalid) as refusal:
        read_pack(BIDS, PACK | change)
    assert message in str(refusal.value)


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.lists(st.from_regex(r'[a-zé"\\<,:\]]{1,40}', fullmatch=True), unique=True))
def test_a_written_pack_reads_back_whole(names):
    pack = Prizes(name="Mine", prizes=tuple(Prize(name, marks=("sun",) * len(name)) for name in names))
    assert read_pack(BIDS, read_json(write_pack(BIDS, pack).encode())) == pack

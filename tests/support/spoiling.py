"""Hypothesis strategies for input that is wrong, or nearly right."""

import copy
import random
from functools import partial

from hypothesis import strategies as st
from msgspec import inspect

LEAVES = (
    st.sampled_from(
        [None, True, False, 0, 1, 2, 7, -1, 99, 2**63, -(10**30), 1.5, "", " ", "\0", "<b>", "\ud800", "é" * 70]
    )
    | st.integers()
    | st.text(max_size=8)
)
JSON = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def _places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from _places(child, (*path, key))


def _spoil(seed, how, value, document):
    places, rng = list(_places(document)), random.Random(seed)
    if not places:
        return value
    holder = document = copy.deepcopy(document)
    *parents, last = rng.choice(places)
    for key in parents:
        holder = holder[key]
    if how == "remove":
        del holder[last]
    elif how == "repeat" and isinstance(holder, list):
        holder.append(holder[last])
    elif how == "nudge" and type(holder[last]) is int:
        holder[last] += rng.choice([-9, -1, 1, 9])
    else:
        holder[last] = value
    return document


#: Functions that give a document with one value replaced, nudged, removed or repeated.
SPOILERS = st.builds(
    partial, st.just(_spoil), st.integers(), st.sampled_from(["replace", "nudge", "remove", "repeat"]), LEAVES | JSON
)


def spoiled(document):
    return SPOILERS.map(lambda spoil: spoil(document))


@st.composite
def spoiled_bytes(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=8)) + data[start + draw(st.sampled_from([0, 1, 8, len(data)])) :]


def shaped_like(kind):
    """JSON of the right shape for a model, with no regard for whether it makes sense."""
    return _shaped(inspect.type_info(kind))


def _shaped(info):
    match info:
        case inspect.Metadata():
            return _shaped(info.type)
        case inspect.StructType():
            tag = {info.tag_field: st.just(info.tag)} if info.tag_field else {}
            required = {field.encode_name: _shaped(field.type) for field in info.fields if field.required}
            optional = {field.encode_name: _shaped(field.type) for field in info.fields if not field.required}
            return st.fixed_dictionaries(tag | required, optional=optional)
        case inspect.UnionType():
            return st.one_of(*map(_shaped, info.types))
        case inspect.VarTupleType():
            return st.lists(_shaped(info.item_type), min_size=info.min_length or 0, max_size=(info.min_length or 0) + 3)
        case inspect.TupleType():
            return st.tuples(*map(_shaped, info.item_types)).map(list)
        case inspect.LiteralType():
            return st.sampled_from(info.values)
        case inspect.IntType():
            return st.integers(0, 6) | st.integers(info.ge, info.le)
        case inspect.BoolType():
            return st.booleans()
        case inspect.NoneType():
            return st.none()
        case inspect.StrType():
            return st.text(min_size=1, max_size=6)
    return JSON

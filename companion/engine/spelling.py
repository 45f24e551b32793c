"""Reads a typed file as it was meant: "Attack" is the keyword `attack`, and "3" a number where no text belongs."""

import re
import unicodedata
from functools import cache
from typing import Any

from msgspec import inspect


def as_meant(document: Any, model: type) -> Any:
    """The document with each keyword and number spelled as the model has it. Whatever else is wrong stays wrong."""
    return _respelled(document, _shape(model))


@cache
def _shape(model: type) -> inspect.Type:
    return inspect.type_info(model)


def alternatives(shape: inspect.Type) -> list[inspect.Type]:
    if isinstance(shape, inspect.Metadata):
        return alternatives(shape.type)
    if isinstance(shape, inspect.UnionType):
        return [each for member in shape.types for each in alternatives(member)]
    return [shape]


def _respelled(value: Any, shape: inspect.Type) -> Any:
    for each in alternatives(shape):
        if isinstance(value, dict) and isinstance(each, inspect.StructType):
            fields = {field.encode_name: field.type for field in each.fields}
            return {name: _respelled(inner, fields.get(name, inspect.AnyType())) for name, inner in value.items()}
        if isinstance(value, list) and isinstance(each, inspect.CollectionType):
            return [_respelled(inner, each.item_type) for inner in value]
    return _word(value, alternatives(shape)) if isinstance(value, str) else value


def _word(text: str, shapes: list[inspect.Type]) -> Any:
    if any(isinstance(shape, inspect.StrType) for shape in shapes):
        return text
    folded = unicodedata.normalize("NFKC", text).casefold()
    for shape in shapes:
        if isinstance(shape, inspect.IntType) and re.fullmatch(r"-?[0-9]{1,9}", folded):
            return int(folded)
        for keyword in shape.values if isinstance(shape, inspect.LiteralType) else ():
            if str(keyword).casefold() == folded:
                return keyword
    return text

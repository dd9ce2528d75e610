"""Finding the scores in a game's `View`, by the names of its fields."""

from collections.abc import Callable
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

_WHOLE_NUMBERS = (
    *(FieldDescriptor.CPPTYPE_INT32, FieldDescriptor.CPPTYPE_UINT32),
    *(FieldDescriptor.CPPTYPE_INT64, FieldDescriptor.CPPTYPE_UINT64),
)


@cache
def reader_of_scores(view: Any) -> Callable[[Any], list[int]] | None:
    def is_a_score(field: Any) -> bool:
        return bool(field and field.cpp_type in _WHOLE_NUMBERS)

    lists = {field.name: field for field in view.DESCRIPTOR.fields if field.is_repeated}
    if is_a_score(lists.get("scores")):
        return lambda view: view.scores[:]
    for name in filter(lists.__contains__, ("players", "seats")):
        score = lists[name].message_type and lists[name].message_type.fields_by_name.get("score")
        if is_a_score(score) and not score.is_repeated:
            return lambda view: [each.score for each in getattr(view, name)]
    return None

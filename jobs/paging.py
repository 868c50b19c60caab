"""Pages that cost the same however deep they are."""

from typing import Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

PAGE_SIZE = 50

_M = TypeVar("_M", bound=Model)


class Page(NamedTuple, Generic[_M]):
    rows: list[_M]
    older: int | None  # the `before` of the next page


def newest_first(rows: QuerySet[_M], before: str | int | None, size: int = PAGE_SIZE) -> Page[_M]:
    if str(before).isdecimal() and len(str(before)) < 19:
        rows = rows.filter(pk__lt=before)
    found = list(rows.order_by("-pk")[: size + 1])
    return Page(found[:size], found[size - 1].pk if len(found) > size else None)

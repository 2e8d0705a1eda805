"""What every request is, and how one is stored behind a button."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

_KINDS: dict[str, type["Request"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Request:
    """Subclasses are frozen dataclasses, and can be stored behind a button."""

    # Slow requests are answered when they are ready, while later messages go ahead.
    is_slow: ClassVar[bool] = False
    # A button that changes something spends its row, unless a second tap can do no harm.
    is_repeatable: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        _KINDS[cls.__name__] = dataclass(frozen=True)(cls)


@cache
def _adapter(kind: str) -> TypeAdapter[Request]:
    return TypeAdapter(_KINDS[kind])


def encode(request: Request) -> tuple[str, Any]:
    kind = type(request).__name__
    return kind, _adapter(kind).dump_python(request, mode="json", exclude_defaults=True)


def decode(stored: Any) -> Request:
    try:
        return _adapter(stored[0]).validate_python(stored[1])
    except (KeyError, ValidationError):  # stored by another version
        return StaleButton()


class StaleButton(Request):
    pass

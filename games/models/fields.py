"""Columns that hold msgspec structs as JSON text: the database never looks inside, so it need not parse them."""

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar
from uuid import UUID

import msgspec
from django.db import models

from games import engine
from games.table import Table
from games.table.events import RecordedEvent

T = TypeVar("T")

if TYPE_CHECKING:

    class _Column(models.Field[T, T]): ...

else:

    class _Column(models.Field, Generic[T]): ...


class StructField(_Column[T]):
    decoder: ClassVar[msgspec.json.Decoder[Any]]

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, expression: object, connection: object) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        return self.decoder.decode(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def value_to_string(self, obj: models.Model) -> str:
        return msgspec.json.encode(self.value_from_object(obj)).decode()


class TableField(StructField[Table]):
    decoder = msgspec.json.Decoder(Table)


class StateField(StructField[engine.State | None]):
    decoder = msgspec.json.Decoder(engine.State)


class PositionField(StructField[engine.Position | None]):
    decoder = msgspec.json.Decoder(engine.Position)


class MoveField(StructField[engine.SeatMove | None]):
    decoder = msgspec.json.Decoder(engine.SeatMove)


class EventsField(StructField[list[RecordedEvent]]):
    decoder = msgspec.json.Decoder(list[RecordedEvent])


class CountsField(StructField[dict[UUID, int]]):
    decoder = msgspec.json.Decoder(dict[UUID, int])

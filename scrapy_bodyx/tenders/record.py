"""What is read from a tender notice. docs/tenders.md gives each field's meaning."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any, Literal, TypeAlias

Stage: TypeAlias = Literal[
    "intent", "call", "change", "candidates", "award", "cancelled", "contract", "other"
]


class Yuan(Decimal):
    """An exact amount. It compares with a float as that is written: Yuan("0.1") == 0.1."""

    __slots__ = ()
    __hash__ = Decimal.__hash__

    @classmethod
    def of(cls, amount: Decimal | None) -> "Yuan | None":
        return None if amount is None else cls(f"{amount.normalize():f}")

    def __eq__(self, other: object) -> bool:
        return super().__eq__(_as_written(other))

    def __ne__(self, other: object) -> bool:
        return super().__ne__(_as_written(other))

    def __lt__(self, other: Any) -> bool:
        return super().__lt__(_as_written(other))

    def __le__(self, other: Any) -> bool:
        return super().__le__(_as_written(other))

    def __gt__(self, other: Any) -> bool:
        return super().__gt__(_as_written(other))

    def __ge__(self, other: Any) -> bool:
        return super().__ge__(_as_written(other))


@dataclass(frozen=True, slots=True)
class Winner:
    name: str
    amount: Yuan | None = None


@dataclass(frozen=True, slots=True)
class Tender:
    """A notice's fields. None means that the notice does not say."""

    stage: Stage
    number: str | None = None
    project: str | None = None
    buyer: str | None = None
    agency: str | None = None
    budget: Yuan | None = None
    deadline: str | None = None
    winners: tuple[Winner, ...] = ()
    amount: Yuan | None = None

    def as_dict(self) -> dict[str, Any]:
        """The same in the types that JSON has. An amount is a number that prints as it is."""
        return asdict(self, dict_factory=lambda pairs: {k: _for_json(v) for k, v in pairs})


def _as_written(number: Any) -> Any:
    return Decimal(str(number)) if isinstance(number, float) else number


def _for_json(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return list(value) if isinstance(value, tuple) else value

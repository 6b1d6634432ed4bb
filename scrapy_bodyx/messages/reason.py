"""Why something happened, as a code with values. It becomes words only where it is shown."""

from dataclasses import dataclass, field
from typing import Any

from scrapy_bodyx.messages.phrases import Phrases


@dataclass(frozen=True, slots=True, init=False)
class Reason:
    code: str  # the key of its phrase, such as "wall.login"
    values: dict[str, Any] = field(hash=False)  # of JSON's types, or other reasons

    def __init__(self, code: str, /, **values: Any) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", values)

    def __str__(self) -> str:
        return Phrases("en")(self)

    @property
    def kind(self) -> str:
        """The code's first part, such as "wall"."""
        return self.code.partition(".")[0]

    @property
    def root(self) -> "Reason":
        """The innermost reason, where this one has another as its `cause`."""
        cause = self.values.get("cause")
        return cause.root if isinstance(cause, Reason) else self

    def dump(self) -> dict[str, Any]:
        """For JSON. A code that is stored keeps its phrase in every later release."""
        values = {k: v.dump() if isinstance(v, Reason) else v for k, v in self.values.items()}
        return {"code": self.code, **values}

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Reason":
        values: dict[str, Any] = {
            k: cls.load(v) if isinstance(v, dict) else v for k, v in data.items()
        }
        return cls(values.pop("code"), **values)


class Failure(Exception):
    """An error that carries its reason. As text it is that reason, in English."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

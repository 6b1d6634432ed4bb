"""Why something happened, as a code with values. It becomes words only where it is shown."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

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

    @property
    def gist(self) -> tuple[str, object]:
        """The same for failures of one kind, whichever page they are about."""
        return self.root.code, self.root.values.get("status")

    def __post_init__(self) -> None:
        """msgspec calls this when it decodes one. A stored code keeps its phrase for good."""
        for name, value in self.values.items():
            if isinstance(value, dict):
                self.values[name] = Reason.load(value)

    def dump(self) -> dict[str, Any]:
        """For JSON."""
        data: dict[str, Any] = msgspec.to_builtins(self)
        return data

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Reason":
        return msgspec.convert(data, cls)


class Failure(Exception):
    """An error that carries its reason. As text it is that reason, in English."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

"""Our words in one language. They are in this folder's TOML files, as `name.en` and `name.zh`."""

import tomllib
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class Sayable(Protocol):
    """A phrase's key with its values, such as a `Reason`."""

    @property
    def code(self) -> str: ...

    @property
    def values(self) -> Mapping[str, Any]: ...


class Phrases(Formatter):
    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, key: str | Sayable, /, **values: object) -> str:
        """A key is a table's name, a dot, and the phrase's name."""
        if not isinstance(key, str):
            return self(key.code, **key.values)
        return self.format(catalogue()[key][self.language], **values)

    def field(self, name: str) -> str:
        """A user's own field keeps its name."""
        return self(f"field.{name}") if f"field.{name}" in catalogue() else name

    def format_field(self, value: Any, format_spec: str) -> str:
        """`{n:page|pages}` is a count with its noun. A time is in this machine's zone."""
        match format_spec:
            case "field":
                return self.field(value)
            case "list":
                return ", ".join(self.format_field(member, "") for member in value)
            case "yuan":
                in_wan = self.language == "zh" and value >= 10_000
                number = f"{value / 10_000:.6f}" if in_wan else f"{value:,.2f}"
                return number.rstrip("0").rstrip(".") + "万" * in_wan
            case "deadline":  # on the notice's own clock. A bare day lasts until its last second
                return str(value).replace("T", " ").removesuffix(" 23:59:59")[:16]
            case "day" | "time":
                at = value if isinstance(value, datetime) else datetime.fromisoformat(value)
                return at.astimezone().strftime("%Y-%m-%d" + " %H:%M" * (format_spec == "time"))
        if "|" in format_spec:
            return f"{value} {format_spec.split('|')[value != 1]}"
        return self(value) if isinstance(value, Sayable) else format(value, format_spec)


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Every phrase by its key, and then by its language."""
    return {
        f"{table}.{name}": languages
        for file in files(__package__).iterdir()
        if file.name.endswith(".toml")
        for table, phrases in tomllib.loads(file.read_text("utf-8")).items()
        for name, languages in phrases.items()
    }

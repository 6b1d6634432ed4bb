"""The report's words in each language. They are in en.toml and zh.toml."""

import re
import tomllib
from datetime import datetime
from importlib.resources import files
from string import Formatter
from typing import Any


class Phrases(Formatter):
    def __init__(self, language: str) -> None:
        text = files(__package__).joinpath(f"{language}.toml").read_text("utf-8")
        self._tables = tomllib.loads(text)

    def __call__(self, key: str, /, **figures: object) -> str:
        table, _, name = key.partition(".")
        return self.format(self._tables[table][name], **figures)

    def field(self, name: str) -> str:
        """A user's own field keeps its name."""
        return str(self._tables["field"].get(name, name))

    def reason(self, text: str) -> str:
        """What a crawl recorded in English, with each part that this language has words for."""
        for pattern, words in self._tables["reason"].items():
            text = re.sub(pattern, words, text)
        return text

    def format_field(self, value: Any, format_spec: str) -> str:
        """`{n:page|pages}` is a count with its noun. A time is in this machine's zone."""
        if "|" in format_spec:
            return f"{value} {format_spec.split('|')[value != 1]}"
        if format_spec in ("field", "reason"):
            return self.field(value) if format_spec == "field" else self.reason(value)
        if format_spec in ("day", "time"):
            at = value if isinstance(value, datetime) else datetime.fromisoformat(value)
            return at.astimezone().strftime("%Y-%m-%d" + " %H:%M" * (format_spec == "time"))
        return format(value, format_spec)

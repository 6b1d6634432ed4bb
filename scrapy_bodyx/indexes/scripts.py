"""What a page's inline scripts would do, as far as it shows without running them.

The only expressions that are worked out are strings, numbers and known names, joined by `+`.
"""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping
from functools import cached_property

from scrapy_bodyx.page.document import Element

MAX_SCRIPT_CHARS = 30_000  # a longer script is a library or data, not a template's own code
MAX_FUNCTION_CHARS = 1_500
MAX_VALUE_CHARS = 4_000

STRING = r"""(?:"(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+')"""
_BRACKETED = rf"""\((?:{STRING}|[^()"'\n]){{0,200}}+\)"""
_TERM = rf"(?:{STRING}|[\w$.]{{1,80}}+(?:{_BRACKETED})?|{_BRACKETED})"
SUM = rf"{_TERM}(?:\s*+\+\s*+{_TERM}){{0,30}}+"

_TERMS, _SUMS = re.compile(_TERM), re.compile(SUM)
_COMMENT = re.compile(rf"({STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_WRAPPER = re.compile(r"(?:encodeURI(?:Component)?|escape|String|parseInt)?\((.*)\)")
_ESCAPE = re.compile(r"\\(?:u([\da-fA-F]{4})|(.))")
_ASSIGNMENT = re.compile(rf"(?<![\w$.])([\w$]++)\s*+(\+?)=(?!=)\s*+({SUM})")
_NAVIGATION = re.compile(
    rf"(?:location(?:\.href)?\s*+=(?!=)|(?:\bopen|location\.(?:assign|replace))\s*+\()\s*+({SUM})"
)
_CALL = re.compile(rf"""(?<![\w$])([\w$]++)\s*+\(((?:{STRING}|[^()"']){{0,400}}+)\)""")
_FUNCTION = re.compile(
    r"function\s++([\w$]++)\s*+\(([^()]{0,200})\)\s*+\{"
    r"|(?<![\w$])([\w$]++)\s*+[=:]\s*+function\s*+\(([^()]{0,200})\)\s*+\{"
)
_CLICK_HANDLER = re.compile(r"""click["']?\s*+[,(=]\s*+(?:function\s*+)?\(\w*\)[\s=>]*+\{""")


class Scripts:
    """A page's inline scripts. Each part is read when it is first asked for."""

    def __init__(self, root: Element) -> None:
        self._root = root

    @cached_property
    def sources(self) -> list[str]:
        scripts = (e for e in self._root.iter("script") if "json" not in e.get("type", ""))
        return [text for e in scripts if (text := e.text) and len(text) <= MAX_SCRIPT_CHARS]

    @cached_property
    def _code(self) -> str:
        return ";\n".join(map(without_comments, self.sources))

    @cached_property
    def _globals(self) -> ChainMap[str, str]:
        return variables(outside_braces(self._code), {})

    @cached_property
    def _functions(self) -> dict[str, tuple[list[str], int]]:
        """Each function's parameters, and where its body begins."""
        return {
            match[1] or match[3]: (re.findall(r"[\w$]+", match[2] or match[4] or ""), match.end())
            for match in _FUNCTION.finditer(self._code)
        }

    def bodies(self, handler: str) -> Iterator[tuple[str, dict[str, str]]]:
        """The code of each of the page's functions that a handler calls, and the arguments."""
        for name, given in calls(handler, {}):
            if name != "void" and name in self._functions:
                parameters, start = self._functions[name]
                named = zip(parameters, given, strict=False)
                yield _body(self._code, start), {k: v for k, v in named if v is not None}

    def destination(self, handler: str) -> str | None:
        """The address that a handler opens, itself or through one of the page's functions."""
        for expression in navigations(handler):
            if address := evaluate(expression, {}) or evaluate(expression, self._globals):
                return address
        for body, given in self.bodies(handler):
            known = variables(body, ChainMap(given, self._globals))
            targets = {evaluate(expression, known) for expression in navigations(body)}
            if len(targets) == 1:  # a choice between several would take running the code
                return targets.pop()
        return None


def without_comments(code: str) -> str:
    return _COMMENT.sub(lambda match: match[1] or "", code)


def outside_braces(code: str) -> str:
    """The statements that run at once and under no condition."""
    depth, kept = 0, []
    for part in re.split(r"([{}])", code):
        depth = max(0, depth + (part == "{") - (part == "}"))
        if depth == 0:
            kept.append(part)
    return "".join(kept)


def run_at_once(code: str, onload: str) -> str:
    """The code without what waits for a click: handlers, and functions that nothing here calls."""
    running = code
    for match in _FUNCTION.finditer(code):
        name = match[1] or match[3]
        uses = re.findall(rf"(?<![\w$]){re.escape(name)}(?![\w$])", f"{code} {onload}")
        if len(uses) == 1 and name != "onload":
            running = running.replace(f"{match[0]}{_body(code, match.end())}", "")
    for match in _CLICK_HANDLER.finditer(code):
        running = running.replace(f"{match[0]}{_body(code, match.end())}", "")
    return running


def navigations(code: str) -> list[str]:
    """The expressions that the code makes the browser go to."""
    return _NAVIGATION.findall(code)


def calls(code: str, known: Mapping[str, str]) -> Iterator[tuple[str, list[str | None]]]:
    """The innermost calls, with the value of each argument that is known."""
    for name, arguments in _CALL.findall(code):
        yield name, [evaluate(argument, known) for argument in _SUMS.findall(arguments)]


def variables(code: str, known: MutableMapping[str, str]) -> ChainMap[str, str]:
    """What is known after the code's assignments."""
    scope = ChainMap({}, known)
    for name, adds, expression in _ASSIGNMENT.findall(code):
        value = evaluate(f"{name}+{expression}" if adds else expression, scope)
        if value is not None:
            scope[name] = value
    return scope


def terms(expression: str) -> list[str]:
    return _TERMS.findall(expression)


def evaluate(expression: str, known: Mapping[str, str]) -> str | None:
    text = ""
    for term in terms(expression):
        value = _value(term, known)
        if value is None or len(text) + len(value) > MAX_VALUE_CHARS:
            return None
        text += value
    return text


def _value(term: str, known: Mapping[str, str]) -> str | None:
    if term[0] in "\"'":
        return _ESCAPE.sub(_unescaped, term[1:-1])
    if wrapped := _WRAPPER.fullmatch(term):
        inner = wrapped[1].strip()
        is_text = _TERMS.fullmatch(inner) or (_SUMS.fullmatch(inner) and re.search(STRING, inner))
        return evaluate(inner, known) if is_text else None  # (page + 1) is arithmetic
    return term if term.isdecimal() else known.get(term)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1]:
        return chr(int(escape[1], 16)).encode(errors="replace").decode()
    return " " if escape[2] in "nrt" else escape[2]


def _body(code: str, start: int) -> str:
    body, depth = code[start : start + MAX_FUNCTION_CHARS], 1
    for brace in re.finditer(r"[{}]", body):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return body[: brace.start()]
    return body

"""Word's automatic numbers, which may hold a rank, as in 第一中标候选人."""

import re
from collections import defaultdict
from string import ascii_lowercase

from scrapy_bodyx.documents.word_styles import attribute, is_on, setting
from scrapy_bodyx.page.document import Element

_LEVEL_MARK = re.compile(r"%([1-9])")
_SERIES = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
}
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class Numbering:
    """The counters of a file's lists. Lists of one definition count on from each other."""

    def __init__(self, root: Element) -> None:
        self._definitions = {attribute(d, "abstractNumId"): d for d in root.iter("{*}abstractNum")}
        self._lists = {attribute(one, "numId"): one for one in root.iter("{*}num")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next(self, list_id: str | None, depth: int) -> str:
        """What stands before the list's next paragraph. A bullet is left out."""
        if list_id is None or (level := self._level(list_id, depth)) is None:
            return ""
        counts = self._counts[setting(self._lists[list_id], "abstractNumId")]
        restart = setting(_at_depth(self._lists[list_id], "lvlOverride", depth), "startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart) - 1
        self._begun.add((list_id, depth))
        for outer in range(depth + 1):
            start = int(setting(self._level(list_id, outer), "start") or 0)
            counts[outer] = counts[outer] + (outer == depth) if outer in counts else start
        for inner in [inner for inner in counts if inner > depth]:
            del counts[inner]

        def spelt(mark: re.Match[str]) -> str:
            outer = int(mark[1]) - 1
            form = setting(self._level(list_id, outer), "numFmt") or "decimal"
            return _spelt(counts.get(outer, 1), "decimal" if is_on(level, "isLgl") else form)

        pattern = setting(level, "lvlText") or ""
        if setting(level, "numFmt") == "bullet" and pattern not in "□☐☑☒★▲":
            return ""
        gap = " " if pattern and setting(level, "suff") != "nothing" else ""
        return _LEVEL_MARK.sub(spelt, pattern) + gap

    def _level(self, list_id: str, depth: int) -> Element | None:
        if (one := self._lists.get(list_id)) is None:
            return None
        own = _at_depth(_at_depth(one, "lvlOverride", depth), "lvl", depth)
        definition = self._definitions.get(setting(one, "abstractNumId"))
        return own if own is not None else _at_depth(definition, "lvl", depth)


def _at_depth(parent: Element | None, name: str, depth: int) -> Element | None:
    children = () if parent is None else parent.iterchildren(f"{{*}}{name}")
    return next((child for child in children if attribute(child, "ilvl") == str(depth)), None)


def _spelt(number: int, form: str) -> str:
    """A number past the end of its series is given in figures."""
    tens, units = divmod(number, 10)
    if form == "none":
        return ""
    if 0 < number <= len(series := _SERIES.get(form, "")):
        return series[number - 1]
    if 0 < number < 40 and form.endswith("Roman"):
        roman = "X" * tens + _ROMAN_UNITS[units]
        return roman.lower() if form == "lowerRoman" else roman
    if 0 < number < 100 and re.match("chinese|japanese|taiwanese|ideograph[DL]", form):
        digits = " 壹贰叁肆伍陆柒捌玖拾" if "Legal" in form else " 一二三四五六七八九十"
        return (digits[tens] * (tens > 1) + digits[10] * (tens > 0) + digits[units]).strip()
    return f"{number:02}" if form == "decimalZero" else str(number)

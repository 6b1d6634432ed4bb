"""The tables in plain text: rows with tabs, and cells that only white space parts."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from scrapy_bodyx.tenders.money import read_money
from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.organisations import is_name
from scrapy_bodyx.tenders.table_heads import LIMITS, PARTIES, PRICES, Cell, column_kind, is_head
from scrapy_bodyx.tenders.tables import write_table
from scrapy_bodyx.words.label_kinds import Kind

MAX_COLUMNS = 20
# Empty cells leave no trace, and a cell with spaces counts as several.
MAX_MISSING_CELLS, MAX_EXTRA_CELLS = 3, 12

_WORD = re.compile(r"\S+(?:\s+[(（][^()（）]{1,10}[)）](?!\S))?")
_SERIAL = re.compile(r"第?包?[\dA-Z一二三四五六七八九十]{1,2}(?:-\d\d?)?(?:包|标段)?")
_KEY_WORD = re.compile(
    "预算|限价|控制价|供应商|[投中]标|成交|中选|候选|报价[人方单]|响应[人单]|名称"
)
_NEW_PART = re.compile(
    r"[(（]?[一二三四五六七八九十]{1,2}[、)）]|\d{1,2}[、.．][^\d\s]|(?!报价|总价)[^:：]{2,20}[:：]"
    r"|序号$|(?:合同包|采购包|标段)\d"
)
_SPACED_HEAD = re.compile(r"(?<!\S)(序|排|名|备|工|质|单|数) {1,4}(号|名|次|注|期|量|位)(?!\S)")


def write_text(text: str) -> str:
    """The text, with its tables as labelled lines."""
    parts = [""]
    for is_table, group in groupby(text.splitlines(), _is_row):
        lines = list(group)
        if is_table and len(lines) > 1:
            rows = [[Cell(cell.strip()) for cell in line.split("\t")] for line in lines]
            parts += list(write_table(rows, parts[-1]))
        else:
            parts += _write_loose_tables("\n".join(lines))
    return "\n".join(parts)


def _is_row(line: str) -> bool:
    return 0 < line.count("\t") <= 2 * MAX_COLUMNS


def _write_loose_tables(text: str) -> Iterator[str]:
    text = _SPACED_HEAD.sub(r"\1\2", text)
    spans = list(_WORD.finditer(text))
    words = [span[0] for span in spans]
    place = done = 0
    for n, word in enumerate(words):
        kind = column_kind(word) if n >= done and _KEY_WORD.search(word) else None
        if kind not in (*PARTIES, *LIMITS):
            continue
        first, body = _heads_around(words, n, done)
        rows, end = (_supplier_rows if kind in PARTIES else _lot_rows)(words, first, n, body)
        if rows:
            yield (before := text[place : spans[first].start()])
            cells = [[Cell(word) for word in row] for row in (words[first:body], *rows)]
            yield from write_table(cells, before.rstrip())
            place, done = spans[end - 1].end(), end
    yield text[place:]


def _heads_around(words: list[str], party: int, done: int) -> tuple[int, int]:
    first, end = party, party + 1
    while first > max(done, party - MAX_COLUMNS) and words[first] != "序号":
        if not is_head(words[first - 1]):
            break
        first -= 1
    while end < min(len(words), party + MAX_COLUMNS) and is_head(words[end]):
        end += 1
    return first, end


def _are_heads(heads: list[str], party: int) -> bool:
    """Whether these are a table's heads, and no labels whose values are empty."""
    kinds = [column_kind(head) for head in heads]
    if len(heads) > party + 1:
        return "序号" in heads or any(kind in (*PRICES, Kind.RANK, Kind.LOT) for kind in kinds)
    is_long = party > 2 and any(kind in PRICES for kind in kinds)
    return is_long or (party > 0 and (heads[0] == "序号" or kinds[0] in (Kind.RANK, Kind.LOT)))


def _lot_rows(words: list[str], first: int, limit: int, body: int) -> tuple[list[list[str]], int]:
    """The rows of a table of budgets, if each is whole. A part of them would give a wrong sum."""
    heads, rows, end = words[first:body], [], body
    if limit == first or any(column_kind(head) in PARTIES for head in heads):
        return [], 0
    while end < len(words) and _SERIAL.fullmatch(words[end]):
        rows.append(words[end : end + len(heads)])
        end += len(heads)
        if end > len(words) or not read_money(rows[-1][limit - first], squeeze(words[limit])):
            return [], 0
    following = words[end : end + MAX_MISSING_CELLS]
    return ([], 0) if any(map(_SERIAL.fullmatch, following)) else (rows, end)


def _supplier_rows(
    words: list[str], first: int, party: int, body: int
) -> tuple[list[list[str]], int]:
    """The rows, each found by its supplier's name, and where they end."""
    heads, column = words[first:body], party - first
    if not _are_heads(heads, column):
        return [], 0
    names, end = _names(words, body, len(heads))
    if not names or names[0] - body > column + MAX_EXTRA_CELLS:
        return [], 0
    if all((name - body) % len(heads) == column for name in names):  # every row is whole
        end = names[-1] - column + len(heads)
        return [words[n : n + len(heads)] for n in range(body, end, len(heads))], min(
            end, len(words)
        )
    end = min(end, names[-1] - column + len(heads))
    rows, floor = [], body
    for name, following in pairwise([*names, end + column]):
        left = words[max(floor, name - column) : name]
        right = words[name + 1 : max(name + 1, following - column)]
        row = [*[""] * (column - len(left)), *left, words[name], *right]
        rows.append(row if len(row) == len(heads) else _by_content(row, heads, column))
        floor = name + 1
    return rows, max(end, floor)


def _names(words: list[str], body: int, width: int) -> tuple[list[int], int]:
    names: list[int] = []
    for n in range(body, len(words)):
        since = n - (names[-1] if names else body)
        if _NEW_PART.match(words[n]) or since > width + MAX_EXTRA_CELLS:
            return names, n
        if is_head(words[n]) and column_kind(words[n]) in PARTIES:
            return names, n
        if (not names or since >= width - MAX_MISSING_CELLS) and is_name(words[n]):
            names.append(n)
    return names, len(words)


def _by_content(row: list[str], heads: list[str], column: int) -> list[str]:
    """A row with too few or too many cells: its price is its one amount."""
    fitted = [*row[: column + 1], *[""] * (len(heads) - column - 1)]
    for n in range(column + 1, len(heads)):
        kind, in_place = column_kind(heads[n]), row[n] if n < len(row) else ""
        amounts = [word for word in row[column + 1 :] if read_money(word)]
        if kind in PRICES and len(amounts) == 1:
            fitted[n] = amounts[0]
        elif n == column + 1 or kind is Kind.RESULTS:
            fitted[n] = in_place
    return fitted

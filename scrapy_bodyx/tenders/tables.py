"""Tables, written out as labelled lines, so that one reader serves them and the text."""

import re
from collections.abc import Iterator, Sequence

from scrapy_bodyx.tenders.labelled_rows import write_ranked_rows, write_rows
from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.organisations import is_name
from scrapy_bodyx.tenders.table_heads import (
    MAX_HEAD_CHARS,
    PARTIES,
    Row,
    column_kind,
    is_head,
    is_head_row,
    is_worded_rank,
    rank_in,
    texts_of,
)
from scrapy_bodyx.words import tender_words
from scrapy_bodyx.words.label_kinds import Kind

# Where candidates are columns, their names are in one of the first rows.
NAME_ROWS = 4

_UNIT_NOTE = re.compile(r"单位[:：]\s*(?:人民币)?\s*([万亿]?元)")
_NEW_PART = re.compile("[一二三四五六七八九十]、|公示|备注|.*:$")
_FIELDS = {
    Kind.NUMBER,
    Kind.PROJECT,
    Kind.BUYER,
    Kind.OWNER,
    Kind.AGENCY,
    Kind.BUDGET,
    Kind.CEILING,
}


def write_table(rows: Sequence[Row], caption: str = "") -> Iterator[str]:
    """A table's lines. `caption` is the text above it, which may give the unit."""
    start, unit = 0, _unit_in(caption)
    while start < len(rows):
        if _has_columns_by_rank(rows[start]):
            end = _end_of_rows(rows, start + 1)
            yield from write_ranked_rows([c.text for c in rows[start]], rows[start + 1 : end], unit)
        elif _begins_columns(rows, start):
            end = _end_of_columns(rows, start)
            yield from write_rows(*_transposed(rows[start:end]), unit)
        elif is_head_row(rows[start]):
            heads, first = _heads(rows, start)
            end = _end_of_rows(rows, first)
            yield from write_rows(heads, rows[first:end], unit)
        else:
            end, line = start + 1, plain_row(rows[start])
            unit = _unit_in(line) or unit
            yield line
        start = end


def plain_row(row: Row) -> str:
    return "\t".join(cell.text for cell in dict.fromkeys(row))


def _unit_in(caption: str) -> str:
    note = _UNIT_NOTE.search(caption[-MAX_HEAD_CHARS:])
    return note[1] if note else ""


def _heads(rows: Sequence[Row], start: int) -> tuple[list[str], int]:
    """The heads of the columns, of one row or two, and where the rows under them begin."""
    top, below = rows[start], rows[start + 1] if start + 1 < len(rows) else ()
    if len(top) == len(below) and top[0] is below[0]:
        pairs = zip(top, below, strict=True)
        return [a.text if a is b else a.text + b.text for a, b in pairs], start + 2
    return [cell.text for cell in top], start + 1


def _end_of_rows(rows: Sequence[Row], first: int) -> int:
    """The next row that begins something new: other heads, or a label and its value."""
    for end in range(first, len(rows)):
        opening = next((cell.opening for cell in rows[end] if cell.text), "")
        is_label = is_head(opening) and opening in tender_words.LABELS
        is_label = is_label or _is_numbered_field(rows[end])
        if is_label or _NEW_PART.match(opening) or is_head_row(rows[end]) or _is_ranks(rows[end]):
            return end
    return len(rows)


def _is_numbered_field(row: Row) -> bool:
    """Whether a row is a number, a label and its value, as in a document's table of key terms."""
    texts = texts_of(row)
    is_numbered = len(texts) == 3 and texts[0].replace(".", "").isdigit()
    return is_numbered and tender_words.LABELS.get(squeeze(texts[1][:MAX_HEAD_CHARS])) in _FIELDS


def _is_ranks(row: Row) -> bool:
    texts = texts_of(row)
    return sum(map(is_worded_rank, texts)) > 1 and not any(map(is_name, texts))


def _has_columns_by_rank(row: Row) -> bool:
    """Whether these are the heads of a table with a row for each lot, and columns for each rank."""
    heads = [column_kind(text) for text in texts_of(row) if is_head(text)]
    return (Kind.LOT in heads or len(heads) > 1) and is_head(row[0].text) and _is_ranks(row)


def _begins_columns(rows: Sequence[Row], start: int) -> bool:
    """Whether each candidate, or each lot, has a column from this row on."""
    label, *values = texts_of(rows[start]) or [""]
    kind = column_kind(label)
    if len(values) < 2 or kind is None:
        fits = _is_ranks(rows[start])
    elif kind is Kind.LOT:
        fits = all(tender_words.LOT.fullmatch(squeeze(value)) for value in values)
    elif kind in (Kind.CANDIDATE, Kind.BIDDER) and all(map(is_name, values)):
        fits = True
    else:
        fits = _is_ranks(rows[start]) or (kind is Kind.RANK and all(map(rank_in, values)))
    near = (row for row in rows[start : start + NAME_ROWS] if len(row) == len(rows[start]))
    return fits and any(is_name(cell.text) for row in near for cell in row)


def _end_of_columns(rows: Sequence[Row], start: int) -> int:
    has_names = False
    for end in range(start + 1, len(rows)):
        row, label = rows[end], rows[end][0].opening
        if len(row) != len(rows[start]) or len(set(row)) == 1 or tender_words.LOT.match(label):
            return end
        is_field = tender_words.LABELS.get(label) in _FIELDS and len(texts_of(row)) <= 2
        begins_again = label == rows[start][0].opening and row[0] is not rows[start][0]
        if is_field or (has_names and begins_again and (label or _is_ranks(row))):
            return end
        has_names = has_names or any(map(is_name, texts_of(row)))
    return len(rows)


def _transposed(rows: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """The heads down the left side, and each column as a row."""
    first = next((n for n, c in enumerate(rows[0]) if c.text and not is_head(c.text)), 0)
    heads = ["".join(texts_of(row[:first])) for row in rows]
    if is_worded_rank(rows[0][first].text):
        heads[0] = "名次"
    named = next((n for n, row in enumerate(rows) if is_name(row[first].text)), None)
    if named is not None and column_kind(heads[named]) not in PARTIES:
        heads[named] = "候选人"
    return heads, list(dict.fromkeys(zip(*(row[first:] for row in rows), strict=True)))

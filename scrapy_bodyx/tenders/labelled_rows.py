"""The rows under a table's heads, each written out as labelled lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.organisations import is_name
from scrapy_bodyx.tenders.table_heads import (
    LIMITS,
    PARTIES,
    PRICES,
    Cell,
    Row,
    column_kind,
    is_worded_rank,
    rank_in,
)
from scrapy_bodyx.words import tender_words
from scrapy_bodyx.words.label_kinds import Kind

# The label for each kind of column, in the order in which a row is written out. Other notices
# have tables of names and amounts too, so none of these may be a sign of a tender.
_LABELS = {
    Kind.LOT: "包号",
    Kind.WINNER: "入围单位",
    Kind.CANDIDATE: "候选人",
    Kind.BIDDER: "响应单位",
    Kind.AWARDED: "合同金额",
    Kind.OFFERED: "金额",
    Kind.PART_BUDGET: "分项预算",
    Kind.PART_CEILING: "分项限价",
}
_SUM_LABELS = {
    Kind.AWARDED: "总入围金额",
    Kind.PART_BUDGET: "总预算",
    Kind.PART_CEILING: "最高限价",
}
_UNIT = re.compile(r"[万亿千]?[美欧日港]?元(?:/[^)]{1,3})?|(?<=\()万(?=\))")
_TWO_FIGURES = re.compile(r"[\d.,]+\s+[\d.,]+")  # or one cut in two: no reading is safe
_BETWEEN_NAMES = re.compile(r"(?<=公司)\s+(?=\S{4,}公司)")
_END_OF_VALUE = "备注："


class _Column(NamedTuple):
    kind: Kind | None
    label: str
    unit: str  # as a label holds it


def write_rows(heads: list[str], rows: Sequence[Row], unit: str) -> Iterator[str]:
    """`unit` is that of the amounts whose heads state none."""
    columns = [_column(head, kind, unit) for head, kind in zip(heads, _kinds(heads), strict=True)]
    written: set[Cell] = set()  # a price that spans several rows counts once
    for row in rows:
        if len(set(row)) == 1:
            yield row[0].text
        elif any(tender_words.SUM_ROW.fullmatch(cell.opening) for cell in row[:2]):
            for column, cell in zip(columns, row, strict=False):
                if column.kind in _SUM_LABELS:
                    yield f"{_SUM_LABELS[column.kind]}{column.unit}：{cell.text}"
        else:
            cells = list(zip(columns, _aligned(row, columns), strict=False))
            yield from _write_row(cells, written)
            written.update(row)
    yield _END_OF_VALUE


def write_ranked_rows(heads: list[str], rows: Sequence[Row], unit: str) -> Iterator[str]:
    """The same where a row is a lot, and each rank has its own columns."""
    columns = [_column(head, column_kind(head), unit) for head in heads]
    for row in rows:
        yield f"{_LABELS[Kind.LOT]}：{row[0].text}"
        for column, cell in zip(columns[1:], row[1:], strict=False):
            yield f"{column.label}：{cell.text}"
    yield _END_OF_VALUE


def _kinds(heads: list[str]) -> list[Kind | None]:
    kinds = [column_kind(head) for head in heads]
    if Kind.RANK in kinds:
        return kinds
    is_serial = tender_words.SERIAL_HEAD.fullmatch(squeeze(heads[0]))
    if is_serial and Kind.CANDIDATE in kinds and Kind.LOT not in kinds:
        kinds[0] = Kind.RANK
    if Kind.WINNER in kinds and Kind.OFFERED in kinds and Kind.AWARDED not in kinds:
        kinds[kinds.index(Kind.OFFERED)] = Kind.AWARDED
    return kinds


def _column(head: str, kind: Kind | None, unit: str) -> _Column:
    head = squeeze(head)
    unit = found[0] if (found := _UNIT.search(head)) else unit
    if "%" in head and "/" not in unit:
        unit += "/%"
    note = f"({unit})" if unit and kind in (*PRICES, *LIMITS) else ""
    if kind not in _LABELS:
        return _Column(kind, head, note)
    is_label = kind in PARTIES and tender_words.LABELS.get(head) is kind
    return _Column(kind, head if is_label else _LABELS[kind] + note, note)


def _aligned(row: Row, columns: list[_Column]) -> Row:
    """In plain text, a row under a cell that spans it lacks that cell."""
    party = next((n for n, column in enumerate(columns) if column.kind in PARTIES), None)
    if party is None or len(row) >= len(columns):
        return row
    named = next((n for n, cell in enumerate(row) if is_name(cell.text)), party)
    return [*[Cell("")] * (party - named), *row]


def _write_row(cells: list[tuple[_Column, Cell]], written: set[Cell]) -> Iterator[str]:
    filled = [(column, cell) for column, cell in cells if cell.text]
    standing = _standing(filled)
    unit = next((cell.text for _, cell in filled if cell.text in ("元", "万元")), "")
    first_of_kind = {column.kind: (column, cell) for column, cell in reversed(filled)}
    for column, cell in (first_of_kind[kind] for kind in _LABELS if kind in first_of_kind):
        if column.kind in PARTIES:
            if not is_worded_rank(cell.text):
                yield f"{standing or column.label}：{_BETWEEN_NAMES.sub('、', cell.text)}"
        elif cell not in written and not _TWO_FIGURES.fullmatch(cell.text):
            is_bare = column.kind is not Kind.LOT and not column.unit and cell.text[-1].isdigit()
            yield f"{column.label}：{cell.text}{unit if is_bare else ''}"
    for column, cell in {cell: (column, cell) for column, cell in filled}.values():
        is_told = column.kind in (*_LABELS, Kind.RANK) or is_worded_rank(cell.text)
        if not is_told and cell not in written:
            yield f"{_END_OF_VALUE}\n{column.label}：{cell.text}"


def _standing(cells: list[tuple[_Column, Cell]]) -> str | None:
    """The label for a row's supplier, if the row says how it fared."""
    for column, cell in cells:
        if column.kind is Kind.RESULTS or len(cell.text) > 1:
            if tender_words.WON.fullmatch(cell.opening):
                return _LABELS[Kind.WINNER]
            if tender_words.LOST.fullmatch(cell.opening):
                return "未入围单位"
    for column, cell in cells:
        if (column.kind is Kind.RANK or is_worded_rank(cell.text)) and (
            rank := rank_in(cell.opening)
        ):
            is_label = tender_words.LABELS.get(cell.opening) is Kind.RANKED
            return cell.opening if is_label else "第一名" if rank == 1 else "第二名"
    return None

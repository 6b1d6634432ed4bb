"""Table rows that hold values. Each becomes one line, with a tab between its cells."""

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import MOSTLY_LINKS, Block, Node
from scrapy_bodyx.page.tags import is_hidden

# A table cell with this many lines may be a column of the page, not a value.
MIN_COLUMN_LINES = 3
MAX_CELL_LINES = 40


def is_data_row(row: Element, cells: list[Node], blocks: list[Block]) -> bool:
    """Whether a row, which ends with the last block, holds values and does not lay out the page."""
    if not cells or sum(c.end - c.start for c in cells) != len(blocks) - cells[0].start:
        return False
    longest = max(cell.end - cell.start for cell in cells)
    if len(cells) == 1:
        return longest == 1 and len(row) > 1 and _has_wide_neighbour(row) and _is_flat(row)
    if longest > MAX_CELL_LINES or not _is_flat(row):
        return False
    has_menu = any(
        cell.end - cell.start > 1
        and all(block.link_share > MOSTLY_LINKS for block in blocks[cell.start : cell.end])
        for cell in cells
    )
    if longest < MIN_COLUMN_LINES:
        return not has_menu or _has_wide_neighbour(row)
    return not has_menu and _has_wide_neighbour(row)


def joined_row(row: Element, cells: list[Node], blocks: list[Block], start: int) -> Block:
    texts = {
        cell.element: " ".join(" ".join(b.text.split()) for b in blocks[cell.start : cell.end])
        for cell in cells
    }
    columns = [e for e in row if e in texts or (e.tag in ("td", "th") and not is_hidden(e))]
    values = [texts.get(e, "") for e in columns] if texts.keys() <= {*columns} else texts.values()
    parts = blocks[start:]
    return Block(
        "\t".join(values).rstrip("\t"),
        sum(part.link_chars for part in parts),
        ("start", row),
        [piece for part in parts for piece in part.pieces],
        [*texts, *(inline for part in parts for inline in part.inlines)],
        parts[0].follows_picture,
    )


def _is_flat(row: Element) -> bool:
    return next(row.iter("table", "h1", "h2"), None) is None


def _has_wide_neighbour(row: Element) -> bool:
    return any(other is not None and len(other) > 1 for other in (row.getprevious(), row.getnext()))

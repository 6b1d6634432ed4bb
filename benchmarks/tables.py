"""Printing figures as Markdown tables."""

from collections.abc import Mapping


def print_table(title: str, rows: Mapping[str, Mapping[str, float]], digits: int = 3) -> None:
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    lines = [[title, *columns]]
    for name, row in rows.items():
        lines.append([name, *(_cell(row.get(c), digits) for c in columns)])
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    print()
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|", flush=True)


def _cell(figure: float | None, digits: int) -> str:
    if figure is None:
        return ""
    return str(figure) if isinstance(figure, int) else f"{figure:.{digits}f}"

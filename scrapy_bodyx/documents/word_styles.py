"""What a Word file's styles say of a paragraph or a run of text."""

from collections.abc import Iterator

from scrapy_bodyx.page.document import Element

MAX_INHERITANCE = 10
_HIDING = ("strike", "dstrike", "vanish")


def attribute(element: Element | None, name: str) -> str | None:
    """An attribute in its element's own namespace."""
    if element is None:
        return None
    return element.get(f"{str(element.tag).partition('}')[0]}}}{name}")


def setting(properties: Element | None, name: str) -> str | None:
    return None if properties is None else attribute(properties.find(f"{{*}}{name}"), "val")


def is_on(properties: Element, name: str) -> bool | None:
    """None where the switch is not set here."""
    switch = properties.find(f"{{*}}{name}")
    return None if switch is None else attribute(switch, "val") not in ("0", "false", "off")


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in root.iter("{*}style")}
        hiding = (f"{{*}}{name}" for name in _HIDING)
        self._may_hide = next(root.iter(*hiding), None) is not None  # most files strike nothing

    def hides(self, run: Element, paragraph_style: str | None) -> bool:
        """Whether a run is struck out or hidden."""
        if not self._may_hide:
            return False
        styles = self._lineage(setting(run.find("{*}rPr"), "rStyle"))
        holders = (run, *styles, *self._lineage(paragraph_style))
        layers = [layer for holder in holders for layer in holder.iterchildren("{*}rPr")]
        return any(
            next((on for layer in layers if (on := is_on(layer, name)) is not None), False)
            for name in _HIDING
        )

    def list_of(self, paragraph: Element, style: str | None) -> tuple[str | None, int]:
        """The list that a paragraph is in, and its level there."""
        layers = [holder.find("{*}pPr/{*}numPr") for holder in (paragraph, *self._lineage(style))]
        list_id = next(filter(None, (setting(layer, "numId") for layer in layers)), None)
        level = next(filter(None, (setting(layer, "ilvl") for layer in layers)), "0")
        return list_id, int(level)

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(MAX_INHERITANCE):
            if style_id is None or (style := self._by_id.get(style_id)) is None:
                return
            yield style
            style_id = setting(style, "basedOn")

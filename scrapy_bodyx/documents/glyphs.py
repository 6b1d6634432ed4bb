"""Characters that files hold in the place of those that they look like."""

import unicodedata

_SYMBOL_AREA = 0xF000  # a symbol font's codes are often moved here
_BOXES = {
    "wingdings": dict(zip("opqr¨xýþûü", "□□□□□☒☒☑✗✓", strict=True)),
    "wingdings 2": dict(zip("£*OPQRST", "□□✗✓☒☑☒☒", strict=True)),
}
# NFKC maps the Kangxi radicals and the compatibility ideographs, but few of the later radicals.
_PLAIN_FORMS = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (*range(0x2E80, 0x2FD6), *range(0xF900, 0xFB07))
}
_PLAIN_FORMS |= {
    ord(unicodedata.lookup(f"CJK RADICAL {name}")): character
    for name, character in {
        "SNAKE": "巳", "CIVILIAN": "民", "JADE": "王", "TIGER": "虎", "WEST ONE": "西",
        "WEST TWO": "西", "SIMPLIFIED HORN": "角", "FOOT": "足", "LONG ONE": "長", "RAIN": "雨",
        "BLUE": "青", "EAT ONE": "食", "HEAD": "首", "BONE": "骨", "GHOST": "鬼", "SUN": "日",
        "MOON": "月", "SIMPLIFIED WHEAT": "麦", "SIMPLIFIED YELLOW": "黄", "MORTAR": "臼",
        "C-SIMPLIFIED SEE": "见", "C-SIMPLIFIED SHELL": "贝", "C-SIMPLIFIED CART": "车",
        "C-SIMPLIFIED LONG": "长", "C-SIMPLIFIED GATE": "门", "C-SIMPLIFIED TANNED LEATHER": "韦",
        "C-SIMPLIFIED LEAF": "页", "C-SIMPLIFIED WIND": "风", "C-SIMPLIFIED FLY": "飞",
        "C-SIMPLIFIED HORSE": "马", "C-SIMPLIFIED FISH": "鱼", "C-SIMPLIFIED BIRD": "鸟",
        "C-SIMPLIFIED SALT": "卤", "C-SIMPLIFIED FROG": "黾", "C-SIMPLIFIED EVEN": "齐",
        "C-SIMPLIFIED TOOTH": "齿", "C-SIMPLIFIED DRAGON": "龙", "C-SIMPLIFIED TURTLE": "龟",
    }.items()
}  # fmt: skip
_PLAIN_FORMS |= {0x2F3E: "户", 0x2FAD: "青"}  # NFKC gives the old forms 戶 and 靑
_PLAIN_FORMS |= {
    _SYMBOL_AREA + ord(code): box
    for boxes in _BOXES.values()
    for code, box in boxes.items()
    if code in "£RS¨þýoü"  # those that tenders use, for files that name no font
}


def plain_forms(text: str) -> str:
    """The text with each radical, such as ⼀, as the character 一, and with real tick boxes."""
    return text.translate(_PLAIN_FORMS)


def in_font(font: str, text: str) -> str:
    """The text, with tick boxes for the characters that are those in this font."""
    if not (boxes := _BOXES.get(font.lower())):
        return text
    return "".join(boxes.get(chr(ord(character) % _SYMBOL_AREA), character) for character in text)

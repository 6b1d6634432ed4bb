"""Labelled texts, and ways of marking them up as the body of a made-up page."""

import re
from dataclasses import dataclass
from html import escape
from random import Random

from benchmarks.corpus import Record

_BID_BREAK = re.compile(r"\n|[ \t]{4,}|(?<=[。；])(?=[\d（(一二三四五六七八九十])")
# Some bid texts were saved with their page's byline or toolbar.
_NOT_BODY = re.compile(
    "阅读次数|浏览次数|发布时间|发布日期|信息来源|【打印|【关闭|上一[篇条]|xml:namespace"
)
_WORD_STYLES = ["Normal", "Header", "Footer", "ListParagraph"]
_COLUMNS = "序号 名称 规格型号 数量 单位 单价（元） 预算金额 供应商名称 得分 排名 备注 包号".split()


@dataclass(frozen=True, slots=True)
class Text:
    title: str
    lines: list[str]

    @property
    def chinese(self) -> bool:
        return bool(re.search("[\u4e00-\u9fff]{2}", self.title + self.lines[0]))


def bid_texts(bids: list[Record]) -> list[Text]:
    texts = []
    for bid in bids:
        lines = [" ".join(part.split()) for part in _BID_BREAK.split(bid["text"][:4000])]
        lines = [line for line in lines if line and not _NOT_BODY.search(line)]
        if len(lines) > 3:
            texts.append(Text(bid.get("title") or lines[0][:30], lines[1:80]))
    return texts


def page_texts(pages: list[Record]) -> list[Text]:
    texts = []
    for page in pages:
        optional = "\n".join([*page.get("optional", ()), page.get("title") or ""])
        lines = [line.strip() for line in (page.get("body") or "").splitlines()]
        lines = [line for line in lines if line and line not in optional][:40]
        if lines:
            texts.append(Text(page.get("title") or lines[-1][:24], lines))
    return texts


def sentences(line: str) -> list[str]:
    return [part.strip() for part in re.split(r"(?<=。)|(?<=\.) ", line) if part.strip()]


def excerpt(text: Text, random: Random) -> list[str]:
    """The whole text, its start, or a few of its sentences."""
    kind = random.random()
    if kind < 0.2:
        line = random.choice([line for line in text.lines if len(line) > 20] or text.lines)
        return [" ".join(sentences(line)[: random.randint(1, 2)])]
    if kind < 0.35:
        return sentences(" ".join(text.lines[:12]))[: random.randint(2, 6)]
    return text.lines[: random.randint(2, 8)] if kind < 0.65 else text.lines


def mark_up(lines: list[str], random: Random) -> str:
    """The lines as paragraphs, bare text, a list or a table of labels and values."""
    style = random.choices("p word br div table list mixed".split(), [8, 2, 3, 2, 2, 1, 4])[0]
    lines = [escape(line) for line in lines]
    if style == "br":
        return "<br>".join(lines)
    if style == "table":
        rows = (re.sub("[：:]", "</td><td>", line, count=1) for line in lines)
        return "<table>" + "".join(f"<tr><td>{row}</td></tr>" for row in rows) + "</table>"
    if style == "list":
        item = random.choice(["<li>{}</li>", "<li><p>{}</p></li>", "<li><span>{}</span></li>"])
        return f"<ul>{''.join(map(item.format, lines))}</ul>"
    if style == "mixed":
        return "".join(_rich(line, random) for line in lines)
    if style == "word":
        names = random.choices(_WORD_STYLES, [12, 1, 1, 1], k=len(lines))
        return "".join(map('<p class="Mso{}">{}</p>'.format, names, lines))
    return "".join(f"<{style}>{line}</{style}>" for line in lines)


def data_table(text: Text, random: Random) -> str:
    words = re.findall(r"[^\W\d]{2,12}", " ".join(text.lines)) or ["item"]
    width = random.randint(2, 6)
    head = random.sample(_COLUMNS, width) if text.chinese else random.choices(words, k=width)
    numeric = [random.random() < 0.5 for _ in head]
    rows = [
        [
            str(random.randint(1, 10 ** random.randint(1, 6))) if n else random.choice(words)
            for n in numeric
        ]
        for _ in range(random.choice([1, 2, 3, 5, 12, 40]))
    ]
    cell = random.choice(["<td>{}</td>", "<td>{}</td>", "<td><p>{}</p></td>"])
    html = "".join(f"<tr>{''.join(map(cell.format, row))}</tr>" for row in [head, *rows])
    return random.choice(["<table>{}</table>", "<table><tbody>{}</tbody></table>"]).format(html)


def code(text: Text, random: Random) -> str:
    words = re.findall("[a-z]{3,9}", " ".join(text.lines)) or ["item", "count", "name"]
    forms = ["{} = {}({})", "$ {} {} --{}", "    {}.{}({});", "{} {} {}", "{}: [{}, {}]"]
    lines = random.choices(forms, k=random.randint(1, 5))
    return "\n".join(line.format(*random.choices(words, k=3)) for line in lines)


def _rich(line: str, random: Random) -> str:
    if len(line) < 40 and line[-1] not in ".。" and random.random() < 0.5:
        return random.choice(["<h2>{}</h2>", "<h3>{}</h3>"]).format(line)
    first, *rest = re.split(r"(?<=[,，；])", line)
    if rest and random.random() < 0.3:
        item = random.choice(["<li>{}</li>", "<li><p>{}</p></li>"])
        tag = random.choice(["ul", "ol"])
        return f"<{tag}>{''.join(map(item.format, [first, *rest]))}</{tag}>"
    forms = ["<p>{}</p>", "<blockquote>{}</blockquote>", "<pre>{}</pre>"]
    return random.choices(forms, [12, 1, 1])[0].format(line)

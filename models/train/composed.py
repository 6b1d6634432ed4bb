"""Small made-up pages around labelled texts.

The corpus has few short pages, split bodies, bare tables, and login or error pages.
"""

from html import escape
from random import Random

from benchmarks.corpus import Record
from models.train.bodies import bid_texts, code, data_table, excerpt, mark_up, page_texts
from models.train.insets import Insets
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.reader import read_outline

# A scan, a frame, or the box of a body that a script will show.
_WORDLESS = ("<img src='scan.jpg'>", "<iframe src='a.pdf'></iframe>", "<div></div>")


def composed_pages(
    pages: dict[str, list[Record]], bids: list[Record], count: int, random: Random
) -> list[Record]:
    chinese = page_texts(pages["notices-zh"] + pages["news-zh"])
    western = page_texts(pages["articles"] + pages["news-world"])
    english = [text for text in western if text.title.isascii()]
    pools = random.choices([bid_texts(bids), chinese, english, western], [7, 5, 6, 2], k=count)
    return [Composer(pool, random).page() for pool in pools]


def plain_text(html: str) -> str:
    outline = read_outline(open_page(f"<div>{html}</div>").root)
    return "\n".join(block.text for block in outline.blocks)


class Composer(Insets):
    """Draws the parts of one page."""

    def page(self) -> Record:
        kind = self.random.choices(["article", "list", "nothing", "bare"], [73, 12, 5, 10])[0]
        labels: Record = {"kind": "list", "published": ""}
        title = self.say("menu")
        if kind == "list":
            tag = self.random.choice(["h1", "h2", "div"])
            main = self.box("title", title, tag) * self.chance(0.6) + self.index()
            main += self.blurb() * self.chance(0.15)
        elif kind == "nothing":
            lines = [self.say("nothing") for _ in range(self.random.randint(1, 4))]
            title = lines[0]
            main = f"<h1>{title}</h1>" + self.box("body", mark_up(lines[1:], self.random))
        else:
            main, labels = self.article(bare=kind == "bare")
            title = self.title
        if kind != "bare" or self.chance(0.4):
            main = self.surround(main)
        title = self.random.choice(
            [title, f"{title}_{self.site}", f"{title} - {self.site}", self.site]
        )
        head = f"<head><title>{escape(title)}</title></head>" * self.chance(0.9)
        return labels | {"html": f"<html>{head}<body>{main}</body></html>"}

    def article(self, bare: bool) -> tuple[str, Record]:
        parts = self.body_parts()
        notes = self.notes() if self.chance(0.03) and not bare else ""
        live = self.text.lines[-self.random.randint(2, 8) :] if self.chance(0.04) else []
        if live and not bare:
            parts = [mark_up(self.text.lines[: -len(live)][:3] or [self.sentence()], self.random)]
        text = plain_text("<br>".join([*parts, notes]))
        labels = {"kind": "article", "body": text, "published": ""}
        parts = [self.intruded(part) for part in parts]
        if bare:  # with no headline, as in a frame
            return self.box("body", "".join(parts)) if self.chance(0.6) else "".join(parts), labels
        tag = self.random.choice(["h1", "h1", "h1", "h2", "h3", "div", "p"])
        head = self.box("title", escape(self.title), tag)
        labels["title"] = self.title
        if self.chance(0.75):
            head += self.box(
                "byline", self.say("byline", self.day), self.random.choice(["div", "p"])
            )
            labels["published"] = self.day.isoformat()
        head += self.box("byline", self.say("credit")) * self.chance(0.12)
        if self.text.chinese and self.chance(0.06):
            head += self.box("byline", self.say("card", self.day), "table")
            labels["published"] = self.day.isoformat()
        if self.chance(0.07):
            parts, labels["body"], notes, live = [self.random.choice(_WORDLESS)], "", "", []
        inside, after = self.clutter(0.15), self.clutter(0.2) + self.legal() * self.chance(0.15)
        inside = self.appendage() * self.chance(0.15 * bool(labels["body"])) + inside
        labels["body"] += "".join(f"\n{line}" for line in live)
        after = notes + (self.live_feed(live) if live else "") + after
        files = self.say("attachment") + self.links([self.file() for _ in self.few(3)])
        after = self.box("files", files) * self.chance(0.15) + after
        pitch = self.say("advert")
        form = f"<p>{pitch}</p><form><input><button>{self.say('menu')}</button></form>"
        advert = self.box("advert", self.random.choice([pitch, self.link(pitch), form]))
        if len(parts) > 1 and self.chance(0.45):
            body = self.split_body(parts, advert) + inside
        else:
            body = (advert * self.chance(0.15)).join(parts) + inside
            body = self.box("body", body) if self.chance(0.85) else body
        if self.chance(0.06):
            menu = "<br>".join(
                self.link(self.say("menu")) for _ in range(self.random.randint(2, 6))
            )
            body = f"<table><tr><td>{menu}</td><td>{''.join(parts)}</td></tr></table>"
        if self.chance(0.12):
            rows = "".join(f"<tr><td>{row}</td></tr>" for row in (head, body, after))
            return f"<table>{rows}</table>", labels
        head = self.box("title", head) if self.chance(0.15) else head
        whole = head + body + after
        return self.box("article", whole) if self.chance(0.8) else whole, labels

    def split_body(self, parts: list[str], advert: str) -> str:
        """Each part in boxes of its own, which are alike but for a class on the last.

        Or else the boxes have nothing in common.
        """
        if self.chance(0.25):
            return (advert * self.chance(0.3)).join(self.box("body", part) for part in parts)
        openers = [self.opener(role, "div") for role in ("article", "article", "body")]
        openers = openers[self.random.choice([0, 1, 2, 2]) :]
        boxes = [f"<{'><'.join(openers)}>{part}{'</div>' * (len(openers) - 1)}" for part in parts]
        boxes[0] += self.related() * self.chance(0.3)
        if self.chance(0.3):
            boxes[-1] = boxes[-1].replace('">', ' last">', 1) if '"' in openers[0] else boxes[-1]
        body = (advert * self.chance(0.8)).join(f"{box}</div>" for box in boxes)
        return self.box("body", body) if self.chance(0.4) else body

    def intruded(self, part: str) -> str:
        first, *rest = part.split("</p><p>")
        for paragraph in rest if "<td" not in part else ():
            first += f"</p>{self.intrusion() if self.chance(0.05) else ''}<p>{paragraph}"
        return part if "<td" in part else first

    def body_parts(self) -> list[str]:
        lines = excerpt(self.text, self.random)
        cut = self.random.randint(1, len(lines)) if self.chance(0.5) else len(lines)
        cut = len(lines) - 1 if self.chance(0.15) else cut
        parts = [mark_up(part, self.random) for part in (lines[:cut], lines[cut:]) if part]
        if self.chance(0.06):
            return [data_table(self.text, self.random)]
        if self.chance(0.2):
            parts[0] += data_table(self.text, self.random)
        if self.chance(0.2):
            parts[self.random.choice([0, -1])] += self.referral()
        if self.chance(0.16):
            parts[self.random.choice([0, -1])] += self.own_part()
        if self.text.chinese and self.chance(0.25):
            parts[-1] += (
                f"<p>{self.site}</p><p>{self.day.year}年{self.random.randint(1, 12)}月8日</p>"
            )
        if self.chance(0.15 if self.text.chinese else 0.02):
            for _ in self.few(3):
                parts[-1] += f"<p>{self.say('attachment')}{self.link(self.file())}</p>"
        if self.text.chinese and self.chance(0.15):
            parts[-1] += mark_up([self.say("term") for _ in self.few(3)], self.random)
        if self.chance(0.06):
            parts[-1] += f"<pre>{escape(code(self.text, self.random))}</pre>"
        if self.chance(0.1):
            tag = self.random.choice(["h2", "h3"])
            parts[0] = f"<{tag}>{self.say('section')}</{tag}>{parts[0]}"
        return parts

    def index(self) -> str:
        row = self.random.choice(
            [
                "<li>{link}</li>",
                "<li>{link}<span>{day}</span></li>",
                "<li><div>{link}</div><div>{day}</div></li>",
                "<tr><td>{number}</td><td>{link}</td><td>{site}</td><td>{day}</td></tr>",
                "<div><h3>{link}</h3><p>{teaser}…</p><span>{day}</span></div>",
                "<article><h2>{link}</h2><p>{teaser}</p></article>",
                "<p>{link} [{day}]</p>",
                '<div class="item"><h3>{link}</h3><p>{excerpt}</p><span>{day}</span></div>',
                "<li><h2>{link}</h2><div>{day}</div><p>{excerpt}</p></li>",
                "<li><h3>{link}</h3><div>{excerpt}</div><span>{day}</span></li>",
                "<div>{link}<div>{excerpt}</div></div>",
            ]
        )
        width = self.random.choice([100, 150] if self.text.chinese else [200, 350])
        least = 3 if "excerpt" in row else 1  # fewer would be an article with a linked headline
        rows = "".join(
            row.format(
                link=self.link(self.headline()),
                day=self.some_day(),
                number=number + 1,
                site=self.site,
                teaser=escape(self.sentence()),
                excerpt=escape(" ".join(self.random.choice(self.texts).lines[:3])[:width]),
            )
            for number in range(self.random.choice([least, 4, 6, 10, 15, 25]))
        )
        tag = {"<li": "ul", "<tr": "table"}.get(row[:3], "div")
        pager = self.links(self.say("pager").split()) if self.chance(0.5) else self.say("pager")
        role = self.random.choice(["list", "list", "body"])
        return self.box(role, rows, tag) + self.box("pager", pager) * self.chance(0.6)

    def surround(self, main: str) -> str:
        if self.chance(0.12):
            return main
        top = self.box("clock", self.say("clock")) * self.chance(0.25)
        top += self.box("menu", self.site, self.random.choice(["div", "h1"])) * self.chance(0.3)
        top += self.box(
            "menu", self.links([self.say("menu") for _ in range(self.random.randint(2, 9))])
        )
        crumbs = f"{self.say('here')}{self.link(self.say('menu'))} &gt; {self.say('menu')}"
        top += self.box("here", crumbs) * self.chance(0.5)
        side = self.related() * self.chance(0.45) + self.blurb() * self.chance(0.15)
        side += self.latest() * self.chance(0.08)
        if side and self.chance(0.2):
            main = f"<table><tr><td>{side}</td><td>{main}</td></tr></table>"
        else:
            main = side + main if self.chance(0.3) else main + side
            main = self.box("article", main) if self.chance(0.5) else main
        foot = mark_up([self.say("footer") for _ in range(self.random.randint(1, 3))], self.random)
        legal = self.legal() * self.chance(0.3)
        bottom = (
            legal + self.box("footer", foot)
            if self.chance(0.6)
            else self.box("footer", legal + foot)
        )
        return top + main + bottom * self.chance(0.9)

    def clutter(self, likelihood: float) -> str:
        neighbours = [self.say(side) + self.link(self.headline()) for side in ("previous", "next")]
        kinds = [
            self.box("tools", self.say("tools"), self.random.choice(["div", "p"])),
            self.box("tools", self.links(self.say("tools").split())),
            self.box("pager", self.random.choice(["<br>", " "]).join(neighbours)),
            self.box("pager", self.links(self.say("pager").split())),
            self.related(),
            self.comments(),
            self.box("tools", "<br>".join(self.say("tools") for _ in range(2))),
        ]
        self.random.shuffle(kinds)
        return "".join(kind for kind in kinds if self.chance(likelihood))

    def related(self) -> str:
        day = self.random.choice(["", " {}"])
        count = self.random.randint(2, 8)
        rows = (
            f"<li>{self.link(self.headline())}{day.format(self.some_day())}</li>"
            for _ in range(count)
        )
        heading = f"<h3>{self.say('related')}</h3>" * self.chance(0.7)
        return self.box("related", f"{heading}<ul>{''.join(rows)}</ul>")

    def comments(self) -> str:
        name = self.random.choice(["{}", "<b>{}</b>", "<div>{}</div>"])
        entries = (
            self.box(
                "comments", f"{name.format(self.say('reader'))}<p>{escape(self.sentence())}</p>"
            )
            for _ in self.few(4)
        )
        return self.box("comments", f"<h3>{self.say('comments')}</h3>{''.join(entries)}")

    def blurb(self) -> str:
        """Prose that is not the page's own, such as a word about the site."""
        lines = self.random.choice(self.texts).lines[: self.random.randint(1, 3)]
        heading = f"<h3>{self.say('about')}</h3>" * self.chance(0.8)
        return self.box("about", heading + mark_up([line[:300] for line in lines], self.random))

    def latest(self) -> str:
        """The openings of other reports, with or without their headlines."""
        heading = self.random.choice(["<h3>{}</h3>", "<b>{}</b><br>", "<div>{}</div>", ""])
        row = self.random.choice(
            ["<div>{}<p>{}</p>{}</div>", "{}<div>{} {}</div>", "<li>{}{} {}</li>"]
        )
        linked, more = self.chance(0.8), self.link(self.say("read more")) * self.chance(0.4)
        width = self.random.choice([80, 160] if self.text.chinese else [150, 300, 600])
        rows = []
        for text in self.random.choices(self.texts, k=self.random.randint(2, 8)):
            headline = self.link(text.title) if linked else escape(text.title)
            opening = escape(" ".join(text.lines[:3])[:width])
            rows.append(row.format(heading.format(headline), opening, more))
        return self.box(self.random.choice(["related", "list"]), "".join(rows))

    def legal(self) -> str:
        clauses = [self.say("legal") for _ in range(self.random.randint(1, 9))]
        joint = self.random.choice([" ", " ", "</p><p>"])
        return self.box("legal", f"<p>{joint.join(clauses)}</p>")

"""What stands among a body's paragraphs: parts of it that look like clutter, and the reverse."""

import re
from html import escape

from models.train import furniture
from models.train.bodies import sentences
from models.train.drawing import Drawer


class Insets(Drawer):
    def own_part(self) -> str:
        """A part of the body, though it is full of links or worded like a site's notice."""
        kinds = [self.link_table, self.link_steps, self.link_list, self.clause]
        return self.random.choice(kinds)()

    def intrusion(self) -> str:
        """Something that is no part of the body, and stands between its paragraphs."""
        kinds = [self.read_more, self.gallery, self.promotion, self.teaser]
        return self.random.choices(kinds, [5, 2, 1, 1])[0]()

    def appendage(self) -> str:
        """Something that is no part of the body, and follows its last paragraph."""
        return self.random.choices([self.promotion, self.biography, self.read_more], [3, 3, 1])[0]()

    def link_table(self) -> str:
        linked = [True, self.chance(0.6), False][: self.random.choice([2, 3, 3])]
        unit = self.random.choice(["{:,}", "£{:,}", "${:,}", "{}%", "{}.50"])
        unit = self.random.choice(["{}万元", "{}"]) if self.text.chinese else unit
        rows = [f"<th>{'</th><th>'.join(self.phrase(1) for _ in linked)}</th>"]
        for _ in range(self.random.randint(2, 12)):
            cells = (
                self.link(self.phrase(4)) if link else unit.format(self.random.randrange(99_000))
                for link in linked
            )
            rows.append(f"<td>{'</td><td>'.join(cells)}</td>")
        return f"{self.lead_in(0.5)}<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def link_steps(self) -> str:
        space = "" if self.text.chinese else " "
        items = (
            f"<li>{self.phrase(3).capitalize()}{space}{self.link(self.phrase(4))}</li>"
            for _ in range(self.random.randint(2, 6))
        )
        tag = self.random.choice(["ol", "ol", "ul"])
        return f"{self.lead_in(0.85)}<{tag}>{''.join(items)}</{tag}>"

    def link_list(self) -> str:
        form = self.random.choice(["{1}", "{0}. {1}", "No. {0} {1}", "GB 10{0}-2020 {1}"])
        count = self.random.choice([3, 4, 6, 10, 20, 30])
        links = [self.link(form.format(n + 1, self.phrase(9))) for n in range(count)]
        around = self.random.choice(["<p>{}</p>", "<p>{}</p>", "<li>{}</li>", "{}<br>"])
        html = "".join(map(around.format, links))
        html = f"<ul>{html}</ul>" if around.startswith("<li") else html
        return self.lead_in(1) + html + f"<p>{self.say('closing')}</p>" * self.chance(0.5)

    def clause(self) -> str:
        return f"<p>{self.say('clause')}{self.own_sentence()}</p><p>{self.own_sentence()}</p>"

    def referral(self) -> str:
        """One of the text's own sentences, in which a few words are links."""
        parts = re.findall(
            r"\w{1,4}|\W+" if self.text.chinese else r"\S+\s*", self.plain_sentence()
        )
        linked = self.random.sample(range(len(parts)), min(len(parts) // 3, len(self.few(3))))
        html = (self.link(part) if n in linked else escape(part) for n, part in enumerate(parts))
        return f"<p>{''.join(html)}</p>"

    def notes(self) -> str:
        items = "".join(f"<li>{self.own_sentence()}</li>" for _ in self.few(4))
        heading = f"<h2>{self.say('notes')}</h2>" * self.chance(0.7)
        return f"<{self.opener('notes', 'div')}>{heading}<ol>{items}</ol></div>"

    def live_feed(self, texts: list[str]) -> str:
        """The entries of a live report. Only their texts are body."""
        entry, text = self.opener("entry", "article"), self.opener("body", "div")
        entry = entry if self.chance(0.5) else self.opener("entry", "div")
        share = self.link(self.say("tools").split()[0]) * self.chance(0.6)
        stamp = self.random.choice(["<header><time>{}</time></header>", "<div>{}</div>"])
        entries = (
            f"<{entry}>{stamp.format(f'{23 - n % 24}:{self.random.randrange(60):02}')}"
            f"<{text}><p>{escape(line)}</p></div>{share}</{entry.split()[0]}>"
            for n, line in enumerate(texts)
        )
        return self.box("feed", "".join(entries), self.random.choice(["section", "div"]))

    def read_more(self) -> str:
        headline = self.headline() if self.chance(0.8) else self.say("call")
        headline = escape(headline.upper() if self.chance(0.3) else headline)
        label = self.say("read more") * self.chance(0.5)
        forms = [
            '<p>{}<a href="/x">{}</a></p>',
            '<p>{}<a href="/x"><strong>{}</strong></a></p>',
            '<p><strong>{}<a href="https://x/">{}</a></strong></p>',
            '<p><b>{}</b><a href="https://x/">{}</a></p>',
            '<p><em>{}<a href="/x">{}</a></em></p>',
        ]
        return self.random.choice(forms).format(label, headline)

    def promotion(self) -> str:
        call = self.link(self.say("call")) + self.say("call's end")
        pitch = f"{self.say('pitch')} {call}" if self.chance(0.75) else call
        tag = self.random.choice(["em", "em", "i", "strong", "span"])
        html = f"<p><{tag}>{pitch}</{tag}></p>" if tag != "span" else f"<p>{pitch}</p>"
        return self.box("advert", html) if self.chance(0.2) else "<hr>" * self.chance(0.2) + html

    def advert(self) -> str:
        """A promotion with no link or markup to set it apart."""
        call = self.say("call") + self.say("call's end")
        return f"<p>{self.random.choice([call, call, self.say('pitch'), self.say('legal')])}</p>"

    def biography(self) -> str:
        name = self.say("person")
        about = self.say("biography") if self.chance(0.7) else escape(self.sentence())
        text = f"{self.link(name) if self.chance(0.25) else name} {about}"
        if self.chance(0.25):
            return f"<p><em>{name} {self.say('biography')}</em></p>"
        picture = '<img src="a.jpg">' * self.chance(0.3)
        role = self.random.choice(furniture.NAMES["biography"].split("|"))
        return f'<div class="{role}">{picture}<p>{text}</p></div>'

    def gallery(self) -> str:
        count = self.random.randint(2, 8)
        counter = self.random.choice(["<h4>{}/{}</h4>", "<span>{} / {}</span>", ""])
        slides = (
            f'<img src="a.jpg">{counter.format(n + 1, count)}<p>{escape(self.sentence())}</p>'
            for n in range(count)
        )
        form = self.random.choice(["<li>{}</li>", "<div>{}</div>", "<figure>{}</figure>"])
        html = "".join(map(form.format, slides))
        html = f"<ul>{html}</ul>" if form.startswith("<li") else html
        role = self.random.choice(furniture.NAMES["gallery"].split("|"))
        heading = f"<h3>{escape(self.headline()[:40])}</h3>" * self.chance(0.6)
        return f'<div class="{role}">{heading}{html}</div>'

    def teaser(self) -> str:
        html = f"<h3>{self.link(self.headline())}</h3><p>{escape(self.sentence())}</p>"
        return self.box("related", '<img src="a.jpg">' * self.chance(0.5) + html)

    def lead_in(self, likelihood: float) -> str:
        return f"<p>{self.say('lead-in')}</p>" * self.chance(likelihood)

    def own_sentence(self) -> str:
        return escape(self.plain_sentence())

    def plain_sentence(self) -> str:
        return self.random.choice(sentences(self.random.choice(self.text.lines)))[:200]

    def phrase(self, most: int) -> str:
        """A few of the text's own words."""
        line, length = self.random.choice(self.text.lines), self.random.randint(most // 2 + 1, most)
        if self.text.chinese:
            words = ["".join(pair) for pair in zip(line[::2], line[1::2], strict=False)]
        else:
            words = line.split()
        words = [word for word in words if word.isalpha()] or ["item"]
        start = self.random.randrange(max(1, len(words) - length))
        return ("" if self.text.chinese else " ").join(words[start : start + length])

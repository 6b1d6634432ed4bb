"""The random choices that made-up pages are built from."""

from datetime import date, timedelta
from html import escape
from random import Random

from models.train import furniture
from models.train.bodies import Text, sentences

_SEMANTIC_TAGS = {"menu": "nav", "article": "article", "related": "aside", "footer": "footer"}


class Drawer:
    """Draws the words and boxes of one page, in one language and one style of naming."""

    def __init__(self, texts: list[Text], random: Random, text: Text | None = None) -> None:
        self.texts, self.random = texts, random
        self.text = text or random.choice(texts)
        self.phrases = furniture.CHINESE if self.text.chinese else furniture.ENGLISH
        self.named, self.semantic = random.choice([0, 0.5, 0.9, 1]), random.random() < 0.3
        self.site = random.choice(self.phrases["site"].split("|"))
        self.day = self.some_day()
        self.title = self.say("plain title") if self.chance(0.1) else self.text.title

    def links(self, labels: list[str]) -> str:
        if self.chance(0.5):
            return " ".join(map(self.link, labels))
        return "<ul>" + "".join(f"<li>{self.link(label)}</li>" for label in labels) + "</ul>"

    def box(self, role: str, html: str, tag: str = "div") -> str:
        if self.semantic and tag == "div":
            tag = _SEMANTIC_TAGS.get(role, tag)
        return f"<{self.opener(role, tag)}>{html}</{tag}>"

    def opener(self, role: str, tag: str) -> str:
        if self.chance(self.named):
            return f'{tag} class="{self.random.choice(furniture.NAMES[role].split("|"))}"'
        nonsense = "".join(self.random.choices("bcdfghjklmnqstwxyz", k=4))
        return f'{tag} class="{nonsense}"' if self.chance(0.5) else tag

    def say(self, role: str, day: date | None = None) -> str:
        day = day or self.some_day()
        local = f"{day.year}年{day.month}月{day.day}日" if self.text.chinese else f"{day:%B %d, %Y}"
        spelled = self.random.choice([local, day.isoformat()])
        return self.random.choice(self.phrases[role].split("|")).format(site=self.site, day=spelled)

    def link(self, label: str) -> str:
        return f'<a href="/x">{escape(label)}</a>'

    def headline(self) -> str:
        return self.random.choice(self.texts).title

    def sentence(self) -> str:
        return sentences(self.random.choice(self.texts).lines[0])[0][:200]

    def file(self) -> str:
        return self.headline()[:14] + self.random.choice([".pdf", ".doc", ".xlsx", ".zip"])

    def few(self, most: int) -> range:
        return range(self.random.randint(1, most))

    def some_day(self) -> date:
        return date(2010, 1, 1) + timedelta(self.random.randrange(6000))

    def chance(self, likelihood: float) -> bool:
        return self.random.random() < likelihood

"""What a user says of a page, and which of its lines that makes the body."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.site.learn.exclusions import start_of
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.learn.study import Lines, Study
from scrapy_bodyx.site.template import BODY

RUN_LETTERS = 8  # a copied body is laid on its page in runs of this many letters
MIN_FOUND = 0.5  # of a copied body. A browser also copies what the HTML does not hold
NEARLY_ALL = 0.9
UNTAUGHT_WEIGHT = 0.15  # what the search's answer for a page counts, beside an example's 1
_LINE_END = re.compile(r"[\r\n]+")


@dataclass(frozen=True, slots=True)
class Example:
    page: Sample
    values: dict[str, str | None] = field(default_factory=dict, hash=False)  # None: it has none
    keep: tuple[str, ...] = ()  # lines that must stay in the body
    drop: tuple[str, ...] = ()  # and lines that must go

    @property
    def url(self) -> str:
        return self.page.url

    @property
    def teaches_body(self) -> bool:
        return bool(BODY in self.values or self.keep or self.drop)


@dataclass(frozen=True, slots=True)
class Lesson:
    """A host's examples, and the places that they show for fields other than the body."""

    examples: tuple[Example, ...] = ()
    places: dict[str, tuple[Place, ...]] = field(default_factory=dict, hash=False)


def answer_with(example: Example, study: Study) -> None:
    """Put the user's answer for the body in place of the search's."""
    body = study.body
    if BODY in example.values:
        body = _copied_lines(example.values[BODY] or "", study) - study.heading
    stay = frozenset().union(*(_named_lines(text, study, body) for text in example.keep))
    go = frozenset().union(*(_named_lines(text, study, body, every=True) for text in example.drop))
    if both := stay & go:
        line = brief(study.outline.blocks[min(both)].text)
        raise ExampleError(f"on {example.url}, {line} is to be both kept and dropped")
    study.body, study.is_example = (body | stay) - go, True
    study.name(stay | go)
    if not study.body:
        raise ExampleError(f"the example leaves nothing of the body of {example.url}")


def check_agreement(examples: list[Study]) -> None:
    """Two bodies contradict each other if each lies where the other's page has none of its own."""
    for one, other in combinations(examples, 2):
        if _leaves_out(one, other) and _leaves_out(other, one):
            raise ExampleError(
                f"the examples on {one.url} and {other.url} contradict each other: each takes "
                "for the body a part of the page that the other leaves out"
            )


def _leaves_out(study: Study, other: Study) -> bool:
    refused = set(study.places) - {study.places[n] for n in study.body}
    return 2 * other.size(n for n in other.body if other.places[n] in refused) > other.body_size


def spread(examples: dict[Study, Example], others: list[Study]) -> None:
    """Correct the other pages' answers where their lines are like those that examples decide."""
    seen: dict[object, set[bool]] = defaultdict(set)
    decided: set[object] = set()
    for study, example in examples.items():
        for number, kinds in enumerate(_kinds(study)):
            for kind in kinds:
                seen[kind].add(number in study.body)
            if number in study.named:
                decided.update(kinds)
            elif BODY in example.values:
                decided.add(kinds[0])
    verdicts = {kind: True in seen[kind] for kind in decided if len(seen[kind]) == 1}
    partly_known = [study for study, example in examples.items() if BODY not in example.values]
    for study in (*others, *partly_known):
        said = [
            next((verdicts[k] for k in kinds if k in verdicts), None) for kinds in _kinds(study)
        ]
        kept = (
            n for n, verdict in enumerate(said) if verdict or (verdict is None and n in study.body)
        )
        study.body = frozenset(kept) - study.heading or study.body
        study.weight = 1.0 if study.is_example else UNTAUGHT_WEIGHT


def brief(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"


def _kinds(study: Study) -> list[tuple[object, object]]:
    """What each line has in common with its like on other pages: its place, and how it starts."""
    pairs = zip(study.places, study.outline.blocks, strict=True)
    return [(place, (place, start_of(line.text))) for place, line in pairs]


def _named_lines(text: str, study: Study, body: Lines, every: bool = False) -> Lines:
    """The lines that hold a text. Of several, the nearest to the body, or `every` one in it."""
    lines = [letters_of(line.text) for line in study.outline.blocks]
    named: set[int] = set()
    for part in filter(letters_of, _LINE_END.split(text)):
        wanted = letters_of(part)
        found = [n for n, line in enumerate(lines) if line == wanted]
        found = found or [n for n, line in enumerate(lines) if wanted in line]
        if not found:
            raise ExampleError(f"{brief(part)} is not on {study.url}")
        if every and body.intersection(found):
            named |= body.intersection(found)
        else:
            named.add(min(found, key=lambda n: min((abs(n - b) for b in body), default=0)))
    if not named:
        raise ExampleError(f"a line to keep or drop needs some letters or digits, unlike {text!r}")
    return frozenset(named)


def _copied_lines(text: str, study: Study) -> Lines:
    """The lines that a copied body mostly covers, when it is laid on the page in order."""
    lines, copied = [letters_of(line.text) for line in study.outline.blocks], letters_of(text)
    if not copied:
        raise ExampleError(f"the body given for {study.url} is empty")
    shares = _covered(copied, dict(enumerate(lines)))
    if shares.total() < MIN_FOUND * len(copied):
        raise ExampleError(f"the body that starts {brief(text)} is not on {study.url}")
    if node := study.analysis.node:  # of two copies on the page, take the one that was searched
        inside = _covered(copied, {n: lines[n] for n in range(node.start, node.end)})
        twice = inside.total() > NEARLY_ALL * shares.total() > 2 * (inside & shares).total()
        shares = inside if twice else shares
    body = {number for number, count in shares.items() if 2 * count > len(lines[number])}
    rules = (n for n, line in enumerate(lines) if not line and {n - 1, n + 1} <= body)
    return frozenset(body.union(rules) or [shares.most_common(1)[0][0]])


def _covered(copied: str, lines: dict[int, str]) -> Counter[int]:
    """How many letters of each line the copy has."""
    owners = [number for number, line in lines.items() for _ in line]
    width = min(RUN_LETTERS, len(copied))
    matcher = SequenceMatcher(None, _runs(copied, width), _runs("".join(lines.values()), width))
    matches = (match for match in matcher.get_matching_blocks() if match.size)
    letters = {n for _, at, size in matches for n in range(at, at + size + width - 1)}
    return Counter(owners[letter] for letter in letters)


def _runs(letters: str, width: int) -> list[str]:
    return [letters[start : start + width] for start in range(len(letters) - width + 1)]

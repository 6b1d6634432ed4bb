"""What a user says of a page, and which of its lines that makes the body."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.site.learn.parsed_sample import Lines, ParsedSample
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.teach.alignment import covered_letters
from scrapy_bodyx.site.template import BODY, start_of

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
    # By field, the line that is meant, where a value stands more than once on the page.
    lines: dict[str, str] = field(default_factory=dict, hash=False)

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


def answer_with(example: Example, sample: ParsedSample) -> None:
    """Put the user's answer for the body in place of the search's."""
    body = sample.body
    if BODY in example.values:
        body = _copied_lines(example.values[BODY] or "", sample) - sample.heading
    stay = frozenset().union(*(_named_lines(text, sample, body) for text in example.keep))
    go = frozenset().union(*(_named_lines(text, sample, body, every=True) for text in example.drop))
    if both := stay & go:
        line = brief(sample.outline.blocks[min(both)].text)
        raise ExampleError(f"on {example.url}, {line} is to be both kept and dropped")
    sample.body, sample.is_example = (body | stay) - go, True
    sample.name(stay | go)
    if not sample.body:
        raise ExampleError(f"the example leaves nothing of the body of {example.url}")


def check_agreement(examples: list[ParsedSample]) -> None:
    """Two bodies contradict each other if each lies where the other's page has none of its own."""
    for one, other in combinations(examples, 2):
        if _leaves_out(one, other) and _leaves_out(other, one):
            raise ExampleError(
                f"the examples on {one.url} and {other.url} contradict each other: each takes "
                "for the body a part of the page that the other leaves out"
            )


def _leaves_out(sample: ParsedSample, other: ParsedSample) -> bool:
    refused = set(sample.places) - {sample.places[n] for n in sample.body}
    return 2 * other.size(n for n in other.body if other.places[n] in refused) > other.body_size


def spread(examples: dict[ParsedSample, Example], others: list[ParsedSample]) -> None:
    """Correct the other pages' answers where their lines are like those that examples decide."""
    seen: dict[object, set[bool]] = defaultdict(set)
    decided: set[object] = set()
    for sample, example in examples.items():
        for number, kinds in enumerate(_kinds(sample)):
            for kind in kinds:
                seen[kind].add(number in sample.body)
            if number in sample.named:
                decided.update(kinds)
            elif BODY in example.values:
                decided.add(kinds[0])
    verdicts = {kind: True in seen[kind] for kind in decided if len(seen[kind]) == 1}
    partly_known = [sample for sample, example in examples.items() if BODY not in example.values]
    for sample in (*others, *partly_known):
        said = [
            next((verdicts[k] for k in kinds if k in verdicts), None) for kinds in _kinds(sample)
        ]
        kept = (
            n for n, verdict in enumerate(said) if verdict or (verdict is None and n in sample.body)
        )
        heading = {n for n in sample.heading if not said[n]}
        sample.body = frozenset(kept) - (heading - sample.named) or sample.body
        sample.weight = 1.0 if sample.is_example else UNTAUGHT_WEIGHT


def brief(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"


def _kinds(sample: ParsedSample) -> list[tuple[object, object]]:
    """What each line has in common with its like on other pages: its place, and how it starts."""
    pairs = zip(sample.places, sample.outline.blocks, strict=True)
    return [(place, (place, start_of(line.text))) for place, line in pairs]


def parts_of(text: str) -> list[str]:
    """The lines of a text that was copied for `keep` or `drop`."""
    return list(filter(letters_of, _LINE_END.split(text)))


def _named_lines(text: str, sample: ParsedSample, body: Lines, every: bool = False) -> Lines:
    """The lines that hold a text. Of several, the nearest to the body, or `every` one in it."""
    lines = [letters_of(line.text) for line in sample.outline.blocks]
    named: set[int] = set()
    for part in parts_of(text):
        wanted = letters_of(part)
        found = [n for n, line in enumerate(lines) if line == wanted]
        found = found or [n for n, line in enumerate(lines) if wanted in line]
        if not found:
            raise ExampleError(f"{brief(part)} is not on {sample.url}")
        if every and body.intersection(found):
            named |= body.intersection(found)
        else:
            named.add(min(found, key=lambda n: min((abs(n - b) for b in body), default=0)))
    if not named:
        raise ExampleError(f"a line to keep or drop needs some letters or digits, unlike {text!r}")
    return frozenset(named)


def _copied_lines(text: str, sample: ParsedSample) -> Lines:
    """The lines that a copied body mostly covers, when it is laid on the page in order."""
    lines, copied = [letters_of(line.text) for line in sample.outline.blocks], letters_of(text)
    if not copied:
        raise ExampleError(f"the body given for {sample.url} is empty")
    shares = _covered(copied, dict(enumerate(lines)))
    if shares.total() < MIN_FOUND * len(copied):
        raise ExampleError(f"the body that starts {brief(text)} is not on {sample.url}")
    if node := sample.analysis.node:  # of two copies on the page, take the one that was searched
        inside = _covered(copied, {n: lines[n] for n in range(node.start, node.end)})
        twice = inside.total() > NEARLY_ALL * shares.total() > 2 * (inside & shares).total()
        shares = inside if twice else shares
    body = {number for number, count in shares.items() if 2 * count > len(lines[number])}
    rules = (n for n, line in enumerate(lines) if not line and {n - 1, n + 1} <= body)
    return frozenset(body.union(rules) or [shares.most_common(1)[0][0]])


def _covered(copied: str, lines: dict[int, str]) -> Counter[int]:
    """How many letters of each line the copy has."""
    owners = [number for number, line in lines.items() for _ in line]
    return Counter(owners[at] for at in covered_letters(copied, "".join(lines.values())))

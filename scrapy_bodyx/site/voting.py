"""The site level: from the samples' candidates to one template for each layout."""

import re
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from scrapy_bodyx.site.agreement import Agreement
from scrapy_bodyx.site.exclusions import learn_exclusions
from scrapy_bodyx.site.locator import Lines, overlap
from scrapy_bodyx.site.sample import Sample
from scrapy_bodyx.site.shapes import url_shape
from scrapy_bodyx.site.template import Template

SAME_TEXT = 0.85  # two selections that overlap this much agree
ROUGH_TEXT = 0.92  # a sample that overlaps no more than this was surely not clean
EXCLUSION_RISK = 0.01  # where there is much clutter, other pages have clutter that no sample had
MAX_TRIALS = 12
# What a vote is worth, and what fragility and each exclusion cost, in units of one page's overlap.
VOTE_WEIGHT, COST_WEIGHT, EXCLUSION_COST = 0.003, 0.005, 0.002
_MARK = re.compile(r"//([^/]+)")


@dataclass(frozen=True, slots=True)
class Trial:
    """A body path, tried on the samples whose layout has it."""

    path: str
    exclude: tuple[str, ...]
    exclude_links: bool
    group: list[Sample]
    texts: list[Lines]
    overlaps: list[float]
    score: float

    @property
    def agreeing(self) -> list[Sample]:
        return [s for s, f1 in zip(self.group, self.overlaps, strict=True) if f1 >= SAME_TEXT]


def group_by_layout(samples: list[Sample]) -> list[tuple[Template, list[Sample]]]:
    """A template for each layout, with its samples, largest first.

    A layout is the pages on which one body path finds something: just those it would be used on.
    """
    groups = []
    while trials := [_trial(path, samples) for path in _likely_paths(samples)]:
        best = max(trials, key=lambda trial: trial.score)
        groups.append((_template(best), best.group))
        taken = set(map(id, best.group))
        samples = [sample for sample in samples if id(sample) not in taken]
    return groups


def _likely_paths(samples: list[Sample]) -> list[str]:
    """The paths worth a trial. Of those that select the same on every sample, the least fragile."""
    costs: dict[str, float] = {}
    for sample in samples:
        costs |= {path: selection.cost for path, selection in sample.selections.items()}
    distinct: dict[tuple[tuple[Lines, bool], ...], tuple[float, str]] = {}
    for path in sorted(costs, key=lambda path: (costs[path], path)):
        outcome = tuple(
            (s.selections[path].lines if path in s.selections else 0, _has_layout(path, s))
            for s in samples
        )
        if outcome not in distinct:
            reach = sum(
                # Clutter inside can still be excluded, so it counts for less than lost text.
                (lines & s.body).bit_count() / s.body.bit_count() + 0.3 * overlap(lines, s.body)
                for (lines, _), s in zip(outcome, samples, strict=True)
            )
            distinct[outcome] = (-reach, path)
    return [path for _, path in sorted(distinct.values())[:MAX_TRIALS]]


def _selected(path: str, sample: Sample) -> Lines:
    selection = sample.selections.get(path)
    return selection.lines & ~sample.neutral if selection else 0


def _has_layout(path: str, sample: Sample) -> bool:
    return path in sample.selections or all(map(sample.has, _MARK.findall(path)))


def _trial(path: str, samples: list[Sample]) -> Trial:
    group = [sample for sample in samples if _has_layout(path, sample)]
    exclude, texts = learn_exclusions(path, group, [_selected(path, sample) for sample in group])
    links = [text & sample.links for text, sample in zip(texts, group, strict=True)]
    wanted = sum((lines & s.body).bit_count() for lines, s in zip(links, group, strict=True))
    exclude_links = 2 * wanted < sum(lines.bit_count() for lines in links)
    if exclude_links:
        texts = [text & ~lines for text, lines in zip(texts, links, strict=True)]
    overlaps = [overlap(text, sample.body) for text, sample in zip(texts, group, strict=True)]
    selections = [
        (sample, sample.selections[path]) for sample in group if path in sample.selections
    ]
    votes = sum(sample.votes.get(selection.lines, 0) for sample, selection in selections)
    fragility = COST_WEIGHT * selections[0][1].cost + EXCLUSION_COST * len(exclude)
    score = sum(f1**2 - 0.4 - fragility for f1 in overlaps) + VOTE_WEIGHT * votes
    return Trial(path, exclude, exclude_links, group, texts, overlaps, score)


def _template(trial: Trial) -> Template:
    agreeing = trial.agreeing
    typical = agreeing or trial.group
    published = _field_path("published", typical)
    return Template(
        body=trial.path,
        agreement=Agreement(len(trial.group), len(agreeing)),
        exclude=trial.exclude,
        exclude_links=trial.exclude_links,
        boxes=_body_boxes(trial),
        title=_field_path("title", typical),
        published=published,
        source=_field_path("source", typical),
        author=_field_path("author", typical),
        split=any(sample.selections[trial.path].parts > 1 for sample in agreeing),
        min_chars=min(sample.chars for sample in typical),
        max_link_share=round(max(sample.link_share for sample in typical), 3),
        always_dated=bool(published) and all("published" in sample.fields for sample in typical),
        reliability=_reliability(trial),
        url_shapes=tuple(sorted({url_shape(sample.url) for sample in typical})),
    )


def _reliability(trial: Trial) -> float:
    """How likely a body is to be clean: from how nearly, and how surely, the samples' were."""
    nearness = np.interp(trial.overlaps, (ROUGH_TEXT, 1.0), (0.0, 1.0)) ** 0.5
    sureness = [0.6 + 0.4 * sample.confidence for sample in trial.group]
    # Half of an imagined, middling sample keeps a few good ones from giving certainty.
    share = float(nearness @ sureness + 0.3) / (len(sureness) + 0.5)
    return round(share * (1 - EXCLUSION_RISK) ** len(trial.exclude), 3)


def _body_boxes(trial: Trial) -> tuple[str, ...]:
    names = {
        name
        for sample, text in zip(trial.group, trial.texts, strict=True)
        for name, lines in sample.boxes.items()
        if lines & text & sample.body
    }
    return tuple(sorted(names))


def _field_path(name: str, samples: list[Sample]) -> str | None:
    """The path with the highest total score, if enough of the samples back it."""
    candidates = [sample.fields[name] for sample in samples if name in sample.fields]
    backers = defaultdict(list)
    for candidate in candidates:
        for path in candidate.paths:
            backers[path].append(candidate)
    for path, group in list(backers.items()):
        if len(group) > 2 and all(c.suspect and c.value == group[0].value for c in group):
            del backers[path]
    if not backers:
        return None
    best = max(
        backers,
        key=lambda path: (
            sum(0.5 + c.score for c in backers[path])
            - 0.1 * fmean(c.paths[path] for c in backers[path])
        ),
    )
    if name == "published":  # a page that shows its time elsewhere then goes to the search
        return best if 3 * len(candidates) >= len(samples) else None
    optional = name in ("source", "author")
    return best if optional or 2 * len(backers[best]) >= len(samples) else None

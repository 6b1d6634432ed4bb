"""From samples to templates, each judged by what it really gives on them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations
from statistics import fmean

from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.page.marks import box_name
from scrapy_bodyx.page.paths import xpath_of
from scrapy_bodyx.search.siblings import Siblings
from scrapy_bodyx.site.apply.audit import SURE_SCORE, outside_chars, overlap
from scrapy_bodyx.site.apply.body_traits import BodyTraits, body_confidence
from scrapy_bodyx.site.apply.extractor import Fit, Misfit, apply_template
from scrapy_bodyx.site.apply.reliability import reliability
from scrapy_bodyx.site.apply.signs import MAX_SIGNS, signs
from scrapy_bodyx.site.learn.agreement import Agreement, Standard
from scrapy_bodyx.site.learn.field_places import learn_places
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample, lines_of
from scrapy_bodyx.site.learn.voting import Ballot, Trial, best_trial, joined
from scrapy_bodyx.site.template import BODY, Norms, Template
from scrapy_bodyx.urls import url_shape

SAME_TEXT = 0.85  # two bodies that overlap this much agree
MIN_STEADY_PAGES = 3
MAX_JOINED_LAYOUTS = 3


@dataclass(frozen=True, slots=True)
class JudgedTemplate:
    """A template, and how its body compares with the right one on each of its samples."""

    template: Template
    overlaps: dict[ParsedSample, float]
    shown: ParsedSample  # a sample that it serves well, for people to look at

    def pages_needed(self, standard: Standard) -> int:
        """An example needs no other page to agree with it."""
        return 0 if self.template.taught else self.template.agreement.pages_needed(standard)


def find_layouts(
    samples: list[ParsedSample], siblings: Siblings, last_chance: Standard | None = None
) -> list[JudgedTemplate]:
    """A template for each layout, largest first.

    If no more pages will come, and a layout has too few to meet the standard `last_chance`, then
    one template for all the layouts is judged too.
    """
    ballots = {sample: Ballot.of(sample) for sample in samples if sample.body}
    trials = []
    while trial := best_trial(ballots):
        trials.append(trial)
        ballots = {
            sample: ballot for sample, ballot in ballots.items() if sample not in trial.texts
        }
    layouts = [_judged(trial, siblings) for trial in trials]
    if not (last_chance and 1 < len(layouts) <= MAX_JOINED_LAYOUTS):
        return layouts
    sure = [layout for layout in layouts if not layout.pages_needed(last_chance)]
    if len(sure) == len(layouts) or not _are_apart(trials):
        return layouts
    together = _judged(joined(trials), siblings)
    return layouts if together.pages_needed(last_chance) else [*sure, together]


def _are_apart(trials: list[Trial]) -> bool:
    """Whether no layout's path finds anything on another's pages."""
    pairs = permutations(trials, 2)
    return not any(sample.containers(one.paths) for one, other in pairs for sample in other.texts)


def _judged(trial: Trial, siblings: Siblings) -> JudgedTemplate:
    group = list(trial.texts)
    typical = [s for s in group if s.is_example or s.overlap(trial.texts[s]) >= SAME_TEXT] or group
    draft = _draft(trial, typical, siblings)
    fits = {}
    for sample in group:
        with suppress(Misfit):
            fits[sample] = apply_template(draft, sample.analysis.document)
    overlaps = {
        sample: _overlap(fits[sample], sample) if sample in fits else 0.0 for sample in group
    }
    right = [s for s in group if overlaps[s] >= SAME_TEXT and not _has_wrong_field(fits[s], s)]
    served = {sample: fits[sample] for sample in typical if sample in fits}
    template = replace(
        draft,
        agreement=Agreement(len(group), len(right)),
        norms=_norms(served, trial, draft.norms) if served else draft.norms,
        reliability=reliability(fits) if fits else 0.0,
    )
    template = _with_traits(template, list(served.values())) if served else template
    return JudgedTemplate(template, overlaps, (right or group)[-1])


def _draft(trial: Trial, typical: list[ParsedSample], siblings: Siblings) -> Template:
    places = {name: learn_places(field, typical) for name, field in FIELDS.items()}
    usual = (
        name
        for name in FIELDS
        if 2 * sum(sample.findings[name].shown for sample in typical) >= len(typical)
    )
    return Template(
        places={BODY: tuple(map(Place, trial.paths))} | {k: v for k, v in places.items() if v},
        agreement=Agreement(0, 0),
        trimming=trial.trimming,
        norms=Norms(usual=tuple(usual), siblings=siblings),
        taught=(BODY,) if any(sample.is_example for sample in typical) else (),
    )


def _overlap(fit: Fit, sample: ParsedSample) -> float:
    return overlap(fit.body, replace(fit.body, blocks=sample.context.body))


def _has_wrong_field(fit: Fit, sample: ParsedSample) -> bool:
    """A value that the template lacks is not wrong: the search is asked for it."""
    return any(
        not field.agree(fit.findings[name].value, answer.value)
        for name, field in FIELDS.items()
        if field.expected and fit.findings[name].value
        if (answer := sample.findings[name]).shown and answer.score >= SURE_SCORE
    )


def _norms(fits: dict[ParsedSample, Fit], trial: Trial, norms: Norms) -> Norms:
    return replace(
        norms,
        split=any(len(sample.containers(trial.paths)) > 1 for sample in fits),
        boxes=_body_boxes(trial),
        min_chars=min(len(fit.body.text) for fit in fits.values()),
        max_link_share=round(max(fit.body.link_share for fit in fits.values()), 3),
        steady=tuple(name for name in FIELDS if _is_steady(name, fits)),
        overlap=round(min(overlap(fit.body, s.analysis.body) for s, fit in fits.items()), 3),
        outside_chars=max(outside_chars(fit.body, s.analysis) for s, fit in fits.items()),
        excluded_chars=tuple(
            (xpath, max(fit.excluded_chars(xpath) for fit in fits.values()))
            for xpath in map(xpath_of, trial.trimming.elements)
        ),
        url_shapes=tuple(sorted({url_shape(sample.url) for sample in fits})),
        signs=tuple(sorted(set().union(*map(signs, fits.values())))[:MAX_SIGNS]),
    )


def _with_traits(template: Template, fits: list[Fit]) -> Template:
    """Note what the samples' bodies were like, for each item's confidence."""
    traits = [BodyTraits.of(fit.body, template.norms.siblings) for fit in fits]
    means = tuple(round(fmean(column), 3) for column in zip(*traits, strict=True))
    norms = replace(template.norms, traits=means)
    least = min(body_confidence(one, replace(template, norms=norms)) for one in traits)
    return replace(template, norms=replace(norms, least_confidence=round(least, 3)))


def _is_steady(name: str, fits: dict[ParsedSample, Fit]) -> bool:
    """Whether the field was at its place on every sample, with the value that the search gave."""
    return len(fits) >= MIN_STEADY_PAGES and all(
        name in fit.template.places
        and name not in fit.missed
        and FIELDS[name].agree(fit.findings[name].value, sample.analysis.findings[name].value)
        for sample, fit in fits.items()
    )


def _body_boxes(trial: Trial) -> tuple[str, ...]:
    names = {
        name
        for sample, text in trial.texts.items()
        for node in sample.outline.nodes
        if (name := box_name(node.element)) and not lines_of(node).isdisjoint(text & sample.body)
    }
    return tuple(sorted(names))

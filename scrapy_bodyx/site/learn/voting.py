"""The site level for the body: from the samples' candidates to the path that suits them best."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.page.paths import Path
from scrapy_bodyx.site.learn.exclusions import learn_trimming
from scrapy_bodyx.site.learn.parsed_sample import Lines, ParsedSample, lines_of
from scrapy_bodyx.site.learn.routes import paths_to
from scrapy_bodyx.site.template import Trimming

WHOLE_PAGE = ("html", "body")  # a path to these would match any layout, even after a redesign
WIDER_NODES, INNER_NODES, MIN_INNER_SHARE = 2, 3, 0.25
MAX_ADDED_LINES = 20
MAX_PATHS, PATHS_A_NODE, MAX_TRIALS = 30, 3, 7
MAX_EXTENDED, MAX_EXTRA_PATHS, MAX_PARTS = 2, 4, 3
MIN_MISSING = 0.01  # of the body, for a further part to be looked for
SEARCH_VOTE = 2.0  # as much as the best score that the text ratio can give
# In units of one page's overlap: what a vote is worth, what a path's fragility, each exclusion and
# each further part cost, and how well a page must be served to count for a path and not against it.
VOTE_WORTH, FRAGILITY_COST, EXCLUSION_COST, PART_COST, BREAK_EVEN = 0.003, 0.005, 0.002, 0.008, 0.4
CLUTTER_WORTH = 0.3  # clutter inside can still be excluded, so it counts for less than lost text


@dataclass(frozen=True, slots=True)
class Trial:
    """A body path, or several together, tried on the samples that it matches."""

    paths: dict[Path, float]  # each with its cost
    trimming: Trimming
    texts: dict[ParsedSample, Lines]
    score: float


@dataclass(frozen=True, slots=True)
class Ballot:
    """What one page puts forward."""

    votes: dict[Lines, float]  # the page-level candidates, with their scores
    nodes: dict[Node, dict[Path, float]]  # those and the nodes near them, with paths to each

    @classmethod
    def of(cls, sample: ParsedSample) -> "Ballot":
        answer = sample.outline.holder(min(sample.body), max(sample.body))
        if answer.element.tag == "p" and sample.analysis.node and not sample.is_example:
            answer = sample.analysis.node
        by_ratio, score = sample.analysis.methods.by_ratio, sample.analysis.methods.ratio_score
        votes = {lines_of(by_ratio): score}
        votes[lines_of(answer)] = votes.get(lines_of(answer), 0) + SEARCH_VOTE
        near = (*_wider(answer, sample), *_inner(answer, sample), by_ratio)
        nodes = [answer, *(node for node in near if node.element.tag not in WHOLE_PAGE)]
        return cls(votes, {node: paths_to(node.element) for node in nodes})


def best_trial(ballots: dict[ParsedSample, Ballot]) -> Trial | None:
    """A layout is the pages on which one body path finds something: just those it is used on."""
    trials = [_trial({path: cost}, ballots) for path, cost in _likely_paths(ballots).items()]
    leaders = nlargest(MAX_EXTENDED, trials, key=lambda trial: trial.score)
    extended = [_extended(trial, ballots) for trial in leaders]
    return max(extended, key=lambda trial: trial.score, default=None)


def joined(trials: list[Trial]) -> Trial:
    """One trial for several layouts, whose body is at whichever of their paths a page has."""
    paths = {path: cost for trial in trials for path, cost in trial.paths.items()}
    samples = (sample for trial in trials for sample in trial.texts)
    trimming, texts = learn_trimming({sample: sample.containers(paths) for sample in samples})
    return Trial(paths, trimming, texts, sum(trial.score for trial in trials))


def _wider(node: Node, sample: ParsedSample) -> Iterator[Node]:
    wider = 0
    for outer in islice(node.lineage(), 1, 6):
        wider += (outer.start, outer.end) != (node.start, node.end)
        if wider > WIDER_NODES or _is_mostly_clutter(outer, node, sample):
            return
        yield (node := outer)


def _is_mostly_clutter(outer: Node, inner: Node, sample: ParsedSample) -> bool:
    added = lines_of(outer) - lines_of(inner)
    return len(added) > MAX_ADDED_LINES and sample.size(added) > sample.body_size


def _inner(node: Node, sample: ParsedSample) -> Iterator[Node]:
    def held(inner: Node) -> int:
        return sample.size(lines_of(inner) & sample.body)

    for _ in range(INNER_NODES):
        if not node.children:
            return
        node = max(node.children, key=held)
        if node.element.tag != "p" and held(node) > MIN_INNER_SHARE * sample.body_size:
            yield node


def _reach(sample: ParsedSample, lines: Lines) -> float:
    found = sample.size(lines & sample.body) / sample.body_size
    return sample.weight * (found + CLUTTER_WORTH * sample.overlap(lines))


def _shortlist(ballots: dict[ParsedSample, Ballot]) -> dict[Path, float]:
    """For each node, the paths that most pages put forward, and of those the least fragile."""
    support: dict[Path, float] = defaultdict(float)
    costs: dict[Path, float] = {}
    for sample, ballot in ballots.items():
        own: dict[Path, float] = {}
        for node, paths in ballot.nodes.items():
            own = dict.fromkeys(paths, _reach(sample, lines_of(node))) | own
            costs |= paths
        for path, reach in own.items():
            support[path] += reach

    def rank(path: Path) -> tuple[float, float]:
        return -round(support[path], 6), costs[path]

    # One bare page, such as a frame's, must not make the whole page the body of the others.
    bare = sum(any(node.tag in WHOLE_PAGE for node in b.nodes) for b in ballots.values())
    shortlist: dict[Path, None] = {}
    for sample, ballot in ballots.items():
        for node, paths in ballot.nodes.items():
            if node.tag in WHOLE_PAGE and 2 * bare <= len(ballots):
                continue
            ranked = sorted(paths, key=rank)
            # Where the cheap paths select other nodes too, it takes a position to single this out.
            exact = (p for p in ranked if sample.containers([p]) == [node])
            shortlist |= dict.fromkeys([*ranked[:PATHS_A_NODE], *islice(exact, 1)])
    return {path: costs[path] for path in sorted(shortlist, key=rank)[:MAX_PATHS]}


def _likely_paths(ballots: dict[ParsedSample, Ballot]) -> dict[Path, float]:
    """The paths worth a trial. Of those that select the same on every page, the least fragile."""
    costs = _shortlist(ballots)
    distinct: dict[tuple[Lines | None, ...], tuple[float, Path]] = {}
    for path in sorted(costs, key=costs.__getitem__):
        outcome = tuple(
            sample.text_in(sample.containers([path])) if sample.select(path) else None
            for sample in ballots
        )
        if outcome not in distinct:
            pairs = zip(ballots, outcome, strict=True)
            distinct[outcome] = sum(_reach(sample, lines) for sample, lines in pairs if lines), path
    best = nlargest(MAX_TRIALS, distinct.values(), key=lambda option: option[0])
    return {path: costs[path] for reach, path in best if reach}


def _trial(paths: dict[Path, float], ballots: dict[ParsedSample, Ballot]) -> Trial:
    main = next(iter(paths))
    containers = {sample: sample.containers(paths) for sample in ballots if sample.select(main)}
    trimming, texts = learn_trimming(containers)
    cost = FRAGILITY_COST * sum(paths.values()) + PART_COST * (len(paths) - 1)
    cost += EXCLUSION_COST * (len(trimming.elements) + len(trimming.dropped))
    score = 0.0
    for sample, text in texts.items():
        selected = frozenset().union(*map(lines_of, sample.containers([main])))
        vote = VOTE_WORTH * ballots[sample].votes.get(selected, 0)
        score += sample.weight * (sample.overlap(text) ** 2 - BREAK_EVEN - cost + vote)
    return Trial(paths, trimming, texts, score)


def _extended(trial: Trial, ballots: dict[ParsedSample, Ballot]) -> Trial:
    """Add the parts that lie elsewhere, such as a lead paragraph, for as long as that helps."""
    while len(trial.paths) < MAX_PARTS:
        wider = (_trial(trial.paths | {p: cost}, ballots) for p, cost in _missing_parts(trial))
        best = max(wider, key=lambda other: other.score, default=trial)
        if best.score <= trial.score:
            break
        trial = best
    return trial


def _missing_parts(trial: Trial) -> list[tuple[Path, float]]:
    """Paths to the nodes that hold what the trial's paths miss of the answers."""
    support: dict[Path, float] = defaultdict(float)
    costs: dict[Path, float] = {}
    for sample in trial.texts:
        inside = frozenset().union(*map(lines_of, sample.containers(trial.paths)))
        if sample.size(inside & sample.body) < MIN_INNER_SHARE * sample.body_size:
            continue  # this page's body is not split: it is somewhere else
        for number in nlargest(2, sample.body - inside, key=lambda n: sample.size([n])):
            around = sample.outline.holder(number, number).lineage()
            for node in islice((n for n in around if inside.isdisjoint(lines_of(n))), 3):
                lines = lines_of(node)
                worth = 2 * sample.size(lines & sample.body) - sample.size(lines - sample.heading)
                for path, cost in paths_to(node.element).items():
                    if sample.is_example or (path.steps[0].condition and not path.is_positional):
                        support[path] += sample.weight * worth / sample.body_size
                        costs[path] = cost
    least = MIN_MISSING * sum(sample.weight for sample in trial.texts)
    useful = (path for path in support if support[path] > least and path not in trial.paths)
    best = nlargest(MAX_EXTRA_PATHS, useful, key=lambda p: (round(support[p], 6), -costs[p]))
    return [(path, costs[path]) for path in best]

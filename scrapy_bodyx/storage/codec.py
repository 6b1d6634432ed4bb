"""Templates and revisions as JSON values: the store's rows, and `bodyx sites export`.

A template is written twice: as XPaths, which people read and edit, and under "paths" as the values
that those were rendered from. Where the two differ, someone has edited it.
"""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

import msgspec

from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.page.paths import Locator, check_xpath, xpath_of
from scrapy_bodyx.search.siblings import NO_SIBLINGS, Siblings
from scrapy_bodyx.site.apply.body_traits import BodyTraits
from scrapy_bodyx.site.learn.agreement import Agreement
from scrapy_bodyx.site.template import BODY, Norms, Template, Trimming
from scrapy_bodyx.site.watch.revision import Event, Preview, Revision

Places = dict[str, tuple[Place, ...]]
_Count = Annotated[int, msgspec.Meta(ge=0)]


class _Paths(msgspec.Struct):
    places: Places
    exclude: tuple[Locator, ...]


class _StoredTemplate(msgspec.Struct, forbid_unknown_fields=True):
    """All of a template but the XPaths of its fields. Version 1 ended with `agreeing`."""

    body: str
    exclude: tuple[str, ...] = ()
    exclude_links: bool = False
    split: bool = False
    boxes: tuple[str, ...] | None = None
    min_chars: int = 0
    max_link_share: float = 1.0
    always_dated: bool = False
    reliability: float = 0.5
    url_shapes: tuple[str, ...] = ()
    pages: _Count = 0
    agreeing: _Count = 0
    drop_lines: tuple[str, ...] = ()
    edge_lines: tuple[str, ...] = ()
    excluded_chars: tuple[tuple[str, int], ...] = ()
    keep_lines: tuple[str, ...] = ()
    usual: tuple[str, ...] | None = None
    steady: tuple[str, ...] | None = None
    overlap: float = 1.0
    traits: tuple[float, ...] = ()
    least_confidence: float = 0.0
    signs: tuple[int, ...] = ()
    outside_chars: int = 100
    taught: tuple[str, ...] = ()
    edited: tuple[str, ...] = ()
    paths: str | None = None
    siblings: Siblings = NO_SIBLINGS


class _Entry(msgspec.Struct):
    at: str
    event: Event
    template: dict[str, Any]
    preview: Preview | None = None
    moved: str | None = None


def dump_template(template: Template) -> dict[str, Any]:
    trimming, norms = template.trimming, template.norms
    record = _StoredTemplate(
        body=template.body,
        exclude=template.exclude,
        exclude_links=trimming.links,
        drop_lines=trimming.dropped,
        edge_lines=trimming.edges,
        keep_lines=trimming.kept,
        always_dated="published" in norms.steady,
        reliability=template.reliability,
        taught=template.taught,
        edited=template.edited,
        paths=msgspec.json.encode(_Paths(template.places, trimming.elements)).decode(),
        **msgspec.to_builtins(template.agreement),
        **msgspec.to_builtins(norms),
    )
    xpaths = {name: template.xpath(name) for name in (BODY, *FIELDS)}
    return xpaths | msgspec.structs.asdict(record)


def load_template(data: dict[str, Any], imported: bool = False) -> Template:
    """Raises ValueError, naming what is wrong."""
    try:
        xpaths = {name: msgspec.convert(data.get(name), str | None) or None for name in FIELDS}
        record = msgspec.convert(
            {k: v for k, v in data.items() if k not in FIELDS}, _StoredTemplate
        )
        paths = msgspec.json.decode(record.paths, type=_Paths) if record.paths else None
    except msgspec.MsgspecError as error:
        raise ValueError(f"a template is not laid out as in an export: {error}") from None
    for xpath in (record.body, *record.exclude):
        check_xpath(xpath)
    for xpath in filter(None, xpaths.values()):
        check_xpath(xpath, elements=False)
    if len(record.traits) not in (0, len(BodyTraits._fields)):
        raise ValueError(f"a template's traits must be those of an export, not {record.traits}")
    if paths and BODY in paths.places:
        return _with_edits(_template(record, paths), record, xpaths)
    # Version 1, or written by hand. Only the store's own rows are known to be unedited.
    places = {name: (Place(x),) for name, x in ({BODY: record.body} | xpaths).items() if x}
    template = _template(record, _Paths(dict(places), record.exclude))
    return replace(template, edited=tuple(places)) if imported or not record.pages else template


def _template(record: _StoredTemplate, paths: _Paths) -> Template:
    usual = (
        [name for name in paths.places if name != BODY] if record.usual is None else record.usual
    )
    # Version 1 took a missing title for a redesign, and a missing time if every sample had one.
    steady = [name for name in usual if name != "published" or record.always_dated]
    norms = Norms(
        split=record.split,
        boxes=record.boxes,
        min_chars=record.min_chars,
        max_link_share=record.max_link_share,
        usual=tuple(name for name in usual if name in FIELDS),
        steady=tuple(steady) if record.steady is None else record.steady,
        overlap=record.overlap,
        outside_chars=record.outside_chars,
        excluded_chars=record.excluded_chars,
        traits=record.traits,
        least_confidence=record.least_confidence,
        url_shapes=record.url_shapes,
        signs=record.signs,
        siblings=record.siblings,
    )
    trimming = Trimming(
        paths.exclude, record.exclude_links, record.edge_lines, record.drop_lines, record.keep_lines
    )
    agreement = Agreement(record.pages, record.agreeing)
    return Template(
        paths.places, agreement, trimming, norms, record.reliability, record.taught, record.edited
    )


def _with_edits(
    template: Template, record: _StoredTemplate, xpaths: dict[str, str | None]
) -> Template:
    changed = {name: xpath for name, xpath in xpaths.items() if xpath != template.xpath(name)}
    places = {name: found for name, found in template.places.items() if name not in changed}
    places |= {name: (Place(xpath, exact=True),) for name, xpath in changed.items() if xpath}
    edited = [*template.edited, *changed]
    if (record.body, record.exclude) != (template.body, template.exclude):
        edited.append(BODY)
        if record.body != template.body:
            places[BODY] = (Place(record.body),)
        known = {xpath_of(path): path for path in template.trimming.elements}
        elements = tuple(known.get(xpath, xpath) for xpath in record.exclude)
        # What the samples showed was true of another body.
        norms = replace(template.norms, split=True, boxes=None, min_chars=0, max_link_share=1.0)
        norms = replace(norms, excluded_chars=(), traits=(), least_confidence=0.0)
        template = replace(
            template,
            trimming=replace(template.trimming, elements=elements),
            norms=norms,
            agreement=Agreement(0, 0),
        )
    return replace(template, places=places, edited=tuple(dict.fromkeys(edited)))


def dump_revision(revision: Revision) -> dict[str, Any]:
    """The store has no column for `moved`, so it goes with the template."""
    moved = {"moved": revision.moved} if revision.moved else {}
    return {
        "at": revision.at.isoformat(),
        "event": revision.event,
        "template": dump_template(revision.template) | moved,
        "preview": msgspec.to_builtins(revision.preview),
    }


def load_revision(host: str, data: Any, imported: bool = False) -> Revision:
    """Raises ValueError, naming what is wrong."""
    try:
        entry = msgspec.convert(data, _Entry)
    except msgspec.ValidationError as error:
        raise ValueError(f"a revision is not laid out as in an export: {error}") from None
    fields = dict(entry.template)
    moved = fields.pop("moved", entry.moved)
    at, preview = datetime.fromisoformat(entry.at), entry.preview
    if preview:  # version 1 had another name for this role
        lines = (("published" if role == "time" else role, text) for role, text in preview.lines)
        preview = replace(preview, lines=tuple(lines))
    template = load_template(fields, imported)
    return Revision(
        host, entry.event, template, preview, at if at.tzinfo else at.astimezone(), moved
    )

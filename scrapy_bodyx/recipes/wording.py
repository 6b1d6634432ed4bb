"""A recipe in words. They hold none of a request's values, which may be a login."""

from collections.abc import Iterator

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.recipes.credentials import bare_url
from scrapy_bodyx.recipes.recipe import Paging, Recipe


def in_words(recipe: Recipe) -> list[Reason]:
    if recipe.is_ordinary:
        return [Reason("recipe_words.in_page", path=recipe.place.path if recipe.place else "")]
    return list(_parts(recipe))


def _parts(recipe: Recipe) -> Iterator[Reason]:
    if recipe.request is None:
        yield Reason("recipe_words.in_browser")
    else:
        yield Reason("recipe_words.request", request=_named(recipe.request))
        yield _paging(recipe.paging)
    if recipe.rows and (columns := recipe.rows.columns):
        path, published = recipe.rows.path or "[]", columns.published or "-"
        yield Reason("recipe_words.rows", path=path, title=columns.title, published=published)
    if recipe.times:
        yield Reason("recipe_words.times", slots=sorted({time.slot for time in recipe.times}))
    if recipe.visits:
        yield Reason("recipe_words.visits")
    if recipe.address:
        parts = (part if isinstance(part, str) else f"{{{part.key}}}" for part in recipe.address)
        yield Reason("recipe_words.address", pattern="".join(parts))
    notice = recipe.notice
    request = _named(notice.request) if notice.request else ""
    yield Reason(f"recipe_words.notice_{notice.kind}", path=notice.body or "HTML", request=request)


def _paging(paging: Paging | None) -> Reason:
    if paging is None or paging.request is None:
        return Reason("recipe_words.no_paging")
    if paging.cursors:
        return Reason("recipe_words.cursor", slots=list(paging.cursors))
    code = "recipe_words.steps" if paging.proven else "recipe_words.unproven"
    return Reason(code, steps=[f"{slot} + {step}" for slot, step in paging.steps.items()])


def _named(call: Call) -> str:
    return f"{'GET' if call.body is None else 'POST'} {bare_url(call.url)}"

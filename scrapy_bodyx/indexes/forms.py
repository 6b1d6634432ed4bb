"""The request that a pager's control makes by submitting a form: a postback, or a page number."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.indexes.layout import Box
from scrapy_bodyx.indexes.link_targets import LinkTargets, handler
from scrapy_bodyx.indexes.scripts import SUM, calls, evaluate, variables
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.words import paging_words

FORM_TYPE = "application/x-www-form-urlencoded"
_POSTBACK_CALLS = ("__doPostBack", "WebForm_PostBackOptions")
_BUTTON_TYPES = ("submit", "image", "button", "reset", "file")
# A field's name or id, and what it is set to: f.page.value = n, or $("#page").val(n).
_SETTING = re.compile(
    r"""(?<![\w$-])([\w$-]{1,80}+)(?:["'\])]|\[0){0,6}+"""
    rf"""\.(?:value\s*=(?!=)|val\(|attr\(["']value["'],)\s*({SUM})(\s*[-*])?"""
)
_ACTION = re.compile(rf"""(?:\.action\s*=(?!=)|["']action["'],)\s*({SUM})""")


def submission(link: Box, targets: LinkTargets) -> Call | None:
    """What the browser would send after a click on the link, if the page's markup shows it."""
    root, code = targets.document.root, handler(link.element)
    forms = [*link.element.iterancestors("form"), *root.iter("form")]
    scripts = [(code, {}), *targets.scripts.bodies(code)]
    actions = (evaluate(s, variables(b, known)) for b, known in scripts for s in _ACTION.findall(b))
    action = next(filter(None, actions), None)
    for form in forms:
        changes = (
            _postback(code, form)
            or _button(link.element, form)
            or dict(_set_by_script(scripts, form))
            or _page_field(code, form)
        )
        if changes or (action and any("submit(" in body for body, _ in scripts)):
            return _call(form, action, dict(_values(form)) | changes, targets)
    return None


def _postback(code: str, form: Element) -> dict[str, str]:
    names = (field.get("name", "") for field in form.iter("input"))
    if any(name.startswith(("__VIEWSTATE", "__EVENT")) for name in names):
        for name, given in calls(code, {}):
            if name in _POSTBACK_CALLS and given and given[0]:
                argument = given[1] if len(given) > 1 else ""
                return {"__EVENTTARGET": given[0], "__EVENTARGUMENT": argument or ""}
    return {}


def _button(button: Element, form: Element) -> dict[str, str]:
    name, kind = button.get("name"), button.get("type", "submit" * (button.tag == "button")).lower()
    if not name or form not in button.iterancestors("form"):
        return {}
    if kind == "image":
        return {f"{name}.x": "1", f"{name}.y": "1"}
    return {name: button.get("value", "")} if kind == "submit" else {}


def _set_by_script(
    scripts: list[tuple[str, dict[str, str]]], form: Element
) -> Iterator[tuple[str, str]]:
    fields = [field for field in form.iter("input", "select") if field.get("name")]
    names = {field.get(key): field.get("name", "") for key in ("id", "name") for field in fields}
    current = dict(_values(form))
    for body, known in scripts:
        for target, expression, arithmetic in _SETTING.findall(body):
            if (name := names.get(target)) is None:
                continue
            is_sum = arithmetic or ("+" in expression and paging_words.PAGE_KEY.fullmatch(name))
            if not is_sum and (value := evaluate(expression, known)) is not None:
                yield name, value
            elif _is_page_number(name, current.get(name, "")):
                yield name, str(int(current[name]) + 1)


def _page_field(code: str, form: Element) -> dict[str, str]:
    """Where the function is in a file of its own, its number goes into the field for the page."""
    numbers = [value for _, given in calls(code, {}) for value in given if value and value != "0"]
    hidden = (
        field.get("name", "") for field in form.iter("input") if field.get("type") == "hidden"
    )
    name = next(filter(paging_words.PAGE_KEY.fullmatch, hidden), None)
    return {name: numbers[0]} if name and len(numbers) == 1 and numbers[0].isdecimal() else {}


def _is_page_number(name: str, value: str) -> bool:
    return bool(paging_words.PAGE_KEY.fullmatch(name)) and value.isdecimal() and len(value) < 10


def _values(form: Element) -> Iterator[tuple[str, str]]:
    for field in form.iter("input", "select", "textarea"):
        name, kind = field.get("name"), field.get("type", "").lower()
        if not name or kind in _BUTTON_TYPES or field.get("disabled") is not None:
            continue
        if field.tag == "select":
            options = sorted(field.iter("option"), key=lambda o: o.get("selected") is None)
            yield from ((name, option.get("value", option.text or "")) for option in options[:1])
        elif kind not in ("checkbox", "radio"):
            yield name, field.get("value", field.text or "")
        elif field.get("checked") is not None:
            yield name, field.get("value", "on")


def _call(
    form: Element, action: str | None, values: dict[str, str], targets: LinkTargets
) -> Call | None:
    document = targets.document
    url = document.resolve(action or form.get("action")) or document.url
    data = urlencode(values, encoding=document.encoding or "utf-8", errors="xmlcharrefreplace")
    if form.get("method", "").lower() == "post":
        return Call(url, data, {"Content-Type": FORM_TYPE})
    url = f"{url.partition('#')[0].partition('?')[0]}?{data}"
    return None if targets.is_own(url) else Call(url)

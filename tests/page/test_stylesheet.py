"""Text that a page's own <style> rules hide."""

import pytest

from tests.support.pages import lines, notice, paragraphs, title

MARK = "本文来自青川网，未经许可不得转载"


def marked(head, mark=f'<span class="jam x9">{MARK}</span>'):
    def make(n):
        first, *rest = lines(n)
        body = paragraphs([first + mark, *rest])
        return notice(n, head=f"<title>{title(n)}</title>{head}", body=body)

    return make


@pytest.mark.parametrize(
    "head",
    [
        "<style>.x9{display:none}</style>",
        "<style>p { color: red } /* .x9{display:block} */ b, span.x9 { display: none }</style>",
        "<style><!-- @import 'a.css'; .jam {visibility:hidden} --></style>",
    ],
)
def test_text_that_a_rule_hides_is_left_out(read, head):
    article = read(marked(head))
    assert article.body.split("\n") == lines()
    assert MARK not in article.body_html


@pytest.mark.parametrize(
    "head",
    [
        "<style>@media print { .x9{display:none} }</style>",
        "<style media='print'>.x9{display:none}</style>",
        "<style>.x9{display:none} @media (min-width: 9em) { .x9{display:inline} }</style>",
        "<style>.x9{display:none} .open .x9{display:inline}</style>",
        "<style>.menu .x9{display:none} div.x9{display:none}</style>",
        "<style>.x9{display:none}</style><script>$('.x9').show()</script>",
        "<noscript><style>.x9{display:none}</style></noscript>",
    ],
)
def test_text_that_a_screen_may_show_stays(read, head):
    assert MARK in read(marked(head)).body


def test_a_long_hidden_part_stays_since_a_script_will_unfold_it(read):
    rest = "".join(lines(7))
    make = marked("<style>#rest{display:none}</style>", f'<span id="rest">{rest * 2}</span>')
    assert rest in read(make).body

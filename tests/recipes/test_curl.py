import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.recipes.curl import parse_curl
from scrapy_bodyx.recipes.slots import values_of, with_values

CALL = Call(
    "https://a.example/l?a=%E6%8B%9B&b=2",
    '{"q":"招标 it\'s","s":"{\\"d\\":0}"}',
    {"content-type": "application/json", "cookie": "a=1; b=$(x)"},
)
PASTES = {
    "bash": r"""curl 'https://a.example/l?a=%E6%8B%9B&b=2' \
  -H 'Content-Type: application/json' \
  -b 'a=1; b=$(x)' \
  --data-raw $'{"q":"\u62db标 it\'s","s":"{\\"d\\":0}"}' \
  --insecure""",
    "cmd": r"""curl ^"https://a.example/l?a=^%^E6^%^8B^%^9B^&b=2^" ^
  -H ^"Content-Type: application/json^" ^
  -b ^"a=1; b=^$(x)^" ^
  --data-raw ^"^{^\^"q^\^":^\^"^招^标 it's^\^",^\^"s^\^":^\^"^{^\^\^\^"d^\^\^\^":0^}^\^"^}^" ^
  --compressed""",
    "an older cmd": r"""curl "https://a.example/l?a="%"E6"%"8B"%"9B&b=2" -X POST ^
  -H "Content-Type: application/json" -H "Cookie: a=1; b=$(x)" ^
  --data-raw "{""q"":""招标 it's"",""s"":""{\\""d\\"":0}""}" """,
}


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_each_form_gives_the_same_request(paste):
    assert parse_curl(paste) == parse_curl("\ufeff" + paste.replace("\n", "\r\n") + "\r\n") == CALL


@pytest.mark.parametrize(
    ("paste", "code"),
    [
        ('fetch("https://a.example/")', "not_curl"),
        ("curl 'https://a.example/", "unclosed"),
        ("curl 'https://a.example/' ;\ncurl 'https://a.example/b'", "several"),
        ("curl file:///list.json", "no_url"),
        ("curl https://a.example/ -X DELETE", "method"),
        ("curl " + "a" * 10**6, "too_long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_paste_is_refused(paste, code):
    with pytest.raises(Failure) as failure:
        parse_curl(paste)
    assert failure.value.reason.code == f"curl.{code}"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("ab1=&%+{}[]\":,\\'$ 招", min_size=1))
def test_a_body_survives_pasting_and_having_its_own_values_put_back(body):
    call = parse_curl(shlex.join(["curl", "https://a.example/v1/2", "--data-raw", body]))
    assert call.body == body
    assert with_values(call, {"path.1": "3"}) == Call("https://a.example/v1/3", body, call.headers)
    assert values_of(call)["path.0"] == "1"

"""Sending text through Apprise, and knowing whether it was taken. No secret is ever shown."""

import logging
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from smtplib import SMTPException
from typing import Any
from unittest.mock import patch
from urllib.parse import unquote

import requests
from apprise import Apprise, NotifyBase, NotifyFormat

from scrapy_bodyx.errors import BodyxError

MAX_MAIL_BYTES = 100_000  # Gmail clips a longer one
MAX_MESSAGES = 15  # in one run. WeCom and DingTalk take 20 a minute
MAX_CAUSE_CHARS = 200
# The webhooks as those services show them, which Apprise does not take.
_WEBHOOKS = {
    r"https://oapi\.dingtalk\.com/robot/send\?access_token=(\w+)(&.+)?": r"dingtalk://?token=\1\2",
    r"https://open\.feishu\.cn/open-apis/bot/v2/hook/([\w-]+)/?": r"feishu://\1",
}
_LOGGER = logging.getLogger("apprise")
_LOGGER.propagate = False  # its records may quote a URL
_LOGGER.setLevel(logging.DEBUG)


class Undelivered(BodyxError):
    """A service could not be reached, or refused a message."""


@dataclass(unsafe_hash=True)
class Recipient:
    url: str = field(repr=False)
    _service: NotifyBase = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        url = self.url
        for webhook, ours in _WEBHOOKS.items():
            url = re.sub(f"^{webhook}$", ours, url)
        if (service := Apprise.instantiate(url)) is None:
            hint = "; for a webhook, write json:// or jsons://" if url.startswith("http") else ""
            raise BodyxError(f"it is no URL that Apprise takes, such as wecombot://KEY{hint}")
        self._service = service

    @property
    def key(self) -> str:
        return sha256(self.url.encode()).hexdigest()[:16]

    @property
    def service_name(self) -> str:
        return str(self._service.service_name)

    @property
    def is_mail(self) -> bool:
        return self._service.protocol == "mailto"

    @property
    def max_bytes(self) -> int:
        """Apprise counts characters, but the services count bytes, and some their JSON too."""
        return MAX_MAIL_BYTES if self.is_mail else self._service.body_maxlen * 19 // 20

    @property
    def max_messages(self) -> int:
        return 1 if self.is_mail else MAX_MESSAGES

    def send(self, subject: str, text: str, workbooks: Sequence[Path] = ()) -> None:
        files = [str(path) for path in workbooks if self.is_mail] or None
        try:
            with _Witness().watching() as witness:
                sent = self._service.notify(
                    body=text, title=subject, body_format=NotifyFormat.TEXT, attach=files
                )
        except Exception as error:  # a plugin's own, which must not cost the other recipients
            raise Undelivered(f"Apprise failed with {type(error).__name__}") from None
        if cause := witness.refusal or (not sent and (witness.error or "it was refused")):
            raise Undelivered(self._without_secrets(cause)[:MAX_CAUSE_CHARS])

    def _without_secrets(self, text: str) -> str:
        """A service's answer may quote any part of the URL."""
        rest = self.url.partition("://")[2]
        parts = {*re.findall(r"[^/:@?&=]{6,}", rest), self._service.password or ""} - {""}
        for part in sorted({*parts, *map(unquote, parts)}, key=len, reverse=True):
            text = text.replace(part, "***")
        return " ".join(text.split())


class _Witness(logging.Handler):
    """Apprise gives neither a service's reply nor the cause of a failure, so this looks on."""

    refusal = error = ""

    @contextmanager
    def watching(self) -> Iterator["_Witness"]:
        send = requests.Session.send

        def watched(*arguments: Any, **options: Any) -> requests.Response:
            reply = send(*arguments, **options)
            self.refusal = _refusal_in(reply)
            return reply

        _LOGGER.addHandler(self)
        try:
            with patch.object(requests.Session, "send", watched):
                yield self
        finally:
            _LOGGER.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        match error := sys.exception():  # the one that Apprise is handling
            case requests.RequestException():  # whose text has the URL
                self.error = f"it could not be reached ({type(error).__name__})"
            case SMTPException() | OSError():
                self.error = str(error)
            case None if record.levelno >= logging.WARNING:
                self.error = self.error or record.getMessage()


def _refusal_in(reply: requests.Response) -> str:
    """WeCom, DingTalk and Feishu refuse with status 200, and a code in the reply."""
    if not reply.ok:
        return f"it answered with status {reply.status_code}"
    with suppress(ValueError, AttributeError):
        answer = reply.json()
        code = answer.get("errcode") or answer.get("code") or answer.get("StatusCode") or 0
        if int(code) not in (0, reply.status_code):
            return f"it answered with code {code}: {answer.get('errmsg') or answer.get('msg')}"
    return ""

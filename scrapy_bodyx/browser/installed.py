"""The browser that this machine has."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

from scrapy_bodyx.messages.reason import Failure, Reason

_COMMANDS = (
    *("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
_MAC_NAMES = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_FILES = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")


def find_browser() -> str:
    """The path of Chrome, Edge or Chromium. Raises Failure, which says what to install."""
    if find_spec("playwright") is None:
        raise Failure(Reason("browser.no_extra"))
    folders = [os.environ[name] for name in _WINDOWS_FOLDERS if name in os.environ]
    places = [
        *_COMMANDS,
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _MAC_NAMES),
        *(str(Path(folder, file)) for file in _WINDOWS_FILES for folder in folders),
    ]
    if path := next(filter(None, map(shutil.which, places)), None):
        return path
    raise Failure(Reason("browser.none"))

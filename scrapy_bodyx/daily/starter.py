"""The files that a new daily job starts from, and the line that has the system run it."""

import shlex
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PurePath, PureWindowsPath

from scrapy_bodyx.output.files import CSV_ENCODING

SETTINGS_FILE, SITES_FILE = "bodyx.toml", "sites.csv"


def write_starter(path: Path, language: str) -> bool:
    """False if the file is there already, and so is left as it is."""
    text = files(__package__).joinpath(f"starter.{language}{path.suffix}").read_text("utf-8")
    if is_new := not path.exists():
        path.write_text(text, encoding=CSV_ENCODING if path.suffix == ".csv" else "utf-8")
    return is_new


def schedule_line(python: PurePath, settings: PurePath) -> str:
    """For seven each morning. It needs neither a PATH nor a working folder."""
    if isinstance(settings, PureWindowsPath):
        # schtasks turns the single quotes into double ones, so both of Windows' shells take this.
        command = f"'{python}' -m scrapy_bodyx daily --config '{settings}'"
        name = f"bodyx-{sha256(str(settings).encode()).hexdigest()[:6]}"
        return f'schtasks /Create /SC DAILY /ST 07:00 /TN {name} /TR "{command}"'
    command = shlex.join([str(python), "-m", "scrapy_bodyx", "daily", "--config", str(settings)])
    log = shlex.quote(str(settings.with_suffix(".log")))
    return f"0 7 * * * {command} >> {log} 2>&1".replace("%", r"\%")

"""The errors that are the user's to put right."""


class BodyxError(Exception):
    """Its message names the cause, and is all that the command prints."""


class SettingError(BodyxError, ValueError):
    """A setting has a value that cannot be used."""


class StorageError(BodyxError):
    """A database cannot be used. The message holds no password."""

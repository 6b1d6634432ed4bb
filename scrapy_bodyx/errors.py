"""The errors that are the user's to put right."""


class BodyxError(Exception):
    """Its message names the cause, and is all that the command prints."""


class SettingError(BodyxError, ValueError):
    """A setting has a value that cannot be used."""


class StorageError(BodyxError):
    """A database cannot be used. The message holds no password."""


class ExampleError(BodyxError, ValueError):
    """An example is not on its page, or contradicts another."""


class StuckError(StorageError):
    """A database is locked or does not answer, so trying again at once would only wait again."""

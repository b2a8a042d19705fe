"""Failures that are meant to be shown: each says what went wrong and what to do."""


class CitewellError(Exception):
    """The base of every failure whose message is written for the user."""


class InputError(CitewellError):
    """A file, question, setting or paper name cannot be used as given."""


class LibraryError(CitewellError):
    """The library cannot be opened, searched or written."""


class ModelError(CitewellError):
    """A model cannot be loaded, or an endpoint did not answer."""

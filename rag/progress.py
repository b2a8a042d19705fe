"""How long work reports itself, whoever is watching."""


class Progress:
    """Ignores every report. The command line and the page override what they show."""

    def advance(self, stage: str, done: int, total: int | None) -> None:
        """`done` of `total` steps of `stage` are finished. Raising from here stops the work."""

    def note(self, message: str) -> None:
        """One line that the user should read now, such as why the work is waiting."""


SILENT = Progress()

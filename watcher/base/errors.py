"""Defines the one error whose message is meant for the user."""


class Refusal(Exception):
    """A mistake in what was asked for. Its message is one line for the user, naming the cause."""

    def __init__(self, message: str, code: str = "refused") -> None:
        super().__init__(message)
        self.code = code

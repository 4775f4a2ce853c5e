"""The exceptions that the native module raises."""

from typing import Any


class UnderfootError(Exception):
    """Any error of Underfoot's."""

    def __str__(self) -> str:
        return str(self.args[0])


class CallError(UnderfootError):
    """A call was refused, and has changed nothing."""

    def __init__(self, message: str, code: int, data: dict[str, Any] | None) -> None:
        super().__init__(message, code, data)
        self.code = code
        """The protocol's code, such as -32602 for a bad parameter."""
        self.data = data or {}
        """The details, for programs."""
        self.field: str | None = self.data.get("field")
        """The parameter at fault, if one is."""


class LoadError(UnderfootError):
    """A world did not open."""

    def __init__(self, message: str, diagnostics: list[dict[str, Any]]) -> None:
        super().__init__(message, diagnostics)
        self.diagnostics = diagnostics
        """Each fault, with its `class` and `message`, and its `file` and `line` if it has them."""


def invalid(field: str, problem: str) -> CallError:
    return CallError(f"{field}: {problem}", -32602, {"field": field})


def not_opened(fault: str, message: str) -> LoadError:
    return LoadError(message, [{"class": fault, "severity": "error", "message": message}])

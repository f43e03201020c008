"""How a call ended."""

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    code: str
    """As in report.json, such as "missing-asset"."""
    asset: str
    message: str

    def __str__(self) -> str:
        return f"{self.asset}: {self.message}" if self.asset else self.message


class Error(Exception):
    """Something could not be read at all. `problems` says what and why."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@dataclass(frozen=True)
class Outcome:
    files: list[str]
    """Below the output folder."""
    unchanged: int
    """How many of the files were up to date, and so not written again."""
    errors: list[Problem]
    warnings: list[Problem]

    @property
    def ok(self) -> bool:
        return not self.errors


def read_outcome(text: bytes) -> Outcome:
    outcome = json.loads(text)
    errors, warnings = ([Problem(**problem) for problem in outcome[key]] for key in ("errors", "warnings"))
    return Outcome(outcome["files"], outcome["unchanged"], errors, warnings)

"""The options of a claim, which the command line, the claim and its file may each set."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from relsub_verify import settings
from relsub_verify.errors import InputError

DEFAULT_TIMEOUT = 120
DEFAULT_MEMORY = 4096
_LONGEST_TIMEOUT = 10**7
_MOST_MEMORY = 10**9


@dataclass(frozen=True)
class Options:
    """None means that the option was not given."""

    bound: int | None = None
    engine: str | None = None
    timeout: float | None = None  # seconds
    memory: int | None = None  # megabytes
    seed: int | None = None

    def __post_init__(self) -> None:
        for name, value in self.given().items():
            if isinstance(value, Integral) and not isinstance(value, bool):
                object.__setattr__(self, name, int(value))
        self.search_settings()
        if self.timeout is not None and not (
            type(self.timeout) in (int, float) and 0 < self.timeout <= _LONGEST_TIMEOUT
        ):
            raise InputError(
                f"`timeout` must be a positive number of seconds, not {self.timeout!r}."
            )
        if self.memory is not None and not (
            type(self.memory) is int and 0 < self.memory <= _MOST_MEMORY
        ):
            raise InputError(f"`memory` must be a whole number of megabytes, not {self.memory!r}.")
        if self.seed is not None and not (type(self.seed) is int and 0 <= self.seed < 2**53):
            raise InputError(f"`seed` must be a natural number, not {self.seed!r}.")

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def over(self, defaults: Options) -> Options:
        return Options(**(vars(defaults) | self.given()))

    def search_settings(self) -> settings.Settings:
        return settings.Settings(
            bound=settings.DEFAULT_BOUND if self.bound is None else self.bound,
            engine="auto" if self.engine is None else self.engine,
            seed=settings.DEFAULT_SEED if self.seed is None else self.seed,
        )

    @property
    def seconds(self) -> float:
        return self.timeout or DEFAULT_TIMEOUT

    @property
    def megabytes(self) -> int:
        return self.memory or DEFAULT_MEMORY

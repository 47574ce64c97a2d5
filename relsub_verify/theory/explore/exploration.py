"""Everything about one language, in parts that each run under their own time and memory limit."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial

from msgspec.structs import replace

from relsub_verify import settings
from relsub_verify.errors import InputError
from relsub_verify.languages.language import Language
from relsub_verify.theory.explore import sections as aspects
from relsub_verify.theory.explore.sections import Part
from relsub_verify.theory.explore.window_grid import window_grid
from relsub_verify.theory.options import Options
from relsub_verify.theory.running.workers import Workers, collect
from relsub_verify.verdict import Undecided

_WORKERS = 2


@dataclass(frozen=True)
class _Aspect:
    name: str
    title: str
    describe: Callable[[Language], Part]


def explore(language: Language, options: Options, widest: int) -> Generator[Part, None, None]:
    """The parts in reading order. `options.timeout` is the time for each."""
    seconds, packed = options.seconds, pickle.dumps(language)
    wanted = [
        _Aspect("reading", "As read", aspects.reading),
        _Aspect("words", "Words", partial(aspects.shortest_words, seconds=seconds)),
        _Aspect("automaton", "Minimal automaton", aspects.minimal_automaton),
        _Aspect("monoid", "Syntactic monoid", aspects.syntactic_monoid),
        _Aspect("classes", "Subregular classes", aspects.subregular_classes),
        _Aspect("windows", "Windows", partial(window_grid, widest=widest, seconds=seconds)),
        _Aspect(
            "least_windows", "Least windows", partial(aspects.narrowest_windows, seconds=seconds)
        ),
        _Aspect("typing", "Smallest typing", partial(aspects.smallest_typing, seconds=seconds)),
    ]
    with closing(Workers(_WORKERS)) as workers:
        futures = [workers.start(options, _work, aspect.describe, packed) for aspect in wanted]
        for done, (aspect, future) in enumerate(zip(wanted, futures, strict=True)):
            settings.progress(aspect.title, done, len(wanted))
            try:
                with workers.waiting():
                    part = collect(future, options)
            except Undecided as stop:
                part = Part("stopped", str(stop))
            yield replace(part, name=aspect.name, title=aspect.title)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Language:
    """One object for all of a worker's parts, so that they share what is cached about it."""
    language: Language = pickle.loads(packed)
    return language


def _work(describe: Callable[[Language], Part], packed: bytes) -> Part:
    try:
        return describe(_unpacked(packed))
    except (Undecided, InputError) as stop:
        return Part("stopped", str(stop))

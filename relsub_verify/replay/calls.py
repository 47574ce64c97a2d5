"""The calls that the checker replays, and where. Modules are imported on first use."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any

# `check_NAME(recorded, *arguments)` returns only if it confirms the recorded result.
_CHECKED = {
    "certificates.assignments": "satisfiable least_false satisfies",
    "certificates.comparisons": "equal subset regular",
    "certificates.congruence": "congruent",
    "certificates.equations": "obeys",
    "certificates.four_words": "substitutable kl_substitutable",
    "certificates.instances": "inequality contains_all contains_none",
    "certificates.typings.least_typing": "least_typing",
    "certificates.typings.no_typing": "no_typing no_typing_below",
    "certificates.presentations": "identifies",
    "certificates.related_words": "size related refines aperiodic",
    "certificates.subregular": "in_class",
    "certificates.weights": "reaches optimum likelihood",
    "certificates.typings.windows": "some_window least_windows",
    "certificates.words": "unambiguous",
    "recompute.training.best_trees": "viterbi_em fixed_point local_maximum tied smallest_tree "
    "assignments_read",
    "recompute.counting": "member states count_words words_upto parses",
    "recompute.measures": "finite self_embedding has_first_word has_empty_rule rule_count "
    "sample_size total_length sentences grammar_of corpus_of least_word thickness "
    "hidden_markov same_rules",
    "recompute.operations": "union intersection difference concat star",
    "recompute.transforms": "reverse image left_quotient right_quotient balanced",
    "recompute.learning.typed_grammars": "chomsky_form typed characteristic well_typed",
}
# `NAME(meter, *arguments)` makes the value, so the record does not keep it.
_BUILT = {
    "recompute.generated": "maps merged",
    "recompute.learning.learner": "learn learn_online",
    "recompute.operations": "words",
    "recompute.training.problems": "formula problem normalised",
    "recompute.training.reductions": "reduction",
    "recompute.relations": "trivial window count modulo length table syntactic product",
}
# Only the words of a learner's grammar are confirmed, so only the calls below may take one.
LEARNERS = ("learn", "learn_online")
ON_LANGUAGES = (
    *("union", "intersection", "difference", "concat", "star", "typed", "chomsky_form"),
    *("reverse", "image", "left_quotient", "right_quotient"),
)
ABOUT_WORDS = (
    "in_class",
    *("member", "equal", "subset", "finite", "states", "count_words", "words_upto", "least_word"),
    *("has_first_word", "syntactic", "substitutable", "kl_substitutable", "some_window"),
    *("least_windows", "least_typing", "no_typing", "contains_all", "contains_none", "identifies"),
    *("regular", "congruent", "no_typing_below"),
)
_MOST_LEARNED_RULES = 2_000  # a larger hypothesis is not recorded, and only its members replay
# These are taken as recorded. The command `recheck` has the product read them again.
READERS = ("grammar", "regex", "file", "word_classes", "item")
FAMILIES = (
    *("upto", "files", "automata", "grammars", "formulas"),
    *("random_formulas", "random_grammars", "random_samples", "random_relations"),
)
# Other calls are confirmed only up to the names of nonterminals, which `same_rules` reads.
KEEP_NAMES = (*READERS, *FAMILIES, "words", "formula", "problem", "reduction", "grammar_of")
# The customary letters that may name an argument, as in `substitutable(L=..., r=...)`.
_NAMES_OF = {
    "L": ("language", "left"),
    "M": ("right",),
    "G": ("grammar",),
    "P": ("problem",),
    "w": ("word",),
    "r": ("relation",),
    "n": ("last",),
}


def _find(table: Mapping[str, str], name: str, prefix: str) -> Callable[..., Any] | None:
    modules = (import_module(f"{__package__}.{m}") for m in table if name in table[m].split())
    return next((getattr(module, prefix + name) for module in modules), None)


@cache
def check_for(name: str) -> Callable[..., None] | None:
    return _find(_CHECKED, name, "check_")


@cache
def builder_for(name: str) -> Callable[..., Any] | None:
    return _find(_BUILT, name, "")


def is_recorded(name: str, value: Any) -> bool:
    """Whether the checker needs the value of this call among the record's inputs."""
    if name in LEARNERS:
        return len(value.rules) <= _MOST_LEARNED_RULES
    return builder_for(name) is None


def spelt_out(keywords: Mapping[str, Any], function: Callable[..., Any]) -> dict[str, Any]:
    """The keywords, with each letter replaced by the function's own name for that argument."""
    named = dict(keywords)
    for letter in _NAMES_OF.keys() & keywords.keys():
        for name in _NAMES_OF[letter]:
            if name in signature(function).parameters and name not in named:
                named[name] = named.pop(letter)
                break
    return named

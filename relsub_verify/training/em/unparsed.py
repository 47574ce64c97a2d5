"""Sentences without a parse. Training names them, and never leaves one out unasked."""

import math

import numpy as np

from relsub_verify.languages.words import Word
from relsub_verify.training.likelihood.numeric.scorer import Scorer
from relsub_verify.training.likelihood.numeric.sweeps import Floats
from relsub_verify.training.problem import name_sentence

_NAMED = 10


def unparsed(scorer: Scorer, logs: Floats | None = None) -> dict[Word, str]:
    """Each sentence with no parse, or none of positive weight, and a message that says why."""
    corpus, alphabet = scorer.problem.corpus, set(scorer.problem.grammar.alphabet)
    plain = scorer.best(np.zeros(len(scorer.problem.grammar.rules))).logs
    weighted = plain if logs is None else scorer.best(logs).logs
    messages = {}
    for number in np.flatnonzero(weighted == -math.inf):
        sentence = scorer.sentences[number]
        unknown = [symbol for symbol in sentence if symbol not in alphabet]
        if plain[number] > -math.inf:
            why = "has only parses that use a rule of weight 0."
        elif unknown:
            why = f"has no parse: the grammar lacks the word {unknown[0]!r}."
        else:
            why = "has no parse."
        messages[sentence] = f"{name_sentence(corpus, sentence)} {why}"
    return messages


def summary(missing: dict[Word, str]) -> str:
    messages = list(missing.values())
    if len(messages) > _NAMED:
        messages[_NAMED:] = [f"The same goes for {len(messages) - _NAMED:,} more."]
    return "\n".join(messages)

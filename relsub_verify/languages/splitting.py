"""Languages that meet in one call must have had their words split into symbols alike."""

from collections.abc import Sequence
from itertools import permutations

from relsub_verify.languages.grammars.dependencies import longest_length
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import cut_symbol, separator


def refuse_unlike_splitting(arguments: Sequence[object]) -> None:
    """Refuses a language that spells out, letter by letter, a word that is another's symbol."""
    languages = [argument for argument in arguments if isinstance(argument, Language)]
    for language, other in permutations(languages, 2):
        if separator(language.alphabet):
            continue
        is_listed = isinstance(language, Sample)
        was_split = isinstance(language, Sample) and language.by_characters
        letters = set(other.alphabet)
        same_text = set(language.alphabet) == set("".join(letters))
        for word in (tuple(symbol) for symbol in other.alphabet if len(symbol) > 1):
            is_foreign = not is_listed and not letters.issuperset(word)
            if (was_split or is_foreign) and accepts(language, word):
                if was_split or same_text or longest_length(language.to_grammar()) is not None:
                    raise cut_symbol(word)
                break

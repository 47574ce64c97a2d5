"""Checks for the small questions whose answer is read straight off a definition."""

from relsub_verify.replay.kernel.outcome import Meter, Recorded, recorded_word, require
from relsub_verify.replay.kernel.values import Grammar, Language, Problem, Sample
from relsub_verify.replay.recompute.automata import (
    automaton_of,
    grammar_of,
    productive_bodies,
    reachable,
    require_same,
    useful_bodies,
)
from relsub_verify.replay.recompute.grammars import least_words


def _growth(language: Language, meter: Meter) -> set[tuple[bool, bool]]:
    """For each derivation of uAv from a useful A: whether u, and whether v, can hold a letter."""
    bodies = productive_bodies(grammar_of(language), meter)

    def symbols_in(symbol: int | str) -> list[int | str]:
        return [] if isinstance(symbol, str) else [s for body in bodies[symbol] for s in body]

    start: list[int | str] = [0] if 0 in bodies else []
    useful = reachable(start, symbols_in, meter)
    lettered = {
        symbol
        for symbol in useful
        if any(isinstance(below, str) for below in reachable([symbol], symbols_in, meter))
    }

    def descend(node: tuple[int, bool, bool]) -> list[tuple[int, bool, bool]]:
        head, left, right = node
        meter.spend(sum(len(body) ** 2 for body in bodies[head]))
        return [
            (
                symbol,
                left or bool(lettered & {*body[:at]}),
                right or bool(lettered & {*body[at + 1 :]}),
            )
            for body in bodies[head]
            for at, symbol in enumerate(body)
            if isinstance(symbol, int)
        ]

    return {
        (left, right)
        for head in useful
        if isinstance(head, int)
        for below, left, right in reachable([(head, False, False)], descend, meter)
        if below == head
    }


def check_finite(recorded: Recorded, language: Language) -> None:
    recorded.require_answer(not any(map(any, _growth(language, recorded.meter))))


def check_self_embedding(recorded: Recorded, grammar: Language) -> None:
    recorded.require_answer((True, True) in _growth(grammar, recorded.meter))


def check_has_first_word(recorded: Recorded, language: Language) -> None:
    """The first word, if there is one, takes the least letter that keeps the word viable."""
    automaton, meter = automaton_of(language, recorded.meter), recorded.meter

    def is_live(state: int) -> bool:
        return bool(automaton.accepting & {*reachable([state], automaton.moves.__getitem__, meter)})

    state, word, visited = 0, [], set()
    while is_live(state) and state not in automaton.accepting and state not in visited:
        visited.add(state)
        moves = zip(automaton.alphabet, automaton.moves[state], strict=True)
        letter, state = min(move for move in moves if is_live(move[1]))
        word.append(letter)
    recorded.require_answer(state in automaton.accepting)
    witness = recorded.witness or {"word": []}
    shown = recorded_word(
        witness["word"] if "word" in witness else witness["stem"] + witness["loop"]
    )
    # An automaton that is not minimal may take further turns of the loop before a state repeats.
    expected = word if state in automaton.accepting else word[: len(shown)]
    require(list(shown) == expected, "the witness is not the least path")


def check_has_empty_rule(recorded: Recorded, grammar: Language) -> None:
    recorded.require_answer(any(not body for _, body in grammar_of(grammar).rules))


def check_rule_count(recorded: Recorded, grammar: Language) -> None:
    recorded.require_value(len(grammar_of(grammar).rules))


def check_sample_size(recorded: Recorded, sample: Sample) -> None:
    recorded.require_value(len({*sample.entries}))


def check_total_length(recorded: Recorded, sample: Sample) -> None:
    recorded.require_value(sum(map(len, {*sample.entries})))


def check_sentences(recorded: Recorded, corpus: Sample) -> None:
    recorded.require_value([list(word) for word in corpus.entries])


def check_grammar_of(recorded: Recorded, problem: Problem) -> None:
    require_same(recorded.value, problem.grammar)
    require(_by_name(recorded.value) == _by_name(problem.grammar), "it has other names")


def check_same_rules(recorded: Recorded, first: Language, second: Language) -> None:
    recorded.require_answer(_by_name(grammar_of(first)) == _by_name(grammar_of(second)))


def _by_name(grammar: Grammar) -> tuple[str, set[tuple[object, ...]]]:
    names: dict[int | str, object] = {n: (name,) for n, name in enumerate(grammar.names)}
    return grammar.names[0], {tuple(names.get(s, s) for s in (h, *b)) for h, b in grammar.rules}


def check_corpus_of(recorded: Recorded, problem: Problem) -> None:
    require_same(recorded.value, problem.corpus)


def check_least_word(recorded: Recorded, language: Language) -> None:
    least = least_words(useful_bodies(grammar_of(language), recorded.meter), recorded.meter)
    recorded.require_value(list(least[0]))


def check_thickness(recorded: Recorded, grammar: Language) -> None:
    least = least_words(useful_bodies(grammar_of(grammar), recorded.meter), recorded.meter)
    recorded.require_value(max(map(len, least.values()), default=0))


def check_hidden_markov(recorded: Recorded, grammar: Language) -> None:
    rules = grammar_of(grammar).rules
    are_moves = all([*map(type, body)] in ([str], [str, int]) for _, body in rules)
    recorded.require_answer(are_moves and len({(h, b[0]) for h, b in rules}) == len(dict(rules)))

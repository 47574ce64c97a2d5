"""A context-free language meets a regular one in a context-free one (Bar-Hillel et al. 1961)."""

from __future__ import annotations

from collections.abc import Sequence

from relsub_verify import limits, settings
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder, Symbol

_Item = tuple[int, int, int, int]  # rule, symbols read, the states before and after them
_Triple = tuple[int, int, int]  # nonterminal, the states before and after it


def restricted(grammar: Grammar, automaton: Automaton) -> Grammar:
    """A trim, unweighted grammar for the words in both. Each keeps its number of parses."""
    splits, finished = _search(grammar, automaton)
    goals = [(START, 0, q) for q in sorted(automaton.accepting) if (START, 0, q) in finished]
    builder = GrammarBuilder(goals[0] if len(goals) == 1 else None, grammar.names[START])
    pending: list[_Triple | _Item] = []
    seen: set[_Triple | _Item] = set()

    def nonterminal(key: _Triple | _Item) -> int:
        if key not in seen:
            seen.add(key)
            pending.append(key)
        name = grammar.names[key[0]] if len(key) == 3 else f"R{key[0]}_{key[1]}"
        return builder.nonterminal(key, f"{name}_{key[-2]}_{key[-1]}")

    def body(item: _Item, middle: int | None) -> list[Symbol]:
        """Spelled out leftwards from a split at `middle`, as far as there is only one way."""
        rule, dot, origin, state = item
        symbols: list[Symbol] = []
        while middle is not None:
            dot -= 1
            symbol = grammar.rules[rule].body[dot]
            symbols.append(
                symbol if isinstance(symbol, str) else nonterminal((symbol, middle, state))
            )
            state, earlier = middle, splits[rule, dot, origin, middle]
            if len(earlier) > 1:
                symbols.append(nonterminal((rule, dot, origin, state)))
            middle = earlier[0] if len(earlier) == 1 else None
        return symbols[::-1]

    for goal in goals:
        if (number := nonterminal(goal)) != START:
            builder.add(START, [number])
    for key in pending:
        settings.checkpoint()
        head = builder.nonterminal(key)
        for item in finished[key] if len(key) == 3 else [key]:
            middles: Sequence[int | None] = splits[item]
            for middle in middles or [None]:
                builder.add(head, body(item, middle))
    return builder.build([*grammar.alphabet, *automaton.alphabet])


def _search(
    grammar: Grammar, automaton: Automaton
) -> tuple[dict[_Item, list[int]], dict[_Triple, list[_Item]]]:
    """Earley's search with states for positions. It gives the states at which each item's last
    symbol can start, and the complete items of each triple."""
    splits: dict[_Item, list[int]] = {}
    finished: dict[_Triple, list[_Item]] = {}
    waiting: dict[tuple[int, int], list[_Item]] = {}
    ends: dict[tuple[int, int], list[int]] = {}
    agenda: list[_Item] = []

    def predict(head: int, state: int) -> None:
        waiting[head, state], ends[head, state] = [], []
        for rule in grammar.rules_of[head]:
            splits[rule, 0, state, state] = []
            agenda.append((rule, 0, state, state))

    def advance(item: _Item, state: int) -> None:
        longer = (item[0], item[1] + 1, item[2], state)
        if longer not in splits:
            splits[longer] = []
            agenda.append(longer)
        splits[longer].append(item[3])

    predict(START, 0)
    for done, item in enumerate(agenda):
        if done % 1024 == 0:
            settings.checkpoint()
            limits.GRAMMAR_RULES.enforce(len(agenda), "The intersection")
        rule, dot, origin, state = item
        head, body = grammar.rules[rule]
        if dot == len(body):
            if (head, origin, state) not in finished:
                ends[head, origin].append(state)
                for parent in waiting[head, origin]:
                    advance(parent, state)
            finished.setdefault((head, origin, state), []).append(item)
        elif isinstance(symbol := body[dot], str):
            column = automaton.letter_numbers.get(symbol)
            if column is not None and automaton.moves[state][column] != automaton.dead_state:
                advance(item, automaton.moves[state][column])
        else:
            if (symbol, state) not in waiting:
                predict(symbol, state)
            waiting[symbol, state].append(item)
            for end in ends[symbol, state]:
                advance(item, end)
    return splits, finished

"""Claims about which relations make a language substitutable."""

from functools import cache, reduce
from itertools import product
from types import SimpleNamespace

from tests.plain_algebra import is_substitutable, least_words
from tests.soak.allowed import NO_PROOF, exactly
from tests.soak.drawing import draw_grammar, draw_relation, window_kind

MOST_ELEMENTS = 3
MOST_MAPS = 12  # with a larger syntactic monoid, the exact search may take minutes


def draw_automaton(random):
    """A grammar's text and its automaton, in which each state is reached. The last is dead."""
    count = random.randint(1, 3)
    moves = [[random.randint(0, count) for _ in "ab"] for _ in range(count)]
    for state in range(1, count):
        moves[state - 1][random.randrange(2)] = state
    accepting = {random.randrange(count), count - 1}
    names = "SAB"[:count] + "D"
    rules = [f"{names[state]} -> λ" for state in accepting]
    for state, row in enumerate(moves):
        rules += [f"{names[state]} -> {a} {names[to]}" for a, to in zip("ab", row, strict=True)]
    text = "; ".join(sorted([*rules, "D -> a D"], key=lambda rule: rule[0] != "S"))
    moves.append([count, count])
    return f'grammar("{text}")', SimpleNamespace(alphabet="ab", moves=moves, accepting=accepting)


@cache
def typings_of_size(size):
    """Each map of a and b into each monoid on 0 to size - 1 whose identity is 0."""
    others, found = range(1, size), []
    for rows in product(product(range(size), repeat=size - 1), repeat=size - 1):
        table = [range(size), *((x, *row) for x, row in zip(others, rows, strict=True))]
        triples = product(others, repeat=3)
        if all(table[table[x][y]][z] == table[x][table[y][z]] for x, y, z in triples):
            found += [morphism(table, a, b) for a, b in product(range(size), repeat=2)]
    return found


def morphism(table, a, b):
    images = {"a": a, "b": b}
    return SimpleNamespace(image=lambda word: reduce(lambda x, s: table[x][images[s]], word, 0))


def least_typing(random):
    (language, automaton), most = draw_automaton(random), random.randint(1, MOST_ELEMENTS)

    def state_map(word):
        moves = automaton.moves
        return tuple(reduce(lambda q, a: moves[q][a == "b"], word, q) for q in range(len(moves)))

    if len(least_words(state_map, "ab")) > MOST_MAPS:
        return least_typing(random)
    truth = any(is_substitutable(automaton, typing) for typing in typings_of_size(most))
    return exactly(f'size(least_typing({language}), "ab") <= {most}', truth)


def least_window(random):
    language, automaton = draw_automaton(random)

    def works(k, l):
        relation = SimpleNamespace(image=window_kind(k, l))
        return min(k, l) >= 0 and is_substitutable(automaton, relation)

    pairs = list(product(range(3), repeat=2))
    least = [(k, l) for k, l in pairs if works(k, l) and not (works(k - 1, l) or works(k, l - 1))]
    k, l = random.choice(random.choice([least, pairs]) or pairs)
    return exactly(f"[{k}, {l}] in least_windows({language})", (k, l) in least)


def no_typing(random):
    """Two provers that share no argument may not both succeed."""
    (language, _), (relation, _) = draw_grammar(random), draw_relation(random)
    return f"substitutable({language}, {relation}) and no_typing({language})", NO_PROOF

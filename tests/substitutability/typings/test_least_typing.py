from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.algebra.relations import table
from relsub_verify.effort import Effort
from relsub_verify.errors import InputError
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.recompute.small_monoids import can_separate
from relsub_verify.settings import using
from relsub_verify.substitutability.typings.least_typing import least_typing, no_typing_below
from relsub_verify.substitutability.typings.monoid_search import MonoidSearch
from relsub_verify.substitutability.typings.no_typing import no_typing
from relsub_verify.verdict import OutOfTime, Undecided
from tests.evidence import record, refuses_however_damaged, replay
from tests.hits import hit, least_hits
from tests.running import record_of, write_theory

BLOCKS = "S -> T S | λ; T -> a T b | λ"
DEPTH_THREE = regex("(a(a(ab)*b)*b)*")


def all_typings(order):
    for entries in product(range(order), repeat=(order - 1) ** 2):
        inner = iter(entries)
        rows = [[x + y if 0 in (x, y) else next(inner) for y in range(order)] for x in range(order)]
        try:
            yield from (
                table(rows, [("a", a), ("b", b)]) for a, b in product(range(order), repeat=2)
            )
        except InputError:
            continue


UP_TO_THREE = [typing for order in (1, 2, 3) for typing in all_typings(order)]
WORD = st.lists(st.sampled_from("ab"), max_size=5).map(tuple)


@least_hits(possible=20)
@settings(max_examples=150)
@given(
    st.lists(st.tuples(WORD, WORD).filter(lambda pair: pair[0] != pair[1]), min_size=1), st.data()
)
def test_the_search_and_the_checker_agree_with_trying_every_monoid(pairs, data):
    search = MonoidSearch(Effort())
    for pair in pairs:
        search.keep_apart(*pair)
    for most in (1, 2, 3):
        fitting = (typing for typing in UP_TO_THREE if len(typing.rows) <= most)
        possible = any(all(t.image(x) != t.image(y) for x, y in pairs) for t in fitting)
        found = search.solve(most)
        assert (found is not None) == possible
        if possible:
            hit("possible")
            typing = table(found.rows, found.images)  # which tests that it is a monoid
            assert all(typing.image(x) != typing.image(y) for x, y in pairs)
        misleading = [[list(data.draw(WORD)), []]]
        for branches in (search.branches, [], misleading):
            assert can_separate(pairs, most, branches, Meter(10**7)) == possible


def test_words_in_pairwise_conflict_need_as_many_elements():
    search = MonoidSearch(Effort())
    for pair in combinations([("a",) * n for n in range(20)], 2):
        search.keep_apart(*pair)
    assert search.solve(19) is None and len(search.solve(20).rows) == 20


def test_exact_sizes_and_lower_bounds_are_replayed(tmp_path):
    claims = [
        'size(least_typing(regex("(a(a(ab)*b)*b)*"))) == 15',
        "size(least_typing(Blocks)) == 8",
        "not no_typing(Blocks)",
        "not no_typing_below(Blocks, 9)",
        'size(least_typing(Blocks, engine="slices")) >= 8',
        'not 8 > size(least_typing(Blocks, engine="slices"))',
        'size(least_typing(grammar("S -> a S S | b"))) > 1000',
    ]
    theory = write_theory(tmp_path, *claims, define=f'Blocks = {{ grammar = "{BLOCKS}" }}')
    results = record_of(theory)["claims"]
    assert [(c["verdict"], c["basis"]) for c in results] == [("proved", "replayed")] * len(claims)


@pytest.mark.parametrize(
    ("comparison", "expected"),
    [(">= 8", "proved"), ("> 7", "proved"), ("< 8", "refuted"), ("<= 7", "refuted"),
     (">= 9", "unknown"), ("> 8", "unknown"), ("<= 8", "bounded"), ("== 8", "bounded")],
)  # fmt: skip
def test_only_the_lower_bound_of_a_bounded_typing_is_unconditional(tmp_path, comparison, expected):
    claim = f'size(least_typing(grammar("{BLOCKS}"), engine="slices")) {comparison}'
    assert record_of(write_theory(tmp_path, claim))["claims"][0]["verdict"] == expected
    assert eval(claim, {name: getattr(rv, name) for name in rv.__all__}).status == expected


@pytest.mark.parametrize(("language", "n"), [(grammar(BLOCKS), 8), (regex("(a(ab)*b)*"), 6)])
def test_a_lower_bound_is_not_stretched(language, n):
    evidence = record(no_typing_below(language, n))
    replay(no_typing_below, evidence, language, n)
    refuses_however_damaged(no_typing_below, evidence, language, n + 1)


def test_a_typing_that_works_elsewhere_is_refused():
    refuses_however_damaged(no_typing, record(no_typing(grammar(BLOCKS))), grammar("S -> aSS | b"))


def test_a_search_that_is_cut_short_gives_both_bounds():
    def stop(stage, size, _):
        if size == 9:
            raise OutOfTime("The time ran out.")

    with using(on_progress=stop), pytest.raises(Undecided) as stopped:
        least_typing(DEPTH_THREE)
    assert "fewer than 9 elements" in str(stopped.value) and "One of 31" in str(stopped.value)

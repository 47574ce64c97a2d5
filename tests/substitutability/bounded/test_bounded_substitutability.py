import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from relsub_verify import grammar, regex, settings, words
from relsub_verify.algebra.relations import count, length, modulo, table, trivial, window
from relsub_verify.errors import InputError, InternalError, LimitError
from relsub_verify.formats.files import file
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.sample import Sample
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.witness import Counterexample, refutation
from relsub_verify.verdict import Basis, Status
from tests.plain import grammars, samples, words_of
from tests.plain_substitutability import longest_word, premises, shortest_counterexample

ENGINES = ["slices", "z3", "enumerate"]
LUKASIEWICZ = "S -> a S S | b"

simple_relations = st.one_of(
    st.builds(trivial),
    st.builds(window, st.integers(0, 2), st.integers(0, 2)),
    st.builds(count, st.sampled_from("ab"), st.integers(0, 2)),
    st.builds(modulo, st.sampled_from("ab"), st.integers(2, 3)),
    st.builds(length, st.integers(2, 3)),
)
relations = simple_relations | st.builds(lambda r, s: r & s, simple_relations, simple_relations)
finite_languages = samples(size=7, length=6).map(lambda entries: Sample(tuple(entries)))
languages = grammars() | grammars("abc", 4, 8, 4) | finite_languages


def check(language, relation, engine, bound, empty=False):
    with settings.using(engine=engine, bound=bound):
        return substitutable(language, relation, empty)


def agrees_with_the_definition(language, relation, empty, engine, bound):
    listed = words_of(language.to_grammar(), bound)
    shortest = shortest_counterexample(listed, relation, empty, bound)
    verdict = check(language, relation, engine, bound, empty)
    if shortest is not None:
        assert verdict.status is Status.REFUTED
        assert longest_word(verdict.witness) == shortest
    elif verdict.status is Status.UNKNOWN:
        assert not listed
    else:
        assert (verdict.status, verdict.bound) == (Status.BOUNDED, bound)
        assert verdict.cases == (None if engine == "z3" else len(listed))
        assert verdict.vacuous == (not any(premises(listed, relation, empty)))


@hypothesis_settings(max_examples=300)
@given(languages, relations, st.booleans(), st.integers(0, 6))
def test_slices_agree_with_the_definition(language, relation, empty, bound):
    agrees_with_the_definition(language, relation, empty, "slices", bound)


@pytest.mark.parametrize("engine", ["z3", "enumerate"])
@given(languages, relations, st.booleans(), st.integers(3, 5))
def test_plain_engines_agree_with_the_definition(engine, language, relation, empty, bound):
    agrees_with_the_definition(language, relation, empty, engine, bound)


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("S -> a S b | b S a | S S | λ", 6),
        ("S -> a S a | b S b | c", 7),
        ("S -> A B; A -> a A b | c; B -> a B b | d", 8),
    ],
)
@given(relations, st.booleans(), st.data())
def test_one_missing_word_is_noticed(text, bound, relation, empty, data):
    listed = words_of(grammar(text), bound)
    listed.remove(data.draw(st.sampled_from(sorted(listed))))
    agrees_with_the_definition(Sample(tuple(sorted(listed))), relation, empty, "slices", bound)


@given(grammars(), relations, st.booleans())
def test_letters_that_act_alike_may_still_differ_under_the_relation(g, relation, empty):
    builder = GrammarBuilder("S")
    *_, either = (builder.nonterminal(name) for name in (*g.names, "either"))
    for head, body in g.rules:
        builder.add(head, [{"a": either, "b": "c"}.get(symbol, symbol) for symbol in body])
    builder.add(either, "a")
    builder.add(either, "b")
    agrees_with_the_definition(builder.build(), relation, empty, "slices", 4)


@given(grammars(), relations, st.booleans())
def test_slices_agree_with_enumeration_further_out(g, relation, empty):
    lengths = []
    for engine in "slices", "enumerate":
        witness = check(g, relation, engine, 8, empty).witness
        lengths.append(witness and longest_word(witness))
    assert lengths[0] == lengths[1]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_refutation_shows_its_four_words(engine):
    verdict = check(grammar(LUKASIEWICZ), window(1, 1), engine, 9)
    assert (verdict.status, verdict.basis, verdict.method) == ("refuted", Basis.EXHAUSTIVE, engine)
    x, y = ("".join(verdict.witness[name]) for name in "xy")
    assert [f"[{x}]" in line for line in verdict.details] == [True, False, True, False]
    assert [f"[{y}]" in line for line in verdict.details] == [False, True, False, True]
    assert ["is not in" in line for line in verdict.details] == [False, False, False, True]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_named_engine_checks_a_regular_language_up_to_the_bound(engine):
    plain, printed = (check(regex("a+"), trivial(), engine, 5, empty) for empty in (False, True))
    assert (plain.status, plain.vacuous, printed.status) == ("bounded", False, "refuted")
    assert plain.convention != printed.convention


@pytest.mark.parametrize("engine", ENGINES)
def test_the_word_outside_the_language_must_be_within_the_bound_too(engine):
    assert check(words("a", "aaa"), trivial(), engine, 4).status is Status.BOUNDED
    assert check(words("a", "aaa"), trivial(), engine, 5).status is Status.REFUTED


@pytest.mark.parametrize("engine", ENGINES)
def test_few_words_are_vacuous_and_none_are_unknown(engine):
    language = grammar("S -> a S b | a a a b b b")
    assert check(language, trivial(), engine, 7).vacuous
    unknown = check(language, trivial(), engine, 5)
    assert unknown.status is Status.UNKNOWN
    assert "length 6" in unknown.reason


def test_wide_windows_need_no_listing_to_tell_whether_they_are_vacuous():
    equal_counts = grammar("S -> a S b | b S a | S S | λ")
    assert not check(equal_counts, window(25, 25), "slices", 60).vacuous
    assert check(equal_counts, window(30, 30), "slices", 61).vacuous


def test_a_late_counterexample_is_found_at_its_own_length():
    language = grammar("S -> a S b | c") - regex("a{40}cb{40}")
    assert check(language, trivial(), "slices", 80).status is Status.BOUNDED
    assert longest_word(check(language, trivial(), "slices", 150).witness) == 81


def test_auto_decides_a_regular_language_whatever_the_bound():
    assert check(regex("a{30} | a{31}"), window(2, 2), "auto", 5).status is Status.REFUTED
    assert check(grammar("S -> a S | a"), trivial(), "auto", 5).status is Status.PROVED


def test_a_search_that_runs_out_of_time_gives_the_length_it_completed():
    completed = []

    def stop_after_five(bound):
        completed.append(bound)
        if bound >= 5:
            object.__setattr__(settings.current(), "deadline", 0.0)

    with settings.using(engine="slices", bound=30, on_bound=stop_after_five):
        verdict = substitutable(grammar("S -> a S a | b S b | c"), trivial())
    assert (verdict.status, verdict.bound) == (Status.UNKNOWN, completed[-1])
    assert 5 <= completed[-1] < 30


def test_a_false_counterexample_is_never_shown():
    a, aa, none = ("a",), ("a", "a"), ()
    language = words("a", "aa")
    good = Counterexample(a, aa, (none, none), (a, none))
    assert refutation(language, trivial(), good, False).status is Status.REFUTED
    for relation, damaged in [
        (length(2), good),
        (trivial(), good._replace(x=aa, y=a)),
        (trivial(), good._replace(shared=(a, none))),
        (trivial(), good._replace(separating=(none, none))),
        (trivial(), Counterexample(none, a, (a, none), (aa, none))),
    ]:
        with pytest.raises(InternalError):
            refutation(language, relation, damaged, False)


def test_auto_proves_before_it_searches_to_a_large_bound():
    assert check(grammar("S -> a S b | c"), trivial(), "auto", 10_000).status is Status.PROVED
    late = grammar(f"S -> a S b | b S a | S S | λ | L; L -> {'c ' * 300}")
    unproved = check(late, window(9, 9), "auto", 201)
    assert (unproved.status, unproved.bound) == (Status.BOUNDED, 201)


def test_auto_searches_when_the_exact_decision_is_past_its_limit(monkeypatch):
    def refuse(*_):
        raise LimitError("The exact decision is too large.")

    monkeypatch.setattr("relsub_verify.substitutability.regular.decide.decide_regular", refuse)
    assert check(words("a", "aa"), trivial(), "auto", 5).status is Status.REFUTED
    bounded = check(regex("a+"), trivial(), "auto", 5)
    assert bounded.status is Status.BOUNDED
    assert "too large" in bounded.reason


@pytest.mark.parametrize("engine", ENGINES)
def test_a_table_that_lacks_a_letter_is_refused(engine):
    with pytest.raises(InputError):
        check(regex("a+ | b{9}"), table([[0]], [("a", 0)]), engine, 3)


def test_real_grammars_are_refuted_without_their_whole_monoid(shared):
    for path in sorted((shared / "data" / "epfl").glob("*.gram")):
        assert check(file(str(path)), window(1, 1), "auto", 12).status is Status.REFUTED


def test_vacuity_under_wide_windows_lists_few_words():
    equal = grammar("S -> a S b | b S a | S S | λ")
    with settings.using(bound=40, engine="slices"):
        for relation in window(20, 0), window(0, 20):
            assert substitutable(equal, relation).reason.endswith("symbols each.")
        doubtful = substitutable(equal, window(39, 0))
    assert doubtful.status is Status.BOUNDED and "too many words" in doubtful.reason

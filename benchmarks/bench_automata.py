"""Regexes, automata and reading files"""

from benchmarks.harness import SHARED_DATA, Row, measure

COMMANDTALK = SHARED_DATA / "commandtalk" / "commandtalk.cfg"


def our_dfa(text):
    from relsub_verify.languages.notation.regex import regex

    def live_states():
        automaton = regex(text)
        return len(automaton.moves) - (automaton.dead_state is not None)

    return live_states


def their_dfa(text):
    from automata.fa.dfa import DFA
    from automata.fa.nfa import NFA

    return lambda: len(DFA.from_nfa(NFA.from_regex(text), minify=True).states)


def our_operation(name, text, other):
    import relsub_verify as rv

    operation = getattr(rv, name)
    operands = [rv.regex(part) for part in (text, other) if part]
    operands = operands[::-1] if name == "left_quotient" else operands
    return lambda: len(operation(*operands).accepting)


def their_operation(name, text, other):
    from automata.fa.dfa import DFA
    from automata.fa.nfa import NFA

    first, *rest = (NFA.from_dfa(DFA.from_nfa(NFA.from_regex(t))) for t in (text, other) if t)
    return lambda: len(DFA.from_nfa(getattr(first, name)(*rest)).final_states)


def small_grammars(count):
    from relsub_verify.languages.notation.grammar_text import grammar

    return lambda: sum(len(grammar(f"S -> a S S | b | x{n}").rules) for n in range(count))


def chain(length):
    from relsub_verify.inclusion.regular import states
    from relsub_verify.languages.notation.grammar_text import grammar

    text = "".join(f"N{n} -> a N{n + 1}\n" for n in range(length)) + f"N{length} -> b"
    return lambda: states(grammar(text))


def mlregtest():
    from relsub_verify.formats.files import file

    paths = sorted((SHARED_DATA / "mlregtest").glob("*.att"))
    return lambda: sum(len(file(str(path)).moves) for path in paths)


def our_commandtalk():
    from relsub_verify.formats.files import file

    return lambda: len(file(str(COMMANDTALK)).rules)


def their_commandtalk():
    from nltk import CFG

    return lambda: len(CFG.fromstring(COMMANDTALK.read_text("latin-1")).productions())


def beside(job, ours, peer, theirs, times):
    """A row whose goal is the peer's answer, `times` as fast."""
    agree = not theirs.finished or ours.result == theirs.result
    met = ours.finished and agree and times * ours.seconds <= theirs.seconds
    return Row(job, f"{times}x {peer}", ours, met, peer, theirs)


def within(job, timing, seconds):
    return Row(job, f"{seconds} s", timing, timing.finished and timing.seconds <= seconds)


def rows():
    for text, repeats in [
        ("(a|b)*abb", 5),
        ("(a|b)*a(a|b){12}", 3),
        ("(a|b)*a(a|b){16}", 1),
        ("(ab|ba|c){300}", 1),
    ]:
        ours, theirs = (measure(way, text, repeats=repeats) for way in (our_dfa, their_dfa))
        yield beside(f"`{text}` to a minimal DFA", ours, "automata-lib", theirs, 2)
    for call in [
        ("reverse", "(a|b){10}a(a|b)*", None),
        ("left_quotient", "(a|b)*a(a|b){7}", "(ab)*"),
        ("right_quotient", "(a|b)*a(a|b){7}", "(ab)*"),
    ]:
        ours, theirs = (measure(way, *call, repeats=3) for way in (our_operation, their_operation))
        yield beside(f"{call[0]} of `{call[1]}`", ours, "automata-lib", theirs, 2)
    yield within("Read 1,000 small grammars", measure(small_grammars, 1000), 1)
    for length, seconds in (10_000, 1), (100_000, 10):
        job = f"A chain of {length:,} rules to a minimal DFA"
        yield within(job, measure(chain, length), seconds)
    if SHARED_DATA.is_dir():
        yield within("Read and minimise the 43 MLRegTest automata", measure(mlregtest), 0.5)
        ours, theirs = measure(our_commandtalk), measure(their_commandtalk)
        yield beside("Read CommandTalk, 28,851 rules", ours, "NLTK", theirs, 1)

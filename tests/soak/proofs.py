"""Proofs of substitutability on random grammars, against the bounded search at a high bound.

The prover's tests on short words are left out, so false claims reach the checker.
"""

from contextlib import suppress
from random import Random

from relsub_verify.algebra.relations import count, length, modulo, trivial, window
from relsub_verify.effort import TooHard
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.language import accepts
from relsub_verify.languages.operations import difference, union
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.normal_forms import kinds
from relsub_verify.replay.certificates.rewriting.proof import model_of
from relsub_verify.replay.certificates.rewriting.splitting import require_derivations
from relsub_verify.replay.kernel.outcome import NotReplayed, Rejected
from relsub_verify.replay.recompute.relations import decode_input
from relsub_verify.substitutability.bounded.slices import search
from relsub_verify.substitutability.rewriting.completion import completed
from relsub_verify.substitutability.rewriting.cuts import choices_of_cuts
from relsub_verify.substitutability.rewriting.larger import LetterCounts, congruences
from relsub_verify.substitutability.rewriting.prover import Allowance, checkers_grammar
from tests.plain import all_words

BOUND = 40
MOST_NODES = 5_000  # where slices grow exponentially, the bound is lower
RELATIONS = [trivial(), window(1, 1), window(1, 1), window(1, 0), window(2, 1), length(2)]
RELATIONS += [count("a", 1), window(1, 1) & count("b", 0), window(0, 1) & modulo("a", 2)]


def draw_grammar(random):
    names, letters = random.choice([1, 1, 2, 2, 3]), random.choice(["ab", "abc"])
    builder = GrammarBuilder("S")
    symbols = [*letters, *(builder.nonterminal(name) for name in "SAB"[:names])]
    for head in range(names):
        builder.add(head, random.choices(letters, k=random.randint(0, 2)))
        for _ in range(random.randint(1, 2)):
            builder.add(head, random.choices(symbols, k=random.randint(1, 4)))
    return trimmed(builder.build(letters))


def _proposals(plain, relation, empty, units):
    with suppress(TooHard):
        factors = Factors(plain, meter := Allowance(units))
        kind = kinds(decode_input(relation.to_json(), meter), empty)
        rules = completed(factors, kind, strict=False)[0].rules.items()
        listed = [[list(left), list(right)] for left, right in rules]
        yield {"rules": listed, "relation": relation.to_json(), "empty": empty}
    counts = LetterCounts(Factors(plain, Allowance(units)))
    for weights in counts.weights()[:1]:
        for congruence in list(congruences(counts, relation))[:3]:
            yield {"weights": weights, "relation": congruence.to_json()}


def accepted_model(grammar, relation, empty, units=200_000):
    """What the checker makes of the first proposed certificate that it accepts, if any."""
    plain, meter = checkers_grammar(grammar), Allowance(4 * units)
    with suppress(TooHard):
        for certificate in _proposals(plain, relation, empty, units):
            with suppress(Rejected, NotReplayed):
                rebuilt = decode_input(relation.to_json(), meter)
                model = model_of(certificate, plain, rebuilt, empty, meter)
                for cuts in choices_of_cuts(model):
                    with suppress(Rejected):
                        require_derivations(cuts, model)
                        return model_of(certificate, plain, rebuilt, empty, Allowance(10**9))
    return None


def fault(grammar, relation, empty, model, bound):
    """A short word about which the model is wrong, or a counterexample."""
    machine = model.machine
    goals = {(machine.after((), word), kind) for kind, word in model.examples[0].items()}
    for word in all_words(grammar.alphabet, 4):
        if accepts(grammar, word) != ((machine.after((), word), machine.kind(word)) in goals):
            return word
    slices, depth = Diagram(grammar.alphabet).slices(grammar), 0
    while depth < bound and len(slices.diagram.edges) < MOST_NODES:
        slices.upto(depth := depth + 1)
    return search(slices, relation, empty, depth)


def altered(grammar, random):
    """The language with one long word added or removed."""
    slices = Diagram(grammar.alphabet).slices(grammar)
    size = random.randint(8, 12)
    words = [w for n in range(size, size + 2) for w in slices.diagram.words(slices.at(n))]
    extra = tuple(random.choices(grammar.alphabet, k=size))
    if words and (accepts(grammar, extra) or random.random() < 0.5):
        return difference(grammar, Sample((random.choice(words),))).to_grammar()
    return union(grammar, Sample((extra,))).to_grammar()


def disagreements(number, seed, tally, bound=BOUND, units=200_000):
    random = Random(seed)
    for _ in range(number):
        grammar, relation = draw_grammar(random), random.choice(RELATIONS)
        empty = random.random() < 0.2
        for change in ("certificate", "certificate, altered"):
            model = accepted_model(grammar, relation, empty, units)
            tally[change, "open" if model is None else "proved"] += 1
            if (
                model is not None
                and (found := fault(grammar, relation, empty, model, bound)) is not None
            ):
                yield f"{grammar.to_json()} under {relation}, empty={empty}: {found}"
            if model is None or random.random() < 0.7:
                break
            grammar = altered(grammar, random)

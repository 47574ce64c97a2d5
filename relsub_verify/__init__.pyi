# Written by `make stub` from the vocabulary. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import InputError, LimitError
from relsub_verify.formats.files import write
from relsub_verify.languages.grammars.dependencies import NamedGraph
from relsub_verify.languages.language import Language
from relsub_verify.languages.public import PublicAutomaton, PublicGrammar, PublicLanguage, PublicSample
from relsub_verify.languages.sample import Sample
from relsub_verify.theory.expressions.calling import using
from relsub_verify.theory.instances.families import Family
from relsub_verify.theory.python_quantifiers import for_all, for_some
from relsub_verify.theory.running.runner import ask, check
from relsub_verify.training.likelihood.floating import Parse
from relsub_verify.training.problem import Problem
from relsub_verify.training.reductions.formula import Formula
from relsub_verify.training.treebanks.scoring import Score
from relsub_verify.training.treebanks.treebank import Treebank
from relsub_verify.verdict import Finding, Status, Undecided, Verdict
from relsub_verify.version import VERSION
from typing import Any, Literal, TypedDict, Unpack, overload

class _Options(TypedDict, total=False):
    bound: int
    engine: str
    timeout: float

class _FileContent(PublicGrammar, PublicAutomaton, PublicSample, Formula):
    """Whichever of these the file holds."""

infinity: float
range = builtins.range
all = for_all
any = for_some
__version__ = VERSION
__all__ = ['grammar', 'regex', 'words', 'concat', 'star', 'reverse', 'image', 'left_quotient', 'right_quotient', 'balanced', 'member', 'finite', 'self_embedding', 'rule_count', 'parses', 'states', 'equal', 'subset', 'regular', 'count_words', 'words_upto', 'unambiguous', 'has_first_word', 'least_word', 'file', 'trivial', 'window', 'count', 'modulo', 'length', 'table', 'word_classes', 'syntactic', 'maps', 'merged', 'obeys', 'in_class', 'size', 'related', 'refines', 'aperiodic', 'congruent', 'substitutable', 'kl_substitutable', 'some_window', 'least_windows', 'least_typing', 'no_typing_below', 'no_typing', 'contains_all', 'contains_none', 'inequality', 'learn', 'typed', 'well_typed', 'characteristic', 'sample_size', 'total_length', 'thickness', 'chomsky_form', 'identifies', 'learn_online', 'formula', 'satisfiable', 'least_false', 'problem', 'reduction', 'optimum', 'reaches', 'normalised', 'likelihood', 'viterbi_em', 'em', 'conditional_viterbi_em', 'grammar_of', 'corpus_of', 'sentences', 'satisfies', 'assignments_read', 'smallest_tree', 'has_empty_rule', 'same_rules', 'hidden_markov', 'fixed_point', 'local_maximum', 'tied', 'upto', 'files', 'automata', 'grammars', 'formulas', 'random_formulas', 'random_grammars', 'random_samples', 'random_relations', 'iff', 'implies', 'viterbi_parses', 'log_likelihoods', 'dependency_graph', 'score', 'dense_grammar', 'treebank', 'treebank_grammar', 'to_nltk', 'infinity', 'check', 'ask', 'write', 'using', 'Verdict', 'Finding', 'Status', 'Undecided', 'InputError', 'LimitError']
def grammar(text: str, start: str | None = None, **options: Unpack[_Options]) -> PublicGrammar:
    '''A context-free grammar, such as "S -> a S b | c" or "S → aSb | ε". '''
def regex(text: str, **options: Unpack[_Options]) -> PublicAutomaton:
    '''A regular language, such as "(a|b)* a b{2,3}". `+` means one or more. '''
def words(*entries: str | Sequence[str], **options: Unpack[_Options]) -> PublicSample:
    '''A finite language. Used as a corpus, it keeps its order and repeats. '''
def concat(left: Language | str | Sequence[str], right: Language | str | Sequence[str] | None = None, *more: Language | str | Sequence[str], **options: Unpack[_Options]) -> PublicLanguage:
    '''A word of each in a row, for any number of languages and words. '''
def star(language: Language, **options: Unpack[_Options]) -> PublicLanguage:
    '''Any number of words of the language in a row, the empty word included. '''
def reverse(language: Language, **options: Unpack[_Options]) -> PublicLanguage:
    '''The words of the language, each read backwards. '''
def image(language: Language, pairs: Sequence[tuple[str, str | Sequence[str]]] | Mapping[str, str | Sequence[str]], **options: Unpack[_Options]) -> PublicLanguage:
    '''The words of the language, with each letter replaced by the word that `pairs` gives it. '''
def left_quotient(prefixes: Language, language: Language, **options: Unpack[_Options]) -> PublicLanguage:
    '''The words v for which uv is in the language for some u among the regular `prefixes`. '''
def right_quotient(language: Language, suffixes: Language, **options: Unpack[_Options]) -> PublicLanguage:
    '''The words u for which uv is in the language for some v among the regular `suffixes`. '''
def balanced(pairs: Sequence[tuple[str, int]] | Mapping[str, int], **options: Unpack[_Options]) -> PublicGrammar:
    '''The words whose letters' weights sum to 0; `pairs` gives each letter a whole weight. '''
def member(word: str | Sequence[str], language: Language, **options: Unpack[_Options]) -> Verdict:
    '''Whether the word is in the language; the same as `word in language`. '''
def finite(language: Language, **options: Unpack[_Options]) -> Verdict:
    '''Whether the language has finitely many words. '''
def self_embedding(grammar: Language, **options: Unpack[_Options]) -> Verdict:
    '''Whether a useful nonterminal A derives uAv with non-empty words u and v. '''
def rule_count(grammar: Language, **options: Unpack[_Options]) -> int:
    '''The number of rules, counting each alternative as one. '''
@overload
def parses(grammar: Language, word: str | Sequence[str], *, explain: Literal[False] = False, **options: Unpack[_Options]) -> int | float:
    '''The number of parse trees of a word, or `infinity` if a cycle of rules can repeat. '''
@overload
def parses(grammar: Language, word: str | Sequence[str], *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[int | float]:
    '''The number of parse trees of a word, or `infinity` if a cycle of rules can repeat. '''
def states(language: Language, **options: Unpack[_Options]) -> int:
    '''The number of states of the complete minimal automaton, a dead state included. '''
def equal(left: Language, right: Language, **options: Unpack[_Options]) -> Verdict:
    '''Whether two languages have the same words. '''
def subset(left: Language, right: Language, **options: Unpack[_Options]) -> Verdict:
    '''Whether every word of the first language is in the second. '''
def regular(language: Language, **options: Unpack[_Options]) -> Verdict:
    '''Whether some finite automaton has the same words. '''
def count_words(language: Language, n: int, **options: Unpack[_Options]) -> int:
    '''The number of words with exactly n symbols. '''
def words_upto(language: Language, n: int, **options: Unpack[_Options]) -> PublicSample:
    '''The words with at most n symbols, shortest first. '''
def unambiguous(grammar: Language, **options: Unpack[_Options]) -> Verdict:
    '''No word has two parse trees. A witness within the bound is a shortest one. '''
def has_first_word(language: Language, **options: Unpack[_Options]) -> Verdict:
    '''Whether a regular language has a least word in lexicographic order (a*b has none). '''
def least_word(language: Language, **options: Unpack[_Options]) -> list[str]:
    '''The first word in shortlex order, as a list of symbols. '''
def file(path: str | PathLike[str], format: str | None = None, start: str | None = None, **options: Unpack[_Options]) -> _FileContent:
    '''A grammar, automaton, corpus or formula, known by its extension and content or `format`. '''
def trivial(**options: Unpack[_Options]) -> Relation:
    '''All words are related: Clark and Eyraud's substitutability. '''
def window(k: int, l: int, **options: Unpack[_Options]) -> Relation:
    '''Equal words, and words of at least k + l symbols that agree on the first k and last l. '''
def count(a: str | Sequence[str], d: int, **options: Unpack[_Options]) -> Relation:
    '''Words that add equally many of the symbol or factor `a`, all numbers above d being alike. '''
def modulo(a: str | Sequence[str], m: int, **options: Unpack[_Options]) -> Relation:
    '''Words that add equally many of the symbol or factor `a`, modulo m. '''
def length(m: int, **options: Unpack[_Options]) -> Relation:
    '''Words of equal length modulo m. '''
def table(rows: Sequence[Sequence[int]], images: Sequence[tuple[str, int]] | Mapping[str, int], **options: Unpack[_Options]) -> Relation:
    '''The monoid with this table, 0 being its identity; `images` pairs letters with elements. '''
def word_classes(path: str, k: int = 1, l: int = 1, **options: Unpack[_Options]) -> Relation:
    '''Words whose classes, read from lines of word and class, are related by window(k, l). '''
def syntactic(language: Language, **options: Unpack[_Options]) -> Relation:
    '''Words with the same contexts in a regular language. Letters that it lacks go to zero. '''
def maps(pairs: Sequence[tuple[str, Sequence[int]]] | Mapping[str, Sequence[int]], **options: Unpack[_Options]) -> Relation:
    '''Words that compose to one map on 0 to n − 1, left to right; `pairs` gives each letter's. '''
def merged(r: Relation | Finding[Relation], pairs: Sequence[tuple[str | Sequence[str], str | Sequence[str]]] | Mapping[Any, str | Sequence[str]], **options: Unpack[_Options]) -> Relation:
    '''The finest coarsening of r that relates each of the `pairs` of words. '''
def obeys(r: Relation | Finding[Relation], equation: str, alphabet: str | Sequence[str] | None = None, empty: bool = True, **options: Unpack[_Options]) -> Verdict:
    '''The monoid satisfies an equation such as "x^ω y x^ω = x^ω", for all or non-empty words. '''
def in_class(language: Language, name: Literal['SL', 'TSL', 'SP', 'LT', 'TLT', 'LTT', 'TLTT', 'PT', 'SF'], **options: Unpack[_Options]) -> Verdict:
    '''A regular language is in the subregular class of that name, over its own alphabet. '''
def size(r: Relation | Finding[Relation], alphabet: str | Sequence[str] | None = None, **options: Unpack[_Options]) -> int:
    '''The number of classes of words over `alphabet`, that of the empty word included. '''
def related(r: Relation | Finding[Relation], x: str | Sequence[str], y: str | Sequence[str], **options: Unpack[_Options]) -> Verdict:
    '''The words x and y are in the same class. '''
def refines(r: Relation | Finding[Relation], s: Relation | Finding[Relation], alphabet: str | Sequence[str], **options: Unpack[_Options]) -> Verdict:
    '''Any two words over `alphabet` that r relates, s relates too. '''
def aperiodic(r: Relation | Finding[Relation], alphabet: str | Sequence[str] | None = None, **options: Unpack[_Options]) -> Verdict:
    '''The powers of every word end up in one class: the monoid holds no group but trivial ones. '''
def congruent(language: Language, x: str | Sequence[str], y: str | Sequence[str], **options: Unpack[_Options]) -> Verdict:
    '''The words x and y have the same contexts in the language. '''
def substitutable(language: Language, relation: Relation | Finding[Relation], empty: bool = False, **options: Unpack[_Options]) -> Verdict:
    '''Related factors that share one context share all. `empty` admits the empty factor. '''
def kl_substitutable(language: Language, k: int, l: int, empty: bool = False, **options: Unpack[_Options]) -> Verdict:
    '''For u of k symbols and v of l: whenever uxv and uyv share a context, they share all. Those two factors are non-empty, unless `empty` is set. '''
def some_window(language: Language, **options: Unpack[_Options]) -> Verdict:
    '''Some window(k, l) makes the language substitutable. '''
@overload
def least_windows(language: Language, *, explain: Literal[False] = False, **options: Unpack[_Options]) -> list[tuple[int, int]] | Finding[list[tuple[int, int]]]:
    '''The minimal pairs (k, l) for which window(k, l) makes the language substitutable, sorted. '''
@overload
def least_windows(language: Language, *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[list[tuple[int, int]]]:
    '''The minimal pairs (k, l) for which window(k, l) makes the language substitutable, sorted. '''
@overload
def least_typing(language: Language, *, explain: Literal[False] = False, **options: Unpack[_Options]) -> Relation | Finding[Relation]:
    '''A relation on a smallest monoid that makes the language substitutable. '''
@overload
def least_typing(language: Language, *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[Relation]:
    '''A relation on a smallest monoid that makes the language substitutable. '''
def no_typing_below(language: Language, n: int, **options: Unpack[_Options]) -> Verdict:
    '''No monoid of fewer than n elements makes the language substitutable. '''
def no_typing(language: Language, factor: str | None = None, shared: tuple[str, str] | None = None, separating: tuple[str, str] | None = None, **options: Unpack[_Options]) -> Verdict:
    '''No relation at all makes the language substitutable. The patterns give the argument. '''
def contains_all(language: Language, pattern: str, where: str = '', **options: Unpack[_Options]) -> Verdict:
    '''Every word of the pattern is in the language, at all natural values that satisfy `where`. '''
def contains_none(language: Language, pattern: str, where: str = '', **options: Unpack[_Options]) -> Verdict:
    '''No word of the pattern is in the language, at any natural values that satisfy `where`. '''
def inequality(text: str, where: str = '', **options: Unpack[_Options]) -> Verdict:
    '''The comparison holds at all natural values of its variables that satisfy `where`. '''
def learn(sample: Sample | Sequence[str | Sequence[str]], r: Relation | Finding[Relation], factor: str | Sequence[str] | None = None, **options: Unpack[_Options]) -> PublicGrammar:
    '''The learner's hypothesis: related factors that share a context may replace each other. With a `factor` of the sample, it is the language of that factor's nonterminal instead. '''
def typed(grammar: Language, r: Relation | Finding[Relation], start_rules: bool = True, **options: Unpack[_Options]) -> PublicGrammar:
    '''An equivalent grammar in which the words of each nonterminal but the start are all related. With `start_rules=False` the new start has no rule, as in the printed proof of Lemma 2. '''
def well_typed(grammar: Language, r: Relation | Finding[Relation], **options: Unpack[_Options]) -> Verdict:
    '''Whether the words of a nonterminal are all related, for each that occurs in a useful body. By induction on derivations it is enough that each rule's least word has its head's type. '''
def characteristic(grammar: Language, r: Relation | Finding[Relation], per: str = 'rule', **options: Unpack[_Options]) -> PublicSample:
    '''For each rule of `typed(grammar, r)`, its least word in its head's least context. With `per="nonterminal"` only the least word of each nonterminal is taken. '''
def sample_size(sample: Sample | Sequence[str | Sequence[str]], **options: Unpack[_Options]) -> int:
    '''The number of distinct words in a sample. '''
def total_length(sample: Sample | Sequence[str | Sequence[str]], **options: Unpack[_Options]) -> int:
    '''The number of symbols in all the distinct words of a sample. '''
def thickness(grammar: Language, **options: Unpack[_Options]) -> int:
    '''The greatest length of a useful nonterminal's shortest word. '''
def chomsky_form(grammar: Language, **options: Unpack[_Options]) -> PublicGrammar:
    '''An equivalent trim grammar with rules A → B C and A → a, and S → λ for an unused start S. '''
def identifies(grammar: Language, r: Relation | Finding[Relation], **options: Unpack[_Options]) -> Verdict:
    '''Whether the online learner ends on the grammar's language, in several seeded orders. Each order has the characteristic sample and further words. It is never a proof, since it tries some presentations only. '''
@overload
def learn_online(sample: Sample | Sequence[str | Sequence[str]], r: Relation | Finding[Relation], *, explain: Literal[False] = False, **options: Unpack[_Options]) -> PublicGrammar:
    '''The last hypothesis of the learner that reads the words in order and rebuilds on a miss. '''
@overload
def learn_online(sample: Sample | Sequence[str | Sequence[str]], r: Relation | Finding[Relation], *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[PublicGrammar]:
    '''The last hypothesis of the learner that reads the words in order and rebuilds on a miss. '''
def formula(clauses: Sequence[Sequence[int]], **options: Unpack[_Options]) -> Formula:
    '''A conjunction of clauses; the literal -2 is the negation of variable 2. '''
def satisfiable(phi: Formula, **options: Unpack[_Options]) -> Verdict:
    '''Some assignment makes every clause true. '''
@overload
def least_false(phi: Formula, *, explain: Literal[False] = False, **options: Unpack[_Options]) -> int:
    '''The least number of clauses that an assignment leaves false. '''
@overload
def least_false(phi: Formula, *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[int]:
    '''The least number of clauses that an assignment leaves false. '''
def problem(grammar: Language, corpus: Sample | Sequence[str | Sequence[str]], **options: Unpack[_Options]) -> Problem:
    '''The task of choosing weights for `grammar` that make `corpus` most likely. '''
def reduction(phi: Formula, kind: str = 'viterbi', copies: int = 1, **options: Unpack[_Options]) -> Problem:
    '''A training problem that reaches 1 exactly when `phi` is satisfiable. The kinds are "viterbi", "conditional", "hmm" and "universal". With several `copies` of the sentence, the optimum is raised to that power. '''
@overload
def optimum(problem: Problem, *, explain: Literal[False] = False, **options: Unpack[_Options]) -> Fraction:
    '''The greatest Viterbi likelihood that any weights give the corpus, as an exact fraction. '''
@overload
def optimum(problem: Problem, *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[Fraction]:
    '''The greatest Viterbi likelihood that any weights give the corpus, as an exact fraction. '''
def reaches(problem: Problem, alpha: Fraction | float, objective: str = 'viterbi', **options: Unpack[_Options]) -> Verdict:
    '''Some weights give the corpus a likelihood of at least `alpha`. The objectives are those of `likelihood`: "viterbi", "marginal" and "conditional". '''
def normalised(grammar: Language, **options: Unpack[_Options]) -> PublicGrammar:
    '''The grammar with each nonterminal's weights scaled to sum to 1; uniform if it has none. '''
@overload
def likelihood(grammar: Language, corpus: Sample | Sequence[str | Sequence[str]], objective: str = 'viterbi', *, explain: Literal[False] = False, **options: Unpack[_Options]) -> Fraction:
    '''The exact likelihood of `corpus` under the grammar's weights, or uniform ones. It is the product over the sentences of: for "viterbi", the probability of the best tree; for "marginal", that of all trees; for "conditional", the first divided by the second. '''
@overload
def likelihood(grammar: Language, corpus: Sample | Sequence[str | Sequence[str]], objective: str = 'viterbi', *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[Fraction]:
    '''The exact likelihood of `corpus` under the grammar's weights, or uniform ones. It is the product over the sentences of: for "viterbi", the probability of the best tree; for "marginal", that of all trees; for "conditional", the first divided by the second. '''
@overload
def viterbi_em(problem: Problem, start: str | None = None, iterations: int = 100, seed: int | None = None, restarts: int = 0, smoothing: Fraction | float = Fraction(0, 1), *, explain: Literal[False] = False, **options: Unpack[_Options]) -> PublicGrammar:
    '''The grammar that Viterbi EM reaches; its weights are exact relative frequencies. `start` is "weights" (the grammar's, else uniform), "uniform", "parse" (a uniformly drawn parse of each sentence) or "random". Each of the `restarts` is one more run, from drawn parses if that is the start and else from random weights. The best run is returned. By default the start is "weights", with any symmetry broken by the seed. `smoothing` is added to each rule's count at each step. '''
@overload
def viterbi_em(problem: Problem, start: str | None = None, iterations: int = 100, seed: int | None = None, restarts: int = 0, smoothing: Fraction | float = Fraction(0, 1), *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[PublicGrammar]:
    '''The grammar that Viterbi EM reaches; its weights are exact relative frequencies. `start` is "weights" (the grammar's, else uniform), "uniform", "parse" (a uniformly drawn parse of each sentence) or "random". Each of the `restarts` is one more run, from drawn parses if that is the start and else from random weights. The best run is returned. By default the start is "weights", with any symmetry broken by the seed. `smoothing` is added to each rule's count at each step. '''
@overload
def em(problem: Problem, start: str | None = None, iterations: int = 100, seed: int | None = None, restarts: int = 0, smoothing: Fraction | float = Fraction(0, 1), *, explain: Literal[False] = False, **options: Unpack[_Options]) -> PublicGrammar:
    '''The grammar that inside-outside EM reaches; its weights are fractions that sum to 1. The other arguments are those of `viterbi_em`. '''
@overload
def em(problem: Problem, start: str | None = None, iterations: int = 100, seed: int | None = None, restarts: int = 0, smoothing: Fraction | float = Fraction(0, 1), *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[PublicGrammar]:
    '''The grammar that inside-outside EM reaches; its weights are fractions that sum to 1. The other arguments are those of `viterbi_em`. '''
@overload
def conditional_viterbi_em(problem: Problem, start: str | None = None, iterations: int = 100, seed: int | None = None, restarts: int = 0, *, explain: Literal[False] = False, **options: Unpack[_Options]) -> PublicGrammar:
    '''The grammar reached by raising the probability of each best parse given its sentence. The other arguments are those of `viterbi_em`, but for `smoothing`. '''
@overload
def conditional_viterbi_em(problem: Problem, start: str | None = None, iterations: int = 100, seed: int | None = None, restarts: int = 0, *, explain: Literal[True], **options: Unpack[_Options]) -> Finding[PublicGrammar]:
    '''The grammar reached by raising the probability of each best parse given its sentence. The other arguments are those of `viterbi_em`, but for `smoothing`. '''
def grammar_of(problem: Problem, **options: Unpack[_Options]) -> PublicGrammar:
    '''The grammar of a training problem. '''
def corpus_of(problem: Problem, **options: Unpack[_Options]) -> PublicSample:
    '''The corpus of a training problem. '''
def sentences(corpus: Sample | Sequence[str | Sequence[str]], **options: Unpack[_Options]) -> list[list[str]]:
    '''The entries of a corpus in order, with repeats, each as a list of symbols. '''
def satisfies(assignment: Sequence[int], phi: Formula, **options: Unpack[_Options]) -> Verdict:
    '''These literals do not contradict each other, and each clause holds one of them. '''
def assignments_read(problem: Problem, value_one: bool = True, **options: Unpack[_Options]) -> list[list[int]]:
    '''For each parse of a reduction's sentence, the literals that its assignment rules make true. By default only parses of value 1 count: those in which no nonterminal uses two rules. '''
def smallest_tree(grammar: Language, word: str | Sequence[str], **options: Unpack[_Options]) -> int | float:
    '''The fewest rule uses in a parse of the word, or infinity if it has none. '''
def has_empty_rule(grammar: Language, **options: Unpack[_Options]) -> Verdict:
    '''Some rule rewrites a nonterminal to the empty word. '''
def same_rules(first: Language, second: Language, **options: Unpack[_Options]) -> Verdict:
    '''Two grammars have the same start and rules, by name; order and weights aside. '''
def hidden_markov(grammar: Language, **options: Unpack[_Options]) -> Verdict:
    '''Each nonterminal is a state: it emits one terminal of its own, then moves on or stops. '''
def fixed_point(problem: Problem, **options: Unpack[_Options]) -> Verdict:
    '''Under some way of breaking ties, a step of Viterbi EM keeps the grammar's weights. '''
def local_maximum(problem: Problem, **options: Unpack[_Options]) -> Verdict:
    '''No weights near the grammar's give the corpus a greater Viterbi likelihood. '''
def tied(problem: Problem, **options: Unpack[_Options]) -> Verdict:
    '''Under the grammar's weights, some sentence has more than one best parse. '''
def upto(last: int, **options: Unpack[_Options]) -> Family[int]:
    '''0 to `last`, standing for all natural numbers. '''
def files(glob: str, format: str | None = None, **options: Unpack[_Options]) -> Family[_FileContent]:
    '''The files that match a pattern, in order of name. '''
def automata(states: int, alphabet: str | Sequence[str], **options: Unpack[_Options]) -> Family[PublicAutomaton]:
    '''Every regular language whose complete minimal automaton has at most `states` states. '''
def grammars(nonterminals: int = 1, alphabet: str | Sequence[str] = 'ab', rules: int = 2, width: int = 2, **options: Unpack[_Options]) -> Family[PublicGrammar]:
    '''Every grammar of at most `rules` rules, with bodies of at most `width` symbols. Those with a useless symbol are left out, since a smaller one has the same language. '''
def formulas(variables: int, **options: Unpack[_Options]) -> Family[Formula]:
    '''Every non-empty set of clauses on three different variables out of `variables`. '''
def random_formulas(count: int, variables: int = 4, clauses: int = 10, seed: int | None = None, **options: Unpack[_Options]) -> Family[Formula]:
    '''Formulas whose clauses each have three different variables with random signs. '''
def random_grammars(count: int, alphabet: str | Sequence[str] = 'ab', nonterminals: int = 3, rules: int = 6, seed: int | None = None, **options: Unpack[_Options]) -> Family[PublicGrammar]:
    '''Grammars of at most that size, with no useless symbol and at least one word. '''
def random_samples(count: int, alphabet: str | Sequence[str] = 'ab', size: int = 4, length: int = 5, seed: int | None = None, language: Language | None = None, **options: Unpack[_Options]) -> Family[PublicSample]:
    '''Lists of `size` words of at most `length` symbols: non-empty ones, or words of `language`. '''
def random_relations(count: int, alphabet: str | Sequence[str] = 'ab', seed: int | None = None, **options: Unpack[_Options]) -> Family[Relation]:
    '''Small windows and counters, and products of two of them. '''
def iff(left: Verdict | bool, right: Verdict | bool, **options: Unpack[_Options]) -> Verdict:
    '''Each implies the other. '''
def implies(premise: Verdict | bool, conclusion: Verdict | bool, **options: Unpack[_Options]) -> Verdict:
    '''`not premise or conclusion`; vacuous if the premise is false. '''
def viterbi_parses(grammar: Language, corpus: Sample | Sequence[str | Sequence[str]], **options: Unpack[_Options]) -> list[Parse | None]:
    '''The most probable parse of each sentence, or None where it has probability 0. '''
def log_likelihoods(grammar: Language, corpus: Sample | Sequence[str | Sequence[str]], objective: str = 'viterbi', **options: Unpack[_Options]) -> list[float]:
    '''The natural logarithm of each sentence's likelihood; minus infinity where that is 0. '''
def dependency_graph(grammar: Language, **options: Unpack[_Options]) -> NamedGraph:
    '''An edge from each nonterminal's name to the name of each nonterminal in its rules. '''
def score(grammar: Language, corpus: Sample | Sequence[str | Sequence[str]], gold: Sample | Sequence[str | Sequence[str]] | None = None, **options: Unpack[_Options]) -> Score:
    '''How probable each sentence is, its best tree, and how those agree with a treebank's. '''
def dense_grammar(nonterminals: int, corpus: Sample | Sequence[str | Sequence[str]], **options: Unpack[_Options]) -> PublicGrammar:
    '''Every rule A → B C, and A → a for each symbol of the corpus: where induction starts. '''
def treebank(source: str | PathLike[str] | Sample | Sequence[str | Sequence[str]], tags: bool = False, punctuation: bool = True, empty: bool = False, max_length: int | None = None, **options: Unpack[_Options]) -> Treebank:
    '''A bracketed file or NLTK's trees, as a corpus of words or tags that holds the gold trees. '''
def treebank_grammar(corpus: Sample | Sequence[str | Sequence[str]], **options: Unpack[_Options]) -> PublicGrammar:
    '''The rules of a treebank's trees with their relative frequencies. NP-SBJ-1 counts as NP. '''
def to_nltk(value: object, **options: Unpack[_Options]) -> Any:
    '''A grammar as a CFG or PCFG, a parse as a Tree, and a treebank or parses as a list of them. '''

"""Every name that a theory or a Python program can call, and where it is defined.

Modules are imported on first use. A function's annotations say which arguments it takes.
"""

_NAMES_BY_MODULE = {
    "languages.notation.grammar_text": "grammar",
    "languages.notation.regex": "regex",
    "languages.sample": "words",
    "languages.operations": "concat star",
    "languages.transforms": "reverse image left_quotient right_quotient",
    "languages.balanced": "balanced",
    "languages.questions.basic": "member finite self_embedding rule_count",
    "languages.questions.parse_counts": "parses",
    "inclusion.regular": "states",
    "comparison.decide": "equal subset",
    "comparison.regularity": "regular",
    "languages.counting": "count_words words_upto",
    "languages.questions.unambiguous": "unambiguous",
    "languages.questions.lexicographic": "has_first_word least_word",
    "formats.files": "file",
    "algebra.relations": "trivial window count modulo length table word_classes",
    "algebra.syntactic": "syntactic",
    "algebra.generated": "maps merged",
    "algebra.obeys": "obeys",
    "algebra.subregular.classes": "in_class",
    "algebra.questions": "size related refines aperiodic",
    "substitutability.congruence": "congruent",
    "substitutability.decide": "substitutable",
    "substitutability.kl_substitutable": "kl_substitutable",
    "substitutability.typings.windows": "some_window least_windows",
    "substitutability.typings.least_typing": "least_typing no_typing_below",
    "substitutability.typings.no_typing": "no_typing",
    "arithmetic.word_families.decide": "contains_all contains_none",
    "arithmetic.inequalities.decide": "inequality",
    "learning.learner": "learn",
    "learning.typing": "typed well_typed",
    "learning.characteristic": "characteristic sample_size total_length thickness",
    "learning.normal_form": "chomsky_form",
    "learning.online": "identifies learn_online",
    "training.reductions.formula": "formula",
    "training.reductions.satisfiability": "satisfiable least_false",
    "training.problem": "problem",
    "training.reductions.constructions": "reduction",
    "training.optimum.search": "optimum",
    "training.thresholds.decide": "reaches",
    "training.weights": "normalised",
    "training.likelihood.exact": "likelihood",
    "training.em.methods": "viterbi_em em conditional_viterbi_em",
    "training.questions": "grammar_of corpus_of sentences satisfies assignments_read "
    "smallest_tree has_empty_rule same_rules hidden_markov",
    "training.em.stationary": "fixed_point local_maximum tied",
    "theory.instances.families": "upto files automata grammars formulas",
    "theory.instances.random_families": "random_formulas random_grammars random_samples "
    "random_relations",
    "verdict": "iff implies",
}

MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

# Claims hold no floats, graphs or trees, so these are not for theories.
PYTHON_ONLY = {
    "viterbi_parses": "training.likelihood.floating",
    "log_likelihoods": "training.likelihood.floating",
    "dependency_graph": "languages.grammars.dependencies",
    "score": "training.treebanks.scoring",
    "dense_grammar": "training.problem",
    "treebank": "formats.corpora.treebank",
    "treebank_grammar": "training.treebanks.treebank",
    "to_nltk": "formats.to_nltk",
}
# Python has these already, so the package does not export them.
BUILT_IN = dict.fromkeys(("range", "len", "min", "max", "abs"), "theory.expressions.plain_values")
# What `|`, `&` and `-` stand for.
OPERATORS = {
    "union": "languages.operations",
    "intersection": "languages.operations",
    "difference": "languages.operations",
    "product": "algebra.relation",
}
QUANTIFIERS = ("all", "any")
PATH_TAKERS = ("file", "files", "word_classes")
CONSTANTS = {"infinity": float("inf")}

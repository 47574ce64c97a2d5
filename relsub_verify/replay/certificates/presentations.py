"""`identifies`, refuted by a presentation and the wrong word that it leads to."""

from relsub_verify.replay.kernel.outcome import Recorded, recorded_word, require
from relsub_verify.replay.kernel.values import Language, Relation
from relsub_verify.replay.recompute.learning.learner import last_hypothesis


def check_identifies(recorded: Recorded, grammar: Language, r: Relation) -> None:
    """Some words of the target lead the online learner to a wrong word, which it then keeps."""
    require(recorded.verdict == "refuted", "some presentations cannot prove identification")
    witness, meter = recorded.witness or {}, recorded.meter
    require(set(witness) == {"word", "sample"}, "the witness is not a word and a sample")
    wrong, fed = recorded_word(witness["word"]), list(map(recorded_word, witness["sample"]))
    for word in fed:
        require(grammar.accepts(word, meter), "a word of the sample is not in the target")
    learned = last_hypothesis(fed, r, meter)
    require(learned.accepts(wrong, meter), "the learner does not generate the word")
    require(not grammar.accepts(wrong, meter), "the word is in the target")

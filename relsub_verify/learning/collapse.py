"""Rules that a class closed under concatenation does not need.

A learner that overgeneralises often ends with one huge class H that has the rule H → H H. Call a
class tame if it is H, or if its members are no letters and have only tame proper factors. By
induction on length a tame class derives only words of H, so any member of H with only tame proper
factors adds nothing to H → H H. Without this, a hypothesis for Σ⁺ can have 300,000 rules.
"""

import numpy as np
from numpy.typing import NDArray

from relsub_verify import settings
from relsub_verify.learning.factors import Factors

_MEMBERS_TRIED = 500


def superfluous(factors: Factors) -> NDArray[np.bool_]:
    """For each factor, whether its rules can be left out. Only the largest class is tried."""
    class_of = factors.class_of
    hub = np.bincount(class_of).argmax()
    wholes, left, right = factors.halves(np.flatnonzero(class_of == hub)[:_MEMBERS_TRIED])
    doubles = wholes[(class_of[left] == hub) & (class_of[right] == hub)]
    inner_tame = np.zeros(len(class_of), dtype=bool)
    if not len(doubles):
        return inner_tame

    tame = np.ones(len(class_of), dtype=bool)
    tame[class_of[factors.levels[0]]] = False
    count = -1
    while count != (count := int(tame.sum())):
        settings.checkpoint()
        inner_tame[factors.levels[0]] = True
        for level in factors.levels[1:]:
            tame[hub] = True
            front, back = factors.front[level], factors.back[level]
            inner_tame[level] = inner_tame[front] & inner_tame[back]
            inner_tame[level] &= tame[class_of[front]] & tame[class_of[back]]
            tame[class_of[level][~inner_tame[level]]] = False
        tame[hub] = True
    inner_tame[factors.levels[0]] = inner_tame[doubles[0]] = False  # that one gives H → H H
    inner_tame[class_of != hub] = False
    return inner_tame

"""A drawn claim is its text, and the verdicts that the definition allows it."""

HOLDS = {"proved", "bounded"}
NO_PROOF = {"refuted", "bounded", "unknown"}
ANY = HOLDS | NO_PROOF


def exactly(check, truth):
    return check, {"proved" if truth else "refuted"}


def universal(check, fails, words, exact):
    """The verdicts allowed for a claim about all lengths, given its truth up to the bound.

    A refutation past the bound is allowed to an exact method; the checker replays its witness.
    """
    if fails:
        return check, {"refuted"}
    return check, HOLDS | ({"refuted"} if exact else set()) | (set() if words else {"unknown"})

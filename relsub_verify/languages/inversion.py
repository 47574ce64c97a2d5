"""Finds `~(w in L)` in a caller's code.

Python makes the result of `in` a bool, whatever a language returns, and `~` turns that into -1 or
-2, which are both true. Only the calling code shows that this is about to happen.
"""

import dis
from functools import lru_cache
from types import CodeType, FrameType


def inverts_membership(caller: FrameType) -> bool:
    return caller.f_lasti in _inverted_tests(caller.f_code)


@lru_cache(maxsize=256)
def _inverted_tests(code: CodeType) -> frozenset[int]:
    """The offsets of each `in` that `~` follows, at once or by way of a variable, as in pytest."""
    steps = list(dis.get_instructions(code))
    offsets = set()
    for place, step in enumerate(steps):
        if step.opname == "CONTAINS_OP":
            after = steps[place + 1 : place + 4]
            kinds = [following.opname.split("_")[0] for following in after]
            if kinds[:2] == ["STORE", "LOAD"] and after[0].argval == after[1].argval:
                del after[:2]
            elif after[0].opname == "STORE_FAST_LOAD_FAST" and len(set(after[0].argval)) == 1:
                del after[0]  # Python 3.13 makes the two one step
            if after[0].opname == "UNARY_INVERT":
                offsets.add(step.offset)
    return frozenset(offsets)

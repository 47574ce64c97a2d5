"""A result's evidence as a record keeps it: replayed, or damaged first."""

import json
import random

import pytest

from relsub_verify.languages.language import Language
from relsub_verify.replay.calls import check_for
from relsub_verify.replay.kernel.outcome import MALFORMED, Meter, NotReplayed, Recorded, Rejected
from relsub_verify.replay.kernel.values import decode

REFUSALS = (Rejected, *MALFORMED)


def record(result):
    status = getattr(result, "status", None)
    return json.loads(json.dumps([status, result.witness, result.certificate]))


def replay(check, evidence, *arguments, value=None):
    status, witness, certificate = evidence
    decoded = [decode(a.to_json()) if isinstance(a, Language) else a for a in arguments]
    recorded = Recorded(status, value, None, witness, certificate, Meter(20_000_000))
    return check_for(check.__name__)(recorded, *decoded)


def damaged(evidence, chance):
    copy = json.loads(json.dumps(evidence))
    holders = [part for part in copy[1:] if part]
    for holder in holders:
        parts = holder.values() if isinstance(holder, dict) else holder
        holders += [part for part in parts if part and isinstance(part, list | dict)]
    if holders:
        holder = chance.choice(holders)
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if isinstance(holder[key], int):
            holder[key] += chance.choice([-2, -1, 1, 2])
        elif chance.random() < 0.5:
            holder[key] = []
        else:
            del holder[key]
    return copy


def refuses_however_damaged(check, evidence, *false_claim):
    """Evidence for a true claim does not establish a false one."""
    chance = random.Random(0)
    with pytest.raises(REFUSALS):
        replay(check, evidence, *false_claim)
    for _ in range(60):
        with pytest.raises((*REFUSALS, NotReplayed)):
            replay(check, damaged(damaged(evidence, chance), chance), *false_claim)

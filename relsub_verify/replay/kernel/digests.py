"""Digests that show damage to a record. None of them is ever a ground for a verdict."""

import json
from collections.abc import Mapping
from hashlib import sha256


def input_key(call: str, strings: list[str], encoded: bytes) -> str:
    """`strings` are the call's string arguments; `encoded` is the input as compact JSON."""
    return sha256(json.dumps([call, strings]).encode() + encoded).hexdigest()[:24]


def compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def seal(claim: Mapping[str, object]) -> str:
    """Ties what no evidence can confirm, such as a claim's id and wording, to the rest of it."""
    fields = {key: value for key, value in claim.items() if key != "seal"}
    return sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:24]

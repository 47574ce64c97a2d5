"""Hands a result of the product to the checker, as a record would."""

import json

import relsub_verify as rv
from relsub_verify.replay.calls import check_for
from relsub_verify.replay.kernel.outcome import Meter, Recorded
from relsub_verify.replay.recompute.relations import decode_input


def meter():
    return Meter(10**7)


def decoded(value):
    if not hasattr(value, "to_json"):
        return value
    return decode_input(json.loads(json.dumps(value.to_json())), meter())


def confirm(name, result, *arguments):
    """Raises unless the checker confirms that the call has this result."""
    if isinstance(result, rv.Verdict):
        recorded = Recorded(result.status, None, None, result.witness, result.certificate, meter())
    else:
        recorded = Recorded(None, decoded(result), None, None, None, meter())
    check_for(name)(recorded, *map(decoded, arguments))

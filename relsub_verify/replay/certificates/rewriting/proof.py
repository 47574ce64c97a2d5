"""The two forms of proof. Each describes the language, then finds a derivation for each word."""

from __future__ import annotations

from typing import Any

from relsub_verify.replay.certificates.rewriting.intersection import intersection_model
from relsub_verify.replay.certificates.rewriting.normal_forms import normal_forms_model
from relsub_verify.replay.certificates.rewriting.splitting import Model, require_derivations
from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.values import Grammar, Relation


def check_rewriting(
    certificate: dict[str, Any], grammar: Grammar, relation: Relation, empty: bool, meter: Meter
) -> None:
    require_derivations(certificate["cuts"], model_of(certificate, grammar, relation, empty, meter))


def model_of(
    certificate: dict[str, Any], grammar: Grammar, relation: Relation, empty: bool, meter: Meter
) -> Model:
    described = normal_forms_model if "rules" in certificate else intersection_model
    return described(certificate, grammar, relation, empty, meter)

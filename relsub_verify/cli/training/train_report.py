"""The runs of `relsub train` side by side: as a table, a JSON document and a plot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from relsub_verify.cli.training.score import baseline_line, share
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.printing import show_language
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word
from relsub_verify.phrases import counted, listed
from relsub_verify.training.em.runs import Run, Trainer, best_run, log_of
from relsub_verify.training.em.unparsed import summary
from relsub_verify.training.exact_values import show_value
from relsub_verify.training.treebanks.scoring import Score
from relsub_verify.verdict import Json

_RULES_SHOWN = 60
_STATES = {
    "converged": "converged",
    "limit": "stopped at limit",
    "tied": "stopped on {:,} tied",
    "symmetric": "stopped symmetric",
}
_ADVICE = {
    "limit": "A run that stopped at the limit had not converged; raise --iterations.",
    "tied": "In a tied sentence the tie-break, which branches right, picks the tree, not the data.",
    "symmetric": "A symmetric run treats two nonterminals alike; --start random tells them apart.",
}


@dataclass(frozen=True)
class Report:
    trainer: Trainer
    corpus: Sample
    left_out: dict[Word, str]
    runs: list[Run]
    scores: list[Score]  # of each run, if there is held-out text or a treebank
    optimum: Fraction | None

    def to_json(self) -> Json:
        runs = [run.to_json() | {"curve": run.curve} for run in self.runs]
        for run, score in zip(runs, self.scores, strict=False):
            run["held_out"] = score.totals() | {"reasons": list(score.reasons.values())}
        lines, top = self.corpus.lines, self.optimum
        return {
            "method": self.trainer.method.title,
            "objective": self.trainer.objective,
            "sentences": len(self.trainer.scorer.problem.corpus.entries),
            "left_out": [
                {"line": lines and lines[place], "sentence": list(word)}
                for place, word in enumerate(self.corpus.entries)
                if word in self.left_out
            ],
            "runs": runs,
            "best": best_run(self.runs).start,
            "optimum": None if top is None else {"value": str(top), "log_likelihood": log_of(top)},
        }

    def lines(self, trained: Grammar | None) -> Iterator[str]:
        count = len(self.trainer.scorer.problem.corpus.entries)
        left_out = len(self.corpus.entries) - count
        aside = f" ({left_out:,} more left out)" if left_out else ""
        yield f"{self.trainer.method.title} on {counted(count, 'sentence')}{aside}.\n"
        yield from _aligned(self._columns())
        yield ""
        yield from self._conclusions()
        if trained is not None and len(trained.rules) > _RULES_SHOWN:
            yield f"The grammar has {len(trained.rules):,} rules; write it with --output."
        elif trained is not None:
            yield f"\n{show_language(trained)}"

    def _columns(self) -> dict[str, list[str]]:
        runs, scores = self.runs, self.scores
        goal = log_of(self.optimum) if self.optimum else best_run(runs).curve[-1]
        columns = {
            "start": [run.start for run in runs],
            "log-likelihood": [f"{run.curve[-1]:.4f}" for run in runs],
            f"below {'optimum' if self.optimum else 'best'}": [
                f"{max(goal - run.curve[-1], 0):.4f}" for run in runs
            ],
        }
        if scores:
            columns["perplexity"] = [f"{score.parsed_perplexity:.3f}" for score in scores]
        if any(score.unparsed for score in scores):
            columns["unparsed"] = [f"{score.unparsed:,}" for score in scores]
        if scores and scores[0].baselines:
            columns["F1"] = [share(score.f1) for score in scores]
        columns["iterations"] = [f"{len(run.curve) - 1:,}" for run in runs]
        return columns | {"": [_STATES[run.state].format(run.tied) for run in runs]}

    def _conclusions(self) -> Iterator[str]:
        best = best_run(self.runs)
        doubt = "" if best.state == "converged" else f" It {best.outcome}."
        yield f"Best start: {best.start}.{doubt}"
        if self.optimum:
            value, log = show_value(self.optimum), log_of(self.optimum)
            yield f"Exact optimum: {value}, log-likelihood {log:.4f}."
        elif self.trainer.objective == "viterbi":
            yield "A short search did not find the exact optimum; --exact searches to the end."
        if self.scores and self.scores[0].baselines:
            yield baseline_line(self.scores[0])
        if perturbed := [run.start for run in self.runs if run.perturbed]:
            yield f"The seed broke symmetries or ties in: {listed(perturbed)}."
        yield from (tip for s, tip in _ADVICE.items() if any(run.state == s for run in self.runs))
        if any(score.unparsed for score in self.scores):
            yield "A perplexity leaves out the unparsed sentences; --smoothing may help them."
            yield from filter(None, [summary(self.scores[self.runs.index(best)].reasons)])

    def plot(self) -> str:
        from relsub_verify.reporting.scatter import likelihood_against_f1

        pairs = zip(self.runs, self.scores, strict=True)
        return likelihood_against_f1(
            {run.start: (run.curve[-1], score.f1 or 0) for run, score in pairs},
            {name.replace("_", "-"): f1 or 0 for name, f1 in self.scores[0].baselines.items()},
        )


def _aligned(columns: dict[str, list[str]]) -> Iterator[str]:
    """Numbers to the right, between a first and a last column of text."""
    widths = [max(map(len, [title, *cells])) for title, cells in columns.items()]
    for name, *numbers, state in [tuple(columns), *zip(*columns.values(), strict=True)]:
        cells = map(str.rjust, numbers, widths[1:])
        yield "  ".join([name.ljust(widths[0]), *cells, state]).rstrip()

"""A claim's text as one Lean statement, with its quantifiers written out."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from relsub_verify.lean import logic, terms
from relsub_verify.lean.arithmetic import SIGNS
from relsub_verify.lean.languages import Languages
from relsub_verify.lean.logic import Statement
from relsub_verify.lean.questions import QUESTIONS, Question
from relsub_verify.lean.script import NotExported, Script
from relsub_verify.replay.calls import FAMILIES, spelt_out
from relsub_verify.replay.kernel.evaluator import Interpreter, parse
from relsub_verify.replay.kernel.steps import Handle, StepTable, literal
from relsub_verify.replay.kernel.values import Language, decode
from relsub_verify.theory.expressions.calling import invoke

Scope = Mapping[str, Any]
CALCULATED = "<calculated>"  # stands for a comparison of values that Lean would not see worked out


class _FirstFew(list[int]):
    """The instances of `upto`, which stands for all natural numbers."""


def statement_of(script: Script, claim: Mapping[str, Any], inputs: Mapping[str, Any]) -> Statement:
    translator = _Translator(script, _Terms(script, claim["evidence"]["steps"], inputs))
    for name, text in claim["definitions"].items():
        translator.define(name, text)
    return translator.statement(parse(claim["check"]), {})


class _Terms:
    """Makes a term or a statement of each call, also where the record kept no step for it."""

    def __init__(self, script: Script, steps: list[Any], inputs: Mapping[str, Any]) -> None:
        self._script, self._languages = script, Languages(script)
        self._steps, self._inputs = list(steps), inputs
        self._numbers: dict[str, int] = {}
        for number, step in enumerate(steps):
            keywords = {key: literal(value) for key, value in step.get("keywords", {}).items()}
            self._numbers[_key(step["call"], literal(step.get("args", [])), keywords)] = number
        self.made: dict[Handle, Any] = {}

    def _number(self, name: str, args: list[Any], keywords: dict[str, Any]) -> int:
        if (key := _key(name, args, keywords)) not in self._numbers:
            self._numbers[key] = len(self._steps)
            self._steps.append({"call": name})
        return self._numbers[key]

    def question(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Question:
        return Question(self._languages, self._steps[self._number(name, args, keywords)])

    def call(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        given = [self.made.get(a, a) if isinstance(a, Handle) else a for a in args]
        named = {
            key: self.made[value] if isinstance(value, Handle) else value
            for key, value in keywords.items()
            if key not in ("bound", "engine", "timeout")
        }
        if name in QUESTIONS:
            ask = getattr(self.question(name, args, keywords), name)
            return ask(*given, **spelt_out(named, ask))
        if name == "intersection" and isinstance(given[0], terms.Relation):
            name = "product"
        if name == "upto":
            self._script.meter.spend(size := 1 + [*given, *named.values()][0])
            return _FirstFew(range(size))
        handle = Handle(self._number(name, args, keywords))
        step = self._steps[handle.step]
        if name == "files" and "value" in step:
            return [self.call("item", [handle, n], {}) for n in range(step["value"]["size"])]
        if build := terms.LANGUAGES.get(name) or terms.RELATIONS.get(name):
            self.made[handle] = build(self._script, *given, **spelt_out(named, build))
        elif name in ("grammar", "file", "files", "item"):
            self.made[handle] = self._read(step, given, named)
        elif name in FAMILIES:
            raise NotExported(f"the instances of `{name}` are not written out")
        else:
            raise NotExported(f"`{name}` is not among the definitions")
        return handle

    def _read(self, step: dict[str, Any], args: list[Any], keywords: dict[str, Any]) -> Any:
        if step.get("value"):
            record = self._inputs[step["value"]["input"]]
        elif step["call"] == "grammar":
            record = invoke("grammar", args, keywords).to_json()
        else:
            raise NotExported("the record does not hold all the files that it is about")
        if record["type"] == "relation" or not isinstance(language := decode(record), Language):
            raise NotExported("it reads something that is not a language")
        return terms.given(self._script, language, step.get("text", "a grammar of the claim"))


def _key(name: str, args: list[Any], keywords: dict[str, Any]) -> str:
    return repr((name, args, sorted(keywords.items())))


class _Translator(Interpreter):
    """Takes plain values from the checker's evaluator, and builds statements in place of truths."""

    def __init__(self, script: Script, table: _Terms) -> None:
        super().__init__(cast(StepTable, table), script.meter)
        self._script, self._terms = script, table

    def statement(self, node: ast.expr, scope: Scope) -> Statement:
        if not isinstance(value := self.value(node, scope), Statement):
            raise NotExported("it has a value where Lean needs a statement")
        self._script.meter.spend(len(value.text))
        return value

    def value(self, node: ast.expr, scope: Scope) -> Any:
        script = self._script
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return logic.negation(script, self.statement(operand, scope))
            case ast.BoolOp(connective, parts):
                statements = [self.statement(part, scope) for part in parts]
                return logic.junction(script, statements, isinstance(connective, ast.And))
            case ast.Compare(ast.Call(ast.Name("least_windows"), [given], []), [ast.Eq()], [pairs]):
                language = self.value(given, scope)
                question = self._terms.question("least_windows", [language], {})
                return question.least_windows(self._terms.made[language], self.value(pairs, scope))
            case ast.Compare(first, operations, rest):
                links = zip(operations, [first, *rest], rest, strict=False)
                return logic.junction(script, [self._link(*link, scope) for link in links], True)
            case ast.Call(ast.Name("iff" | "implies" as name), [left, right]):
                join = logic.equivalence if name == "iff" else logic.implication
                return join(script, self.statement(left, scope), self.statement(right, scope))
            case ast.Call(ast.Name("all" | "any" as name), [ast.GeneratorExp() as body]):
                return self._quantified(name == "all", body, scope)
        return super().value(node, scope)

    def _quantified(self, universal: bool, body: ast.GeneratorExp, scope: Scope) -> Statement:
        found = list(self._instances(universal, body.elt, body.generators, scope))
        instances = [instance for instance in found if instance is not None]
        written = logic.junction(self._script, instances, universal)
        if instances and None not in found:
            return written
        return replace(written, cannot_show=written.cannot_show | {universal})

    def _link(
        self, operation: ast.cmpop, left: ast.expr, right: ast.expr, scope: Scope
    ) -> Statement:
        first, second = self.value(left, scope), self.value(right, scope)
        if isinstance(second, Handle) and isinstance(operation, ast.In | ast.NotIn):
            inside: Statement = self._terms.call("member", [first, second], {})
            return inside if type(operation) is ast.In else logic.negation(self._script, inside)
        truth = self._compare(operation, first, second) == "proved"
        as_written = all(isinstance(side, ast.Name | ast.Constant) for side in (left, right))
        if as_written and type(first) is type(second) is int:
            text = f"({first} : Int) {SIGNS[type(operation)]} {second}"
        else:
            text = CALCULATED
        return Statement(text, truth, lambda: "by decide", is_plain=True)

    def _instances(
        self, universal: bool, body: ast.expr, clauses: list[ast.comprehension], scope: Scope
    ) -> Iterator[Statement | None]:
        """None stands for the rest of an open family."""
        if not clauses:
            yield self.statement(body, scope)
            return
        script, (clause, *later) = self._script, clauses
        names = [name.id for name in ast.walk(clause.target) if isinstance(name, ast.Name)]
        if isinstance(source := self.value(clause.iter, scope), _FirstFew):
            yield None
        for member in self._members(source):
            values = [member] if isinstance(clause.target, ast.Name) else member
            inner = {**scope, **dict(zip(names, values, strict=True))}
            filters = [self.statement(condition, inner) for condition in clause.ifs]
            # A filter on plain values only picks the instances.
            if any(condition.is_plain and not condition.truth for condition in filters):
                continue
            filters = [condition for condition in filters if not condition.is_plain]
            for instance in self._instances(universal, body, later, inner):
                if instance is None:
                    yield None
                elif filters and universal:
                    yield logic.implication(script, logic.junction(script, filters, True), instance)
                else:
                    yield logic.junction(script, [*filters, instance], both=True)

    def _members(self, source: Any) -> Any:
        if not isinstance(source, Handle):
            return source
        if (language := self._terms.made[source]).kind != "words":
            raise NotExported("it goes through the words of a language that is not a list")
        return [list(word) for word in language.entries]

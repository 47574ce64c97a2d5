"""What every replay rests on: values, the parser, and the evaluator of a claim's text."""

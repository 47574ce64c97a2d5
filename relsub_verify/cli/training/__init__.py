"""The commands on weighted grammars: training them, scoring them, and why training is hard."""

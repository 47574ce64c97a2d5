"""The learner, typed grammars and characteristic samples."""

"""The pictures that go with the judgements, one to a file."""

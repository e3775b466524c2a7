"""One module a question that the solver answers."""

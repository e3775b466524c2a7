"""Code generated from `solver.proto`. Run `make proto` to bring it up to date."""

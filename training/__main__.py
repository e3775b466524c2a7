"""Train the networks further by self-play. It takes a GPU to gain on the present ones.

The package's network is the pupil, and also the stranger that progress is measured against.
"""

import argparse
import sys
from pathlib import Path

import torch

from manille._engine.weight_files import read_weights, write_weights

from .learning import Plan, Start, train
from .rules import MEASURED, training_rules

_HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in Plan._field_defaults.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default), default=default)
    parser.add_argument("--new-teacher", action="store_true", help="start it from random weights")
    options = vars(parser.parse_args())
    teacher = None if options.pop("new_teacher") else read_weights("teacher", _HERE)
    start = Start(torch.tensor(training_rules()), MEASURED, read_weights("player"), teacher)
    command = " ".join(["python -m training", *sys.argv[1:]])
    for checkpoint in train(start, Plan(**options)):
        write_weights("player", checkpoint.pupil, command)
        write_weights("teacher", checkpoint.teacher, command, _HERE)


if __name__ == "__main__":
    main()

"""Lists what programs may rely on: the names that the manual shows, and the keys of stored files.

`python -m tests.surface > tests/surface.txt` records it. The proto has a record of its own, which
`buf breaking` checks.
"""

import dataclasses
import inspect
import re
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import manille
import manille_service
from manille.batch.formats import Csv, format_for
from manille.batch.jobs import JOBS
from manille.files.keys import KEYS
from manille_service.cli import main
from tests import examples
from tests.examples import DEAL, HAND, ROOT
from tests.processes import answer, output, records

_FOR_USERS = """
    api app-makers command-line files hints hosting library notation players researchers rules
    service
"""
_PAGES = [ROOT / "README.md", *(ROOT / "docs" / f"{name}.md" for name in _FOR_USERS.split())]
_MANUAL = "".join(page.read_text("utf-8") for page in _PAGES)
_CODE = " ".join(re.findall(r"(?s)```.*?```|`[^`]*`", _MANUAL))
SHOWN = {*re.findall(r"\w+", _CODE), *re.findall(r"--[\w-]+", _CODE)}


def _signature(function):
    """Names, kinds and defaults: what a call depends on."""
    parameters = [
        each.replace(annotation=each.empty, default=_default(each.default))
        for each in inspect.signature(function).parameters.values()
        if each.kind is not each.KEYWORD_ONLY or each.name in SHOWN
    ]
    return str(inspect.Signature(parameters))


def _default(value):
    return value.variant if isinstance(value, manille.Rules) else value


def _is_public(kind):
    return kind.__name__ in manille.__all__ or not kind.__module__.startswith("manille.")


def _class_lines(name, kind):
    base = next(each for each in kind.__mro__[1:] if _is_public(each))
    yield f"class {name}({base.__name__})"
    if issubclass(kind, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    elif f"{kind.__name__}(" in _CODE:
        yield f"{name}{_signature(kind)}"
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    for member in sorted({*vars(kind), *(field.name for field in fields)}):
        value = getattr(kind, member, None)
        if member not in SHOWN or member in getattr(kind, "__members__", ()):
            continue
        if member == "code":
            yield f"{name}.code = {value!r}"
        else:
            yield f"{name}.{member}{_signature(value) if callable(value) else ''}"


def _python():
    for package in (manille, manille_service):
        for short in sorted(SHOWN.intersection(package.__all__)):
            name, value = f"{package.__name__}.{short}", getattr(package, short)
            if inspect.isclass(value):
                yield from _class_lines(name, value)
            else:
                yield name + (_signature(value) if inspect.isfunction(value) else "")


def _commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        for each in main.get_command(context, name).params:
            if isinstance(each, click.Argument):
                yield f"manille {name} {each.name.upper()}"
            elif each.opts[0] in SHOWN:
                value, variable = "" if each.is_flag else " VALUE", each.envvar
                yield f"manille {name} {each.opts[0]}{value}" + (
                    f" ${variable}" if variable else ""
                )


def _paths(value, path):
    if path.endswith(".reason"):  # which of its keys it has depends on the advice
        return {path}
    if isinstance(value, dict):
        return {found for key in value for found in _paths(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {found for item in value for found in _paths(item, f"{path}[]")} or {f"{path}[]"}
    return {path}


def _reason_with_every_key():
    seven, ace, ten = map(manille.Card.parse, ("H7", "CA", "CT"))
    return manille.Reason(
        manille.Motif.AVOIDS_RUFF,
        seven,
        ace,
        cards=(ten,),
        seat=manille.Seat.WEST,
        is_sure=True,
        way="void",
        number=2,
        equals=(ten,),
        gained=ten,
        void_suit=ten.suit,
        language="nl",
        is_close=True,
    )


def _records(evening):
    line = manille.solve(manille.Position.parse(DEAL, trump="H"), "line").line
    play = " ".join(map(str, line))
    coinchee = ("--variant", "manille-coinchee", "--samples", 2)
    hint = ("hint", "--hand", HAND, "--samples", 2)
    results = {
        "solve": answer("solve", DEAL, "--trump", "H"),
        "trump": answer("trump", DEAL),
        "review": answer("review", DEAL, "--trump", "H", "--play", play),
        "fair-review": answer("review", "--trump", "H", "--play", play, "--fair", *coinchee),
        "counted-doubles": answer(
            "review", DEAL, "--trump", "H", "--doubles", 1, "--fair", *coinchee
        )["doubles"],
        "reach": answer("reach", DEAL, "--trump", "H"),
        "card-hint": answer(*hint, "--trump", "H"),
        "trump-hint": answer(*hint),
        "double-hint": answer(*hint, "--trump", "H", "--ask", "double", "--seat", "E"),
        "match": answer("match", "-", stdin=f"deal,trump,play\n{DEAL},H,{play}"),
        "warned-match": answer(
            "match",
            "-",
            "--variant",
            "manillen",
            stdin='{"trump": "H", "points": 60, "doubled_by": "S"}',
        ),
        "evening": answer("review", evening, "--fair", "--samples", 2),
        "rules": answer("rules"),
        "deal": records(output("deal", "--set", "target=1"))[0],
        "error": next(manille.run_batch([{}])),
    }
    for name, result in results.items():
        yield from sorted(_paths(result, f"json {name}"))
    yield from sorted(_paths(manille.to_record(_reason_with_every_key()), "json reason"))
    yield from (f"csv {job} {Csv(job).header.strip()}" for job in JOBS)
    yield f"csv fair-review {format_for('csv', 'review', {'fair': True}).header.strip()}"
    yield f"csv wide {format_for('wide-csv', 'trump', {}).header.strip()}"
    yield from (f"input key {key}" for key in sorted(KEYS))
    yield from (f"variant {rules.variant}" for rules in manille.list_variants())


def surface():
    with TemporaryDirectory() as folder:
        file = Path(folder, "evening.csv")
        file.write_text(examples.evening(deals=1))
        return [*_python(), *_commands(), *_records(file)]


if __name__ == "__main__":
    print(*surface(), sep="\n")

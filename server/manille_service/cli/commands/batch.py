"""`manille batch`: answer every record of a file."""

import os
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice

import click

from manille import OptionError
from manille.batch.formats import format_for, lines_of, refuse_other_format
from manille.batch.jobs import JOBS, Job
from manille.batch.preparing import Prepared
from manille.batch.processes import Workers
from manille.batch.resume import fingerprint_of, open_output
from manille.batch.runs import chunks_of
from manille.files.defaults import Defaults
from manille.files.keys import KEYS
from manille.files.record import record_in
from manille.messages import worded
from manille.notation.options import RawOptions

from ..asking import limits, service_for
from ..flags import CONTRACT, ENDING, FILE, GAME, HINT, SERVICE, takes, with_flags
from ..inputs import command, open_input, records_of
from ..progress import progress
from ..speaking import terminal, warn


@command
@click.argument("file")
@click.option(
    "--job",
    type=click.Choice(list(JOBS)),
    default="solve",
    metavar="JOB",
    help="solve (the default), trump, review, hint, reach or estimate.",
)
@click.option("--output", metavar="FILE", help="Write here, and not to standard output.")
@click.option(
    "--format",
    type=click.Choice(["jsonl", "csv", "wide-csv"]),
    metavar="jsonl|csv|wide-csv",
    help="Of the results. Default: jsonl, or csv if the output's name ends in .csv. "
    "wide-csv gives a trump table a column for each trump and leader.",
)
@click.option("--resume", is_flag=True, help="Carry on where an earlier run with --output stopped.")
@click.option("--overwrite", is_flag=True, help="Replace an output file that exists.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@takes(
    "detail",
    CONTRACT,
    GAME,
    ENDING,
    "hand",
    HINT,
    "fair points",
    FILE,
    "json threads timeout",
    SERVICE,
)
def batch(options: RawOptions) -> None:
    """Answer every record of a file, in order.

    FILE is JSON, CSV or a workbook with a header, PBN, or deals in plain text; `-` is standard
    input. A record's keys are named as the options are, and the options fill in what a record
    leaves out. --timeout is for each record. A bad record gives an error record, and exit
    status 1.

    \b
    manille batch deals.csv --job trump --output tables.csv
    """
    job, resume, overwrite = options["job"], "resume" in options, "overwrite" in options
    path = None if options.get("output") == "-" else options.get("output")
    if path and not (resume and os.path.exists(path)):  # which an earlier release may have begun
        refuse_other_format(path)
    is_csv = "as_json" not in options and str(path).lower().endswith(".csv")
    format_name = options.get("format", "csv" if is_csv else "jsonl")
    defaults = {key: value for key, value in options.items() if key in KEYS}
    form, timeout = format_for(format_name, job, defaults), limits(options).timeout
    work = Job(job, Defaults(defaults), timeout, write=partial(lines_of, form, with_flags))
    threads, executor = options.get("threads"), None
    if "scheduler" in options and "server" in options:
        raise OptionError.of("scheduler_and_server", "scheduler")
    decisive = {"job": job, "format": format_name, "timeout": work.timeout, **defaults}
    decisive |= {key: options[key] for key in FILE.split() if key in options}

    with ExitStack() as stack:
        source = stack.enter_context(open_input(options["file"]))
        if service := stack.enter_context(service_for(options)):
            service.greet()
            work = replace(work, solver=service)
            threads = threads or service.calls_in_flight
        if "scheduler" in options:
            from ..cluster import TaskDropped, cluster_at  # slow to import

            executor, workers = stack.enter_context(cluster_at(options["scheduler"]))
            work, threads = replace(work, cancel=TaskDropped()), threads or workers
        elif not service:
            executor = stack.enter_context(Workers(threads := limits(options).threads))
        fingerprint = fingerprint_of(source, decisive) if path else None
        records = Prepared(records_of(source, options), work.defaults)
        first = [*islice(records.entries, 1)]  # a file that cannot be read must not cost the output
        records.entries = chain(first, records.entries)
        names = (record_in(entry).name for entry in records.entries)
        output = stack.enter_context(
            open_output(path, form, source, fingerprint, resume, overwrite, names)
        )
        warn_once = cache(warn)
        for warning in output.warnings:
            warn(warning)
        advance = stack.enter_context(progress(source, output.records, path is None))
        for lines in stack.enter_context(
            closing(chunks_of(records, work, threads, executor, None))
        ):
            for name in lines.warnings:
                warn_once(worded(name))
            output.write(lines)
            advance(lines.records)
    if output.errors:
        counts = {"errors": output.errors, "count": output.records}
        said = terminal().gettext("{errors} of {count:# record|# records} had errors", **counts)
        click.echo(said, err=True)
        sys.exit(1)

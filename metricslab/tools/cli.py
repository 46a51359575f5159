"""The `metricslab` command. Each of its subcommands lives beside the code that it runs."""

import argparse
import io
import sys

from metricslab.tools import launcher
from metricslab.tools.classroom import command as classroom
from metricslab.tools.classroom import quiz
from metricslab.tools.web import command as web


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="metricslab")
    commands = parser.add_subparsers(dest="command", required=True)
    for module in (launcher, quiz, classroom, web):
        module.add_commands(commands)
    arguments, others = parser.parse_known_args(words)
    if others and "others" not in arguments:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.others = others
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows may have no Chinese
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments.run(arguments)
    except (ValueError, OSError) as error:
        sys.exit(f"metricslab {arguments.command}: {error}")

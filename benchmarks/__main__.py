"""Measure accuracy and speed, beside the peers, on a corpus folder."""

from argparse import ArgumentParser
from importlib import import_module

NAMES = """ablation accuracy choices crawling folder growth indexes items monitoring recipes speed
    tenders""".split()


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    commands = parser.add_subparsers(required=True)
    for name in NAMES:
        module = import_module(f"benchmarks.{name}")
        command = commands.add_parser(name, help=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()

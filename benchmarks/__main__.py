"""Measure accuracy and speed, beside the peers, on a corpus folder."""

from argparse import ArgumentParser

from benchmarks import accuracy, calibration, choices, crawling, growth, indexes, speed, tenders


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    commands = parser.add_subparsers(required=True)
    for module in (accuracy, calibration, choices, crawling, growth, indexes, speed, tenders):
        command = commands.add_parser(module.__name__.rpartition(".")[2], help=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()

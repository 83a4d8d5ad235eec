"""Compares caribcheck with the stock tools in one run: `python -m benchmarks.stock [NAME…]`.

Times are wall-clock, so the machine must be idle. Both sides may use every core, and the peers use their defaults.
"""

import argparse
import os

from benchmarks.markdown import print_header, print_row
from benchmarks.stock import end_to_end, steps
from caribcheck.pipeline.processes import THREAD_WAIT_SETTINGS, prepare_environment

COMPARISONS = {
    "extraction": steps.compare_extraction,
    "language": steps.compare_language_detection,
    "translation": steps.compare_translation,
    "encoding": steps.compare_encoding,
    "fine-tuning": steps.compare_fine_tuning,
    "whole": end_to_end.compare_pipelines,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(COMPARISONS)}; all by default")
    names = parser.parse_args().names or list(COMPARISONS)
    if unknown_names := set(names) - set(COMPARISONS):
        parser.error(f"unknown comparison: {', '.join(unknown_names)}")
    prepare_environment()
    # These are not the peers' defaults. Each caribcheck command sets them in its own process.
    for name in THREAD_WAIT_SETTINGS:
        del os.environ[name]
    print_header("Step", "Input", "Peer", "Ours, s", "Peer's, s", "Ratio", "Quality", "Ours", "Peer's")
    for name in names:
        for comparison in COMPARISONS[name]():
            measurements = (comparison.caribcheck, comparison.baseline)
            times = [
                f"{result.seconds:.2f}" if result.seconds < 10 else f"{result.seconds:.0f}" for result in measurements
            ]
            ratio = f"**{comparison.baseline.seconds / comparison.caribcheck.seconds:.1f}x**"
            print_row(
                comparison.step,
                comparison.input,
                comparison.peer,
                *times,
                ratio,
                comparison.metric,
                *(result.quality for result in measurements),
            )


main()

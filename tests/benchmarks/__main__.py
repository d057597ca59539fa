"""`make bench`. It makes its own database: a SQLite file or, with DATABASE_URL, a scratch one on that PostgreSQL."""

import argparse
import os
import statistics
import sys
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test.utils import setup_databases, setup_test_environment, teardown_databases  # noqa: E402

from tests.benchmarks import limits, phone, prepared, whole  # noqa: E402
from tests.benchmarks.clubs import BenchClub, BenchSolo, settle_database  # noqa: E402
from tests.benchmarks.requests import EVERYDAY, Run  # noqa: E402
from tests.benchmarks.timing import floor_server  # noqa: E402
from tests.servers import Server, shared_environment  # noqa: E402

# Players and finished rounds.
SIZES = {"club": (12, 5), "10× players": (120, 5), "10× rounds": (12, 50)}
CROWD = "among 1,000 clubs"
# The first club has every page and button timed. The other sizes have these.
MAIN_ROUTES = rf"{EVERYDAY.pattern}|(standings|factions|scenarios|roll|confirm|open_round|amend|add_photo)\b"
# Every copy of a club counts against its founder's quotas.
ROOM_FOR_COPIES = {"DOB_QUOTA_MB": "5000", "DOB_PICTURES_MB": "5000"}
BEGAN = time.monotonic()


def report_progress(done):
    print(f"{time.monotonic() - BEGAN:4.0f} s: {done}", file=sys.stderr)


def measure(options):
    sizes = dict(list(SIZES.items())[: 1 if options.quick else None])
    clubs = {}
    for name, size in sizes.items():
        clubs[name] = BenchClub(*size, options.seed)
        settle_database()
        report_progress(f"played: {name}")
    solo = BenchSolo(options.seed)
    settle_database()
    with Server(shared_environment(**ROOM_FOR_COPIES)) as server, floor_server() as floor:
        routes = "" if options.every_row else MAIN_ROUTES
        runs = {
            name: Run(club, server.port, floor, options.only, "" if name == "club" else routes)
            for name, club in clubs.items()
        }
        solo_run = Run(solo, server.port, floor, options.only)
        for run in (*runs.values(), solo_run):
            run.time_pages()
        report_progress("timed the pages")
        loads = {page: whole.first_load(*runs["club"].pages[page]) for page in ("campaign", "battle, rolled")}
        memory = whole.everyday_memory(runs["club"])
        if not (options.quick or options.no_crowd):
            clubs["club"].copy(1000, seated=False)
            settle_database()
            runs[CROWD] = Run(clubs["club"], server.port, floor, options.only, routes)
            runs[CROWD].time_pages()
            report_progress(f"timed the pages {CROWD}")
        for name, run in runs.items():
            run.time_actions(options.presses)
            report_progress(f"pressed the buttons: {name}")
        solo_run.time_actions(options.presses)
        print_table(runs)
        print_table({"solo": solo_run})
        for page, size in loads.items():
            print(f"First load of {page}: {size / 1000:.1f} KB compressed")
        print(
            f"Worker: {memory / 1e6:.0f} MB after everyday pages, {whole.worker_memory(server) / 1e6:.0f} MB after all"
        )
        if not options.quick:
            print_whole_tasks(clubs, server.port)
    report_progress("finished")
    fail_if_refused(runs | {"solo": solo_run})


def print_whole_tasks(clubs, port):
    for name, club in clubs.items():
        *seconds, size = whole.export_and_import(club, port)
        print(
            f"{name}: {size / 1e6:.2f} MB;",
            "dob export {:.2f} s, dob import {:.2f} s, upload {:.2f} s".format(*seconds),
        )
    print("Start-up: {:.1f} s on a new data folder, then {:.1f} s".format(*whole.start_up()))
    print("Pairing 200:", ", ".join(f"{method} {time:.2f} s" for method, time in whole.pair_two_hundred().items()))


def fail_if_refused(runs):
    refusals = [f"{label} ({name}): {why}" for name, run in runs.items() for label, why in run.refusals.items()]
    if refusals:
        sys.exit("\n  ".join(["These were refused, and so not timed:", *refusals]))


def print_table(runs):
    runs = {name: run for name, run in runs.items() if run.timings}
    if not runs:
        return
    print(f"\n{connection.display_name}. Median ms, times the floor, and queries. A POST includes the page after it.\n")
    print(f"{'':44}", *(f"{name:>19}" for name in runs), sep=" |")
    floors = (statistics.median(timing.floor_ms for timing in run.timings.values()) for run in runs.values())
    print(f"{'the floor':44}", *(f"{ms:7.2f}{'':12}" for ms in floors), sep=" |")
    for label in dict.fromkeys(label for run in runs.values() for label in run.timings):
        print(f"{label:44.44}", *(f"{run.timings.get(label, '')!s:19}" for run in runs.values()), sep=" |")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="time only the rows that match this regular expression")
    parser.add_argument("--quick", action="store_true", help="one club, and requests alone")
    parser.add_argument("--no-crowd", action="store_true", help="leave out the thousand clubs")
    parser.add_argument("--every-row", action="store_true", help="at every size, not only in the first club")
    parser.add_argument("--limits", action="store_true", help="the worst requests instead; --only picks scenes")
    parser.add_argument("--phone", action="store_true", help="a duel's taps on a slow phone instead")
    parser.add_argument("--prepared", action="store_true", help="what each prepared query saves instead")
    parser.add_argument("--presses", type=int, default=5, help="samples of each action (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="plays different campaigns")
    options = parser.parse_args()
    setup_test_environment()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        if options.limits:
            limits.measure(options)
        elif options.phone:
            phone.measure()
        elif options.prepared:
            prepared.measure(*SIZES["club"], options.seed)
        else:
            measure(options)
    finally:
        teardown_databases(databases, verbosity=0)


main()

"""`dob domain FILE`: read an army list as the import does, and print it as JSON."""

import json
from argparse import ArgumentParser
from typing import Any

from campaigns.importers.army_lists.reading import read_file
from campaigns.importers.files import MOST_BYTES
from campaigns.management.arguments import read_input
from campaigns.management.command import SiteCommand
from campaigns.rules.orders.domain import Domain
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed

_ALWAYS = {"name", "kind", "quality", "move", "cost", "min", "max"}


def _printed(domain: Domain) -> dict[str, Any]:
    """Types and special rules appear only where the list has them."""
    troops = [
        troop.model_dump(mode="json", include=_ALWAYS)
        | troop.model_dump(include={"type", "special"}, exclude_defaults=True)
        for troop in domain.troops
    ]
    return {"name": domain.name, "troops": troops} | domain.model_dump(include={"special_rules"}, exclude_defaults=True)


class Command(SiteCommand):
    help = "Reads a domain from a CSV, TSV or XLSX table and prints it as JSON. Changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the table, or - for standard input")

    def handle(self, *, file: str, **_: Any) -> None:
        try:
            proposal = read_file(read_input(file, MOST_BYTES), file)
        except Refusal as refused:
            for problem in refused.problems:
                self.stderr.write(problem.message)
            raise SystemExit(1) from refused
        for remark in proposal.remarks:
            self.stderr.write(remark, style_func=str)
        if guessed := [troop.name for troop in proposal.domain.troops if troop.name in proposal.guessed]:
            self.stderr.write(f"Kinds were proposed for {listed(guessed)}.", style_func=str)
        self.stdout.write(json.dumps(_printed(proposal.domain), indent=2))

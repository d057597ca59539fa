"""An export of any length, made by repeating one battle that was really played."""

import json

from django.db import transaction

from tests.cast import Club
from tests.exports import exported


def long_export(players, rounds):
    """Half as many battles in each round as there are players."""
    with transaction.atomic():
        club = Club(name="The Long War", public=True)
        club.fight(club.ann, club.bob)
        played = json.loads(exported(club.campaign))
        transaction.set_rollback(True)
    document = played | {table: [] for table in ("seats", "warlords", "rounds", "battles", "ledger", "chronicle")}
    for number in range(1, players + 1):
        _add_player(document, played, number)
    for number in range(1, rounds + 1):
        for first in range(1, players, 2):
            _add_battle(document, played, number, first)
        closing = _next_moment(document)
        document["rounds"].append(played["rounds"][0] | {"number": number, "byes": [], "moment": closing})
    return json.dumps(document).encode()


def _next_moment(document):
    document["campaign"]["moments"] += 1
    return document["campaign"]["moments"]


def _add_player(document, played, number):
    """Odd numbers are like Ann, and even ones like Bob."""
    like = 1 if number % 2 else 2
    named = {"number": number, "name": f"Player {number}"}
    document["seats"].append(played["seats"][like] | named | {"is_organizer": number == 1})
    document["warlords"].append(played["warlords"][like] | named | {"seat": number})


def _add_battle(document, played, round_number, first):
    battle = played["battles"][0]
    number = len(document["battles"]) + 1
    placed = {"round": round_number, "moment": _next_moment(document)}
    seats = {None: None, 1: 1, 2: first, 3: first + 1}
    sides = [side | {"warlord": seats[side["warlord"]]} for side in battle["sides"]]
    results = [result | {"author": first} for result in battle["results"]]
    document["battles"].append(battle | placed | {"number": number, "sides": sides, "results": results})
    for entry in played["ledger"]:
        own = {"number": len(document["ledger"]) + 1, "battle": number, "seat": seats[entry["seat"]]}
        document["ledger"].append(entry | placed | own)
    for entry in played["chronicle"]:
        if entry["battle"]:
            people = {name: seats[entry[name]] for name in ("actor", "seat", "other")}
            people |= {"seats": [seats[seat] for seat in entry["seats"]], "event": _recast(entry["event"], seats)}
            document["chronicle"].append(entry | people | {"battle": number, "round": round_number})


def _recast(value, numbers, name=""):
    """An event of the battle that was played, about two other players. A seat and its warlord have one number."""
    if isinstance(value, dict):
        return {key: _recast(inner, numbers, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_recast(inner, numbers, name) for inner in value]
    return numbers[value] if name in ("by", "warlord", "attackers", "defenders", "battle") else value

"""Changes of land, read and put into words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from campaigns.models import Battle, Campaign, LandChange
from campaigns.models.prepared import prepared
from campaigns.queries.warlords.families import Families
from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.holdings import Change
from campaigns.text.land import change_sentence


class ToldChange(NamedTuple):
    round: int
    sentence: str
    # The number of its battle, if it has one.
    battle: int | None
    # Why an organizer granted it.
    reason: str


def all_changes(campaign: Campaign) -> list[Change]:
    return [Change(*row) for row in _all(campaign.pk)]


def changes_in_round(campaign: Campaign, round_number: int) -> list[Change]:
    return [Change(*row) for row in _in_round(campaign.pk, round_number)]


def changes_until(campaign: Campaign, round_number: int) -> list[Change]:
    return [Change(*row) for row in _until_round(campaign.pk, round_number)]


def changes_of_battle(campaign: Campaign, moment: int) -> list[Change]:
    return [Change(*row) for row in _of_battle(campaign.pk, moment)]


def told(
    changes: Sequence[Change], geography: Geography, families: Families, reasons: Mapping[int, str] | None = None
) -> list[ToldChange]:
    """`reasons` is by moment."""
    first_battle = min((change.battle for change in changes if change.battle), default=None)
    numbers = dict(_battles_from(families.campaign.pk, first_battle)) if first_battle else {}
    return [
        ToldChange(
            change.round,
            change_in_words(change, geography.fief(change.fief).name, families, change.moment),
            numbers.get(change.battle) if change.battle else None,
            (reasons or {}).get(change.moment, ""),
        )
        for change in changes
    ]


def change_in_words(change: Change, fiefs: str, families: Families, moment: int) -> str:
    """With the names of those who headed the families at `moment`."""
    seats = (change.by, change.holder, change.former_holder)
    by, holder, former = (families.name_at(seat, moment) for seat in seats)
    return change_sentence(change, fief=fiefs, by=by, holder=holder, former=former)


def _rows(**conditions: int) -> Iterable[tuple[Any, ...]]:
    return LandChange.objects.filter(**conditions).order_by("pk").values_list(*Change._fields)


@prepared
def _all(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign=campaign)


@prepared
def _in_round(campaign: int, round_number: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign=campaign, round=round_number)


@prepared
def _until_round(campaign: int, round_number: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign=campaign, round__lte=round_number)


@prepared
def _of_battle(campaign: int, moment: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign=campaign, battle=moment)


@prepared
def _battles_from(campaign: int, moment: int) -> Iterable[tuple[int | None, int]]:
    battles = Battle.objects.filter(campaign=campaign, moment__gte=moment)
    return battles.order_by("moment").values_list("moment", "number")

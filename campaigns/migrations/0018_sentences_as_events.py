"""Every stored sentence becomes an event of the type "text", which keeps it as it is."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations
from django.db.models import F, Max, OuterRef, Subquery, TextField, Value
from django.db.models.functions import Cast, Concat, JSONObject

BATCH = 900
LEFT_BEHIND = (
    "The campaign was imported before this battle was revealed, and any levies and sealed orders were left behind. "
    "A receipt or a seed’s fingerprint kept from before the import no longer matches."
)


def batches(rows: Any) -> Iterator[Any]:
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        yield rows.model.objects.filter(pk__in=keys[start : start + BATCH])


def as_event(key: str, column: str) -> JSONObject:
    return JSONObject(type=Cast(Value(key), TextField()), text=F(column))


def store_events(apps: Any, schema_editor: Any) -> None:
    convert_chronicle(apps)
    for notes in batches(apps.get_model("campaigns", "LedgerEntry").objects.exclude(note="")):
        notes.update(note_event=as_event("text", "note"))
    for battles in batches(apps.get_model("campaigns", "Battle").objects.exclude(mark_events=[])):
        for key, marks in list(battles.values_list("pk", "mark_events")):
            battles.model.objects.filter(pk=key).update(mark_events=[mark_event(mark) for mark in marks])


def mark_event(mark: str) -> dict[str, str]:
    return {"type": "secrets-left-behind"} if mark == LEFT_BEHIND else {"type": "text", "text": mark}


def convert_chronicle(apps: Any) -> None:
    chronicle = apps.get_model("campaigns", "ChronicleEntry").objects.all()
    seats = apps.get_model("campaigns", "Seat").objects.all()
    for entries in batches(chronicle):
        entries.update(event=as_event("text", "text"))
        entries.exclude(seat=None, other=None).update(seats=",")
        for column in ("seat", "other"):
            number = Cast(Subquery(seats.filter(pk=OuterRef(column)).values("number")), TextField())
            appended = Concat("seats", number, Value(","), output_field=TextField())
            entries.exclude(**{column: None}).update(seats=appended)
    # The last entry that a battle had at the instant when it was called off or forfeited gives the reason.
    at_the_end = chronicle.filter(battle__status__in=["called-off", "forfeit"], at=F("battle__settled_at"))
    last = at_the_end.values("battle").annotate(last=Max("pk")).values("last")
    for entries in batches(chronicle.filter(pk__in=last)):
        entries.update(event=as_event("unfought-text", "text"))


def store_sentences(apps: Any, schema_editor: Any) -> None:
    """Only the present code can put an event into words, so going back borrows it."""
    from campaigns.text.events.base import load
    from campaigns.text.events.references import Names

    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        warlords = dict(campaign.warlords.values_list("number", "name"))
        for heirs in campaign.warlords.values_list("undone_heirs", flat=True):
            warlords |= {heir["number"]: heir["name"] for heir in heirs}
        names = Names(dict(campaign.seats.values_list("number", "name")), warlords)
        seat_keys = {str(number): key for number, key in campaign.seats.values_list("number", "pk")}
        for entry in campaign.chronicle.all():
            entry.text = load(entry.event, names).sentence()
            about = (seat_keys[number] for number in entry.seats.split(",") if number in seat_keys)
            entry.seat_id = next(about, None)
            entry.other_id = next(about, None)
            entry.save()
        for entry in campaign.ledger.filter(note_event__isnull=False):
            entry.note = load(entry.note_event, names).sentence()
            entry.save()
        for battle in campaign.battles.exclude(mark_events=[]):
            battle.mark_events = [load(mark, names).sentence() for mark in battle.mark_events]
            battle.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0017_event_columns")]

    operations = [migrations.RunPython(store_events, store_sentences)]

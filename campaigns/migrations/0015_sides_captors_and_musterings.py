"""Every stored battle is a duel, so an index gives the side and the captor. What betrays a roll moves out of sight."""

from typing import Any

from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    participants = apps.get_model("campaigns", "Participant").objects
    participants.update(side=models.F("index"))
    participants.filter(fate__in=["captured", "killed"]).update(captor=1 - models.F("index"))

    Mustering = apps.get_model("campaigns", "Mustering")
    mustered = participants.filter(fought_as__isnull=False).order_by("pk")
    Mustering.objects.bulk_create(
        (
            Mustering(participant_id=pk, warlord_id=warlord, is_current=is_current, tenure=tenure)
            for pk, warlord, is_current, tenure in mustered.values_list("pk", "warlord", "mustered", "muster_tenure")
        ),
        batch_size=500,
    )

    profile = participants.filter(pk=models.OuterRef("participant")).values("fought_as")
    apps.get_model("campaigns", "Envelope").objects.update(mustered_as=models.Subquery(profile))
    participants.filter(battle__revealed_at=None).update(fought_as=None)


def put_back(apps: Any, schema_editor: Any) -> None:
    participants = apps.get_model("campaigns", "Participant").objects
    for mustering in apps.get_model("campaigns", "Mustering").objects.all():
        own = participants.filter(pk=mustering.participant_id)
        own.update(mustered=mustering.is_current, muster_tenure=mustering.tenure)
    for envelope in apps.get_model("campaigns", "Envelope").objects.all():
        participants.filter(pk=envelope.participant_id).update(fought_as=envelope.mustered_as)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0014_participants")]

    operations = [migrations.RunPython(fill, put_back)]

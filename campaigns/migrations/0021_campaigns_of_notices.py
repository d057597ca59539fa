"""Each waiting mail takes the campaign of its seat."""

from typing import Any

from django.db import migrations, models


def fill_campaigns(apps: Any, schema_editor: Any) -> None:
    seat = apps.get_model("campaigns", "Seat").objects.filter(pk=models.OuterRef("seat"))
    apps.get_model("campaigns", "Mail").objects.update(campaign=models.Subquery(seat.values("campaign")))


def keep_only_battle_mail(apps: Any, schema_editor: Any) -> None:
    """The earlier table can hold nothing else."""
    notices = apps.get_model("campaigns", "Mail").objects
    notices.exclude(channel="mail", seat__isnull=False, battle__isnull=False).delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0020_outbox_columns")]

    operations = [migrations.RunPython(fill_campaigns, keep_only_battle_mail)]

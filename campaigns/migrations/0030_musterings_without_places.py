"""Only going back has work to do: the earlier table cannot hold the mustering of one who dropped out."""

from typing import Any

from django.db import migrations


def forget_dropped(apps: Any, schema_editor: Any) -> None:
    apps.get_model("campaigns", "Mustering").objects.filter(participant=None).delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0029_musterings_outlive_places")]

    operations = [migrations.RunPython(migrations.RunPython.noop, forget_dropped)]

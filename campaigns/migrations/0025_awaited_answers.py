"""A challenge that is still open awaits its side 1."""

from django.apps.registry import Apps
from django.db import migrations


def await_answers(apps: Apps, _: object) -> None:
    participants = apps.get_model("campaigns", "Participant").objects
    participants.filter(battle__status="challenge", side=1).update(has_accepted=False)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0024_acceptances")]

    operations = [migrations.RunPython(await_answers, migrations.RunPython.noop)]

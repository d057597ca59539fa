import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0015_sides_captors_and_musterings"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="participant",
            name="muster_tenure",
        ),
        migrations.RemoveField(
            model_name="participant",
            name="mustered",
        ),
        migrations.AlterField(
            model_name="participant",
            name="battle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="participants", to="campaigns.battle"
            ),
        ),
        migrations.AlterField(
            model_name="participant",
            name="outcome",
            field=models.CharField(
                choices=[("win", "win"), ("draw", "draw"), ("loss", "loss")], default="", max_length=4
            ),
        ),
        migrations.AlterField(
            model_name="participant",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="participants", to="campaigns.seat"
            ),
        ),
        migrations.AlterField(
            model_name="participant",
            name="warlord",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="participants", to="campaigns.warlord"
            ),
        ),
        migrations.AddConstraint(
            model_name="ambush",
            constraint=models.UniqueConstraint(fields=("participant", "number"), name="ambush_number"),
        ),
        migrations.AddConstraint(
            model_name="mustering",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)), fields=("warlord",), name="one_current_mustering"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("battle", "index"), name="participant_index"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.CheckConstraint(condition=models.Q(("side__lte", 1)), name="side_is_0_or_1"),
        ),
    ]

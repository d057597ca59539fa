"""A battle's rows become participants, each on a side. The next two migrations fill and then tighten the tables."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0013_founders")]

    operations = [
        migrations.RemoveConstraint(model_name="side", name="side_index"),
        migrations.RemoveConstraint(model_name="side", name="two_sides"),
        migrations.RemoveConstraint(model_name="side", name="one_muster_per_warlord"),
        migrations.RemoveConstraint(model_name="ambush", name="ambush_number"),
        migrations.RenameModel(old_name="Side", new_name="Participant"),
        migrations.RenameField(model_name="participant", old_name="profile", new_name="fought_as"),
        migrations.RenameField(model_name="envelope", old_name="side", new_name="participant"),
        migrations.RenameField(model_name="ambush", old_name="side", new_name="participant"),
        migrations.RenameField(model_name="result", old_name="side", new_name="reporter"),
        migrations.RenameField(model_name="tap", old_name="side", new_name="sender"),
        migrations.AddField(
            model_name="participant",
            name="side",
            field=models.PositiveSmallIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(model_name="participant", name="captor", field=models.PositiveSmallIntegerField(null=True)),
        migrations.AddField(
            model_name="envelope", name="mustered_as", field=models.JSONField(default=dict), preserve_default=False
        ),
        migrations.CreateModel(
            name="Mustering",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_current", models.BooleanField(default=True)),
                ("tenure", models.PositiveIntegerField(default=1)),
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=models.CASCADE, related_name="mustering", to="campaigns.participant"
                    ),
                ),
                (
                    "warlord",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="musterings", to="campaigns.warlord"),
                ),
            ],
        ),
    ]

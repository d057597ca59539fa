from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0016_tighten_participants")]

    operations = [
        migrations.AddField("chronicleentry", "event", models.JSONField(default=dict), preserve_default=False),
        migrations.AddField("chronicleentry", "seats", models.TextField(default="")),
        # So that the column can come back when these migrations are reversed.
        migrations.AlterField("chronicleentry", "text", models.TextField(default="")),
        migrations.RenameField("battle", "marks", "mark_events"),
        migrations.AddField("ledgerentry", "note_event", models.JSONField(null=True)),
    ]

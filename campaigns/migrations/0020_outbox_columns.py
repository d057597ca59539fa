"""The outbox carries any notice on any channel. Every row that is already there is a mail."""

import django.db.models.deletion
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0019_no_stored_sentences")]

    operations = [
        migrations.AddField(
            "mail", "campaign", models.ForeignKey("campaigns.campaign", CASCADE, null=True, related_name="+")
        ),
        migrations.AddField("mail", "channel", models.CharField(max_length=20, default="mail"), preserve_default=False),
        migrations.AddField("mail", "values", models.JSONField(default=dict)),
        migrations.AlterField(
            "mail", "seat", models.ForeignKey("campaigns.seat", CASCADE, null=True, related_name="mail")
        ),
        migrations.AlterField(
            "mail", "battle", models.ForeignKey("campaigns.battle", CASCADE, null=True, related_name="+")
        ),
    ]

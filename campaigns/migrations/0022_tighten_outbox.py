"""Every notice has a campaign."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0021_campaigns_of_notices")]

    operations = [
        migrations.AlterField(
            "mail",
            "campaign",
            models.ForeignKey("campaigns.campaign", django.db.models.deletion.CASCADE, related_name="+"),
        ),
    ]

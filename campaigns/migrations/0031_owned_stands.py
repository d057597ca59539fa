from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0030_musterings_without_places")]

    operations = [migrations.AddField("warlord", "owned", models.JSONField(default=dict))]

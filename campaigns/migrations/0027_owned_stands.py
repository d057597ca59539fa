from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0026_opening_positions")]

    operations = [migrations.AddField("warlord", "owned", models.JSONField(default=dict))]

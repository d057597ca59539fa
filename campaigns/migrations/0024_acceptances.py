from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0023_notices")]

    operations = [migrations.AddField("participant", "has_accepted", models.BooleanField(default=True))]

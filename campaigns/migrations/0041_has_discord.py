from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0040_plainer_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="has_discord",
            field=models.BooleanField(default=False),
        ),
    ]

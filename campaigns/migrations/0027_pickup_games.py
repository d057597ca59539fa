from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0026_opening_positions")]

    operations = [
        migrations.AddField("campaign", "pickup_games", models.BooleanField(default=False)),
        migrations.CreateModel(
            "Pickup",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("battle", models.OneToOneField("campaigns.battle", models.CASCADE, related_name="pickup")),
            ],
        ),
    ]

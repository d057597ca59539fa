from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0028_assents")]

    operations = [
        migrations.AlterField(
            "mustering",
            "participant",
            models.OneToOneField("campaigns.participant", models.CASCADE, null=True, related_name="mustering"),
        )
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0022_tighten_outbox")]

    operations = [
        migrations.RenameModel("Mail", "Notice"),
        migrations.AlterField(
            "notice", "seat", models.ForeignKey("campaigns.seat", models.CASCADE, null=True, related_name="notices")
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    """Only the field's name changes. Its column stays as it is."""

    dependencies = [
        ("campaigns", "0041_has_discord"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("battle", "is_challenge", "is_outside_draw"),
                migrations.AlterField(
                    "battle", "is_outside_draw", models.BooleanField(default=False, db_column="is_challenge")
                ),
            ]
        ),
    ]

"""Plainer labels for a battle's status and for how orders were sealed. No stored value changes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0039_discord"),
    ]

    operations = [
        migrations.AlterField(
            model_name="battle",
            name="status",
            field=models.CharField(
                choices=[
                    ("challenge", "Challenge made"),
                    ("orders", "Awaiting orders"),
                    ("revealed", "Revealed"),
                    ("reported", "Awaiting confirmation"),
                    ("disputed", "Disputed"),
                    ("confirmed", "Fought"),
                    ("forfeit", "Forfeited"),
                    ("called-off", "Called off"),
                    ("void", "Result cancelled"),
                ],
                default="orders",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="chronicleentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("campaign", "The campaign"),
                    ("people", "Players"),
                    ("round", "Rounds and pairings"),
                    ("orders", "Seals and reveals"),
                    ("result", "Results"),
                    ("honor", "Honor and advancement"),
                    ("death", "Deaths and heirs"),
                    ("ruling", "Decisions and corrections"),
                    ("rules", "Changes of rules"),
                    ("news", "News and reports"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="participant",
            name="sealed_by",
            field=models.CharField(
                choices=[
                    ("player", ""),
                    ("proxy", "sealed by an organizer on the player’s behalf"),
                    ("shared", "sealed on a shared device"),
                    ("draft", "saved draft, sealed at the deadline"),
                    ("default", "default orders, sealed at the deadline"),
                    ("house", "chosen by the house"),
                ],
                default="",
                max_length=10,
            ),
        ),
    ]

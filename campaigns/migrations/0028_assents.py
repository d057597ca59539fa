from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0027_pickup_games'),
    ]

    operations = [
        migrations.AddField(
            model_name='result',
            name='assents',
            field=models.JSONField(default=list),
        ),
    ]

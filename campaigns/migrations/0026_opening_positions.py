from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0025_awaited_answers'),
    ]

    operations = [
        migrations.AlterField(
            model_name='ledgerentry',
            name='cause',
            field=models.CharField(choices=[('opening', 'opening'), ('battle', 'battle'), ('ransom-paid', 'ransom-paid'), ('ransom-taken', 'ransom-taken'), ('death', 'death'), ('bye', 'bye'), ('forfeit', 'forfeit'), ('grant', 'grant'), ('purchase', 'purchase')], max_length=12),
        ),
    ]

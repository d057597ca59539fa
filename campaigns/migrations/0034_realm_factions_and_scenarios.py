import campaigns.models.campaigns
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0033_recorded_games'),
    ]

    operations = [
        migrations.AddField(
            model_name='battle',
            name='attacker',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='battle',
            name='given_name',
            field=models.CharField(default='', max_length=80),
        ),
        migrations.AddField(
            model_name='battle',
            name='name_from_spoils',
            field=models.CharField(default='', max_length=80),
        ),
        migrations.AddField(
            model_name='battle',
            name='scenario',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='has_factions',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='has_map',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='introduction',
            field=models.TextField(default=''),
        ),
        migrations.AddField(
            model_name='campaign',
            name='players_choose_faction',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='round',
            name='name',
            field=models.CharField(default='', max_length=80),
        ),
        migrations.AddField(
            model_name='round',
            name='scenario',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='is_rival',
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name='Faction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('name', models.CharField(max_length=40)),
                ('colour', models.CharField(max_length=10)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='factions', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Enlistment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round', models.PositiveIntegerField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enlistments', to='campaigns.campaign')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enlistments', to='campaigns.seat')),
                ('faction', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.faction')),
            ],
        ),
        migrations.AddField(
            model_name='participant',
            name='faction',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.faction'),
        ),
        migrations.AddField(
            model_name='seat',
            name='faction',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='members', to='campaigns.faction'),
        ),
        migrations.CreateModel(
            name='LandChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('moment', models.PositiveIntegerField()),
                ('round', models.PositiveIntegerField()),
                ('fief', models.PositiveSmallIntegerField()),
                ('reason', models.CharField(choices=[('castle', 'castle'), ('purchase', 'purchase'), ('taken', 'taken'), ('burned', 'burned'), ('rebuilt', 'rebuilt'), ('returned', 'returned'), ('grant', 'grant')], max_length=10)),
                ('by', models.PositiveIntegerField(null=True)),
                ('battle', models.PositiveIntegerField(null=True)),
                ('spoils', models.CharField(max_length=10, null=True)),
                ('former_holder', models.PositiveIntegerField(null=True)),
                ('holder', models.PositiveIntegerField(null=True)),
                ('is_castle', models.BooleanField()),
                ('is_burned', models.BooleanField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='land_changes', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='LandEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('settling', 'Settling'), ('exchange', 'Exchange'), ('grant', 'Grant'), ('castle-grant', 'Castle Grant')], max_length=12)),
                ('moment', models.PositiveIntegerField()),
                ('round', models.PositiveIntegerField()),
                ('fief', models.PositiveSmallIntegerField(null=True)),
                ('returned', models.PositiveSmallIntegerField(null=True)),
                ('battle', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.battle')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='land_events', to='campaigns.campaign')),
                ('seat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.seat')),
            ],
        ),
        migrations.CreateModel(
            name='OwnScenario',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('scenario', models.JSONField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scenarios', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.models.campaigns.new_stamp, max_length=32)),
                ('width', models.PositiveSmallIntegerField()),
                ('height', models.PositiveSmallIntegerField()),
                ('size', models.PositiveIntegerField()),
                ('large', models.BinaryField()),
                ('small', models.BinaryField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pictures', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Realm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seed', models.PositiveIntegerField(null=True)),
                ('shapes', models.TextField()),
                ('drawn_at_moment', models.PositiveIntegerField()),
                ('holdings', models.TextField(default='{}')),
                ('round', models.PositiveIntegerField(default=0)),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='realm', to='campaigns.campaign')),
                ('picture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.picture')),
            ],
        ),
        migrations.AddConstraint(
            model_name='faction',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='faction_number'),
        ),
        migrations.AddIndex(
            model_name='landchange',
            index=models.Index(fields=['campaign', 'battle'], name='land_by_battle'),
        ),
        migrations.AddIndex(
            model_name='landchange',
            index=models.Index(fields=['campaign', 'fief'], name='land_by_fief'),
        ),
        migrations.AddConstraint(
            model_name='ownscenario',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='scenario_number'),
        ),
        migrations.AddConstraint(
            model_name='picture',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='picture_key'),
        ),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0018_sentences_as_events")]

    operations = [
        migrations.RemoveField("chronicleentry", "text"),
        migrations.RemoveField("chronicleentry", "seat"),
        migrations.RemoveField("chronicleentry", "other"),
        migrations.RemoveField("ledgerentry", "note"),
    ]

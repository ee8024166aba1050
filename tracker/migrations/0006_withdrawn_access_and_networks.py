from django.db import migrations, models


class Migration(migrations.Migration):
    """Wrastle remembers what was withdrawn, where phones were let in, and the address of each seat."""

    dependencies = [
        ("tracker", "0005_no_record_of_phone_writes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Withdrawn",
            fields=[
                ("fingerprint", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="host",
            name="networks",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="address",
            field=models.TextField(blank=True),
        ),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    """A request now names what its page showed, so it no longer matters who has written since."""

    dependencies = [("tracker", "0004_one_home_for_each_member")]

    operations = [migrations.DeleteModel(name="PhoneWrite")]

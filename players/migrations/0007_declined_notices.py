from django.apps.registry import Apps
from django.db import migrations


def tell_of_declines(apps: Apps, schema_editor: object) -> None:
    """On every channel that tells of invitations."""
    for channel in apps.get_model("players", "Channel").objects.only("kinds").iterator():
        if "invited" in channel.kinds and "declined" not in channel.kinds:
            channel.kinds.insert(channel.kinds.index("invited") + 1, "declined")
            channel.save(update_fields=["kinds"])


class Migration(migrations.Migration):
    dependencies = [("players", "0006_new_deal_notices")]

    operations = [migrations.RunPython(tell_of_declines)]

"""Every setting comes from the environment; docs/operations.md lists them."""

import django_stubs_ext

from uno13_api.settings.accounts import *  # noqa: F403
from uno13_api.settings.delivery import *  # noqa: F403
from uno13_api.settings.framework import *  # noqa: F403
from uno13_api.settings.installation import *  # noqa: F403
from uno13_api.settings.limits import *  # noqa: F403
from uno13_api.settings.serving import *  # noqa: F403
from uno13_api.settings.sign_in import *  # noqa: F403
from uno13_api.settings.stores import *  # noqa: F403

django_stubs_ext.monkeypatch()  # lets ModelAdmin[Match] and the like be written at run time

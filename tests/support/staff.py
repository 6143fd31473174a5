"""Using the admin in tests, as a signed-in member of staff."""

import html
import itertools
import re
from html.parser import HTMLParser

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from players.models import Player

VIEWS = ("view_match", "view_move", "view_partija", "view_notice", "view_player", "view_logentry")

_numbers = itertools.count()


class Staff:
    """With exactly these permissions; a superuser if none are named."""

    def __init__(self, *codenames):
        name = f"operator{next(_numbers)}"
        self.player = Player.objects.create_user(name, is_staff=True, is_superuser=not codenames)
        permissions = Permission.objects.filter(codename__in=codenames)
        assert len(permissions) == len(codenames)
        self.player.user_permissions.set(permissions)
        self.client = Client()
        self.client.force_login(self.player)

    def get(self, path, expect=200, **query):
        return Page(self.client.get(_url(path), query or None, follow=True), expect)

    def post(self, path, data, expect=200):
        return Page(self.client.post(_url(path), data, follow=True), expect)

    def submit(self, page, **answers):
        """Sends a confirmation's form as a browser would."""
        return self.post(page.url, page.form | answers)

    def do(self, record, operation, **answers):
        return self.submit(self.get(f"{record}/do/{operation}/"), **answers)

    def select(self, listing, operation, ids, *, across=False):
        """Ticks rows and chooses an action. Returns the confirmation."""
        chosen = {"action": operation, "index": 0, "select_across": int(across), "_selected_action": list(ids)}
        return self.post(listing, chosen)

    def walk(self, path, **query):
        """The ids on every page of a list."""
        page = self.get(path, **query)
        ids = page.ids
        while older := re.search(r'href="([^"]+)" rel="next"', page.html):
            page = self.get(path + html.unescape(older[1]))
            ids += page.ids
        return ids


class Page(HTMLParser):
    def __init__(self, response, expect):
        super().__init__()
        assert response.status_code == expect, response.content
        self.response, self.url, self.html = response, response.wsgi_request.get_full_path(), response.text
        self.form, self._text = {}, []
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        if tag == "input" and field.get("name") and "value" in field and field["type"] != "radio":
            self.form.setdefault(field["name"], []).append(field["value"])

    def handle_data(self, data):
        self._text.append(data)

    @property
    def text(self):
        return " ".join("".join(self._text).split())

    @property
    def ids(self):
        """Of a list's rows."""
        return re.findall(r'<th class="field-\w+"><a href="/admin/\w+/\w+/([^/]+)/change/', self.html)

    def part(self, section):
        """The text of one section of a match's page."""
        inside = re.search(rf'<section id="{section}">(.*?)</section>', self.html, re.DOTALL)[1]
        return " ".join(html.unescape(re.sub(r"<[^>]+>", "", re.sub(r"</t[dh]>", " ", inside))).split())


def staff_log():
    return list(LogEntry.objects.order_by("id").values_list("change_message", flat=True))


def _url(path):
    return path if path.startswith("/") else f"/admin/{path}"

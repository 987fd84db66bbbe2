"""Backend users, and the real backend over HTTP."""

import html
import re
import subprocess
import urllib.parse
import urllib.request
from functools import cache

PASSWORD = "Tests-Editor-1!"


@cache
def password_hash():
    return subprocess.check_output(["php", "-r", f"echo password_hash(base64_encode(hash('sha384', '{PASSWORD}', true)), PASSWORD_BCRYPT, ['cost' => 12]);"], text=True)


def add_editor(site, name="editor", **group):
    """May edit pages and texts from the page 2 down."""
    rights = {
        "title": "Editors", "db_mountpoints": "2", "tables_modify": "pages,tt_content", "pagetypes_select": "1", "workspace_perms": 1,
        "explicit_allowdeny": "tt_content:CType:text,tt_content:CType:acme_teaser", "non_exclude_fields": "tt_content:hidden,pages:hidden",
    }
    site.sql("UPDATE pages SET perms_everybody = 31")
    return site.insert("be_users", pid=0, username=name, password=password_hash(), options=3, usergroup=str(site.insert("be_groups", pid=0, **rights | group)))


def add_admin(site, name="boss"):
    return site.insert("be_users", pid=0, username=name, password=password_hash(), admin=1)


class Backend:
    def __init__(self, origin, username):
        self.origin = origin
        self.cookies = urllib.request.HTTPCookieProcessor()
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), self.cookies)
        token = re.search(r'name="__RequestToken" value="([^"]+)', self.fetch("/typo3/login"))[1]
        self.fetch("/typo3/login?loginProvider=1433416747", {"login_status": "login", "username": username, "userident": PASSWORD, "__RequestToken": token})

    def fetch(self, path, form=None):
        request = urllib.request.Request(self.origin + path, form and urllib.parse.urlencode(form).encode(), {"Referer": self.origin + "/typo3/"})
        return self.opener.open(request, timeout=120).read().decode()

    def redirect(self, path, form):
        """Where a form leads."""
        opener = urllib.request.OpenerDirector()
        for handler in [urllib.request.HTTPHandler(), self.cookies]:
            opener.add_handler(handler)
        return opener.open(self.origin + path, urllib.parse.urlencode(form).encode(), timeout=120).headers["Location"]

    def open(self, path):
        """Without its token an address leads to the main frame, which has it with the token."""
        frame = re.search(r'\sendpoint="([^"]+)', page := self.fetch(path))
        assert frame, "not signed in"
        return self.fetch(html.unescape(frame[1]).removeprefix(self.origin))

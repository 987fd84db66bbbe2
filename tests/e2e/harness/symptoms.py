"""Looks at a site as its visitors, editors and operators do: through TYPO3 itself, and never through our tools."""

import html
import shlex
import shutil
import urllib.error
from contextlib import contextmanager
from dataclasses import dataclass

from .backend import Backend, add_admin
from .fixtures import text_of

EXPRESSION = """
use TYPO3\\CMS\\Backend\\Utility\\BackendUtility;
use TYPO3\\CMS\\Core\\Core\\{Bootstrap, SystemEnvironmentBuilder};
use TYPO3\\CMS\\Core\\Utility\\GeneralUtility;
$_SERVER['argv'] = [getcwd() . '/vendor/bin/typo3'];
$loader = require 'vendor/autoload.php';
SystemEnvironmentBuilder::run(1, SystemEnvironmentBuilder::REQUESTTYPE_CLI);
$container = Bootstrap::init($loader);
Bootstrap::loadExtTables();
Bootstrap::initializeBackendUser(TYPO3\\CMS\\Core\\Authentication\\CommandLineUserAuthentication::class);
$GLOBALS['BE_USER']->authenticate();
$GLOBALS['LANG'] = $container->get(TYPO3\\CMS\\Core\\Localization\\LanguageServiceFactory::class)->create('en');
echo json_encode(%s, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_PARTIAL_OUTPUT_ON_ERROR);
"""


@dataclass
class Sight:
    status: int
    has_failed: bool
    text: str
    log: str = ""

    def shows(self, sign):
        word, _, rest = sign.partition(" ")
        match word:
            case "fails":
                return self.has_failed
            case "status":
                return self.status == int(rest)
            case "has":
                return rest in self.text
            case "lacks":
                return rest not in self.text
            case "logs":
                return rest in self.log
        raise ValueError(f"A symptom is `fails`, `status`, `has`, `lacks` or `logs`, and not: {sign}")

    def __str__(self):
        return f"status {self.status}\n{self.text[-1500:]}\nlogged: {self.log[:1000]}"


def signs_of(symptom):
    return text_of(symptom["lines"]).splitlines()


class Onlooker:
    """Keeps a web server, an admin's session and the compiled container of the unchanged site from one look to the next."""

    def __init__(self, site, fetch):
        self.site, self.fetch = site, fetch
        self.backend = Backend(fetch.origin, "boss")
        self.container, self.kept_container = site.root / "var/cache/code/di", site.root / "var/kept-container"
        self.opcodes = site.root / "var/opcodes"
        self.opcodes.mkdir()
        shutil.copytree(self.container, self.kept_container)

    @classmethod
    @contextmanager
    def of(cls, site):
        # Otherwise an error page would not name its cause.
        site.replace("config/system/settings.php", "'displayErrors' => 0", "'displayErrors' => 1")
        add_admin(site)
        with site.web_server() as fetch:
            onlooker = cls(site, fetch)
            site.originals.clear()
            yield onlooker

    def flush_caches(self):
        """To be called after the site was changed. Those in the database are empty, since each test puts it back."""
        self.site.keep(self.site.database)
        for cache in (self.site.root / "var/cache").glob("*/*"):
            shutil.rmtree(cache)
        if not any("Classes" in file.parts or file.name.startswith("Services") for file in self.site.originals):
            shutil.copytree(self.kept_container, self.container)

    def look(self, symptom):
        kind, _, where = symptom["target"].partition(" ")
        match kind:
            case "page":
                sight = self.response(*self.fetch(where))
            case "backend":
                sight = self.in_backend(where)
            case "form":
                sight = self.in_backend("/typo3/record/edit?edit[{}][{}]=edit".format(*where.split(":")))
            case "command":
                sight = self.process("vendor/bin/typo3", *shlex.split(where))
            case "php":
                sight = self.process("-r", EXPRESSION % where)
            case _:
                raise ValueError(f"A symptom shows in a `page`, `backend`, `form`, `command` or `php`, and not in: {kind}")
        sight.log = "".join(file.read_text(errors="replace") for file in (self.site.root / "var/log").glob("typo3*"))
        return sight

    @staticmethod
    def response(status, body):
        return Sight(status, status >= 500, html.unescape(body))

    def in_backend(self, path):
        try:
            return self.response(200, self.backend.open(path))
        except urllib.error.HTTPError as error:
            return self.response(error.status, error.read().decode())

    def process(self, *arguments):
        options = ["opcache.enable_cli=1", f"opcache.file_cache={self.opcodes}", "opcache.file_cache_only=1", "memory_limit=256M"]
        done = self.site.run(*[f"-d{option}" for option in options], *arguments)
        return Sight(done.returncode, done.returncode != 0, done.stdout + done.stderr)

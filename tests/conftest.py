import json
import shutil
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from helpers import WHOLE_SWEEPS, cases
from purepca.cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=cases(50),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    """Of the cases of a test that is marked as a sweep, keep a seeded sample."""
    if WHOLE_SWEEPS:
        return
    sweeps = {}
    for item in items:
        if item.get_closest_marker("sweep"):
            sweeps.setdefault(item.originalname, []).append(item)
    left_out = set()
    for name, sweep in sweeps.items():
        sample = sweep[0].get_closest_marker("sweep").kwargs["sample"]
        left_out.update(Random(name).sample(sweep, max(0, len(sweep) - sample)))
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


class Shell:
    """The command line, run in this process and in an empty folder."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def file(self, text, name="data.csv", encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def run(self, *arguments):
        status = run(list(map(str, arguments)))
        self.out, self.err = self.capsys.readouterr()
        return status

    def ok(self, *arguments):
        assert self.run(*arguments) == 0, self.err
        return self.out

    def refusal(self, *arguments):
        assert self.run(*arguments) == 1, self.out
        assert self.out == "" and self.err.startswith("purepca: ") and self.err.count("\n") == 1
        return self.err

    def fit(self, text, *options):
        return json.loads(self.ok("fit", self.file(text), "--json", *options))


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Shell(tmp_path, capsys)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 360, "height": 740}, offline=True) as context:
        yield context.new_page()


@pytest.fixture
def firefox():
    """Through Selenium, since Playwright drives only its own build of Firefox."""
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("firefox") and shutil.which("geckodriver")):
        pytest.skip("needs firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1200, 1000)
        yield driver

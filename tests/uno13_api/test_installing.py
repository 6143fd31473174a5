"""The package outside the checkout. It borrows this environment's libraries, so nothing is downloaded."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.server import ROOT, Site
from tests.uno13_api.live import LiveMatch, page, request

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PACKAGES = ["games", "players", "uno13_api"]
EXTRAS = PROJECT["optional-dependencies"]
NEEDED = [*PROJECT["dependencies"], *(line for name, lines in EXTRAS.items() if name != "dev" for line in lines)]
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]


def wheel(folder):
    """Built from just what .dockerignore lets into the image."""
    source = folder / "source"
    source.mkdir()
    for name in re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    subprocess.run([sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, source], check=True)
    shutil.rmtree(source)
    return next(folder.glob("uno13-*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_elsewhere_it_serves_matches_pages_static_files_and_translations(source, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = [home / "bin/python", "-m", "pip", "install", "--ignore-installed", "--no-compile", *OFFLINE]
    subprocess.run([*install, source(tmp_path)], check=True, cwd=tmp_path)
    assert all((libraries / package / "__init__.py").exists() for package in PACKAGES)

    with Site(program=[home / "bin/uno13"]) as site:
        server = site.start("serve")
        LiveMatch(server).play(server)
        for path in ("/", "/api/docs", "/admin/login/"):
            files = re.findall(r'"(/static/[^"]+)"', page(server, path).text)
            assert files, path
            assert {page(server, file).status_code for file in files} == {200}
        english, latvian = (
            request("GET", f"{server.url}/api/v1/me", headers={"Accept-Language": language}).json()["detail"]
            for language in ("en", "lv")
        )
        assert english != latvian


def test_every_library_that_the_source_imports_is_declared():
    imported = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    declared = {canonicalize_name(Requirement(line).name) for line in NEEDED}
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - set(PACKAGES)
    assert {name for name in libraries if not declared & set(map(canonicalize_name, providers[name]))} == set()


def test_every_declared_library_is_pinned():
    pinned = {canonicalize_name(line.partition("==")[0]) for line in (ROOT / "constraints.txt").read_text().split()}
    declared = [*NEEDED, *EXTRAS["dev"]]
    assert {canonicalize_name(Requirement(line).name) for line in declared} <= {*pinned, "uno13"}

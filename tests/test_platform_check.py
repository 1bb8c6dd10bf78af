"""The check of wheels, given what a resolver found. `.ci/run` runs it against the package index."""

from itertools import product

import pytest

from scripts.check_platforms import PLATFORMS, PYTHONS, report

WITH_WHEEL = '[[packages]]\nname = "orjson"\nversion = "3"\nwheels = [{ url = "orjson.whl" }]\n'


@pytest.mark.parametrize(
    ("package", "platform", "python", "passes"),
    [
        ("google-re2", "macOS 13, Arm", "3.12", False),
        ("pyyaml", "Windows, Arm", "3.11", True),
        ("pyyaml", "Windows, Arm", "3.12", False),
        ("tree-sitter", "Linux musl, Arm", "3.12", False),
    ],
)
def test_a_missing_wheel_is_named_and_fails_unless_it_is_a_known_gap(capsys, package, platform, python, passes):
    locks = dict.fromkeys(product(PLATFORMS, PYTHONS), WITH_WHEEL)
    locks[platform, python] += f'[[packages]]\nname = "{package}"\nversion = "1"\nsdist = {{ url = "a.tar.gz" }}\n'
    assert report(locks) is passes
    printed = capsys.readouterr().out
    assert f"{platform}, Python {python}: {package} 1 has no wheel" in printed
    assert "orjson" not in printed

"""Checks against the package index that the default install needs no compiler on any supported platform.

Run it as `python -m scripts.check_platforms [PYPROJECT]`. It takes the newest versions that are allowed, as
`pip install` does. A resolver that was told to use only wheels would hide a fault by choosing an older version.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import NamedTuple

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# The values are uv's names. pip cannot do this check, since it judges environment markers by the machine it runs on.
PLATFORMS = {
    "macOS 13, Intel": "x86_64-apple-darwin",
    "macOS 13, Arm": "aarch64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "Windows, Arm": "aarch64-pc-windows-msvc",
    "Linux glibc 2.28, x86-64": "x86_64-manylinux_2_28",
    "Linux glibc 2.28, Arm": "aarch64-manylinux_2_28",
    "Linux musl, x86-64": "x86_64-unknown-linux-musl",
    "Linux musl, Arm": "aarch64-unknown-linux-musl",
}


class Gap(NamedTuple):
    """A package that the default install cannot do without, and whose makers publish no wheel for a platform."""

    package: str
    platform: str
    pythons: tuple[str, ...]


# These are reported, and do not fail the check. README.md tells users of them.
KNOWN_GAPS = (
    # apprise and detect-secrets need it. Its wheels there begin with Python 3.12.
    Gap("pyyaml", "Windows, Arm", ("3.11",)),
)


def resolve(pyproject: Path, platform: str, python: str) -> str:
    """Returns a pylock.toml of the default install, which lists only the wheels that fit the platform."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(pyproject), "--format", "pylock.toml"]
    command += ["--python-platform", PLATFORMS[platform], "--python-version", python, "--no-python-downloads"]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}
    resolved = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if resolved.returncode != 0:
        sys.exit(f"{platform}, Python {python}: {resolved.stderr}")
    return resolved.stdout


def is_known_gap(package: str, platform: str, python: str) -> bool:
    return any(gap.package == package and gap.platform == platform and python in gap.pythons for gap in KNOWN_GAPS)


def report(locks: dict[tuple[str, str], str]) -> bool:
    """Prints a table and each missing wheel, given a lock for each platform and Python. Returns whether all is well."""
    verdicts = dict.fromkeys(locks, "wheels")
    notes = []
    for (platform, python), lock in locks.items():
        for package in tomllib.loads(lock)["packages"]:
            if package.get("wheels"):
                continue
            note = f"{platform}, Python {python}: {package['name']} {package['version']} has no wheel"
            if is_known_gap(package["name"], platform, python):
                notes.append(f"{note} (a known gap)")
                if verdicts[platform, python] == "wheels":
                    verdicts[platform, python] = "gap"
            else:
                notes.append(note)
                verdicts[platform, python] = "FAILS"
    print(f"{'':24}", *(f"{python:>6}" for python in PYTHONS))
    for platform in PLATFORMS:
        print(f"{platform:24}", *(f"{verdicts[platform, python]:>6}" for python in PYTHONS))
    for note in notes:
        print(note)
    return "FAILS" not in verdicts.values()


def main(pyproject: Path) -> int:
    with ThreadPoolExecutor(4) as pool:
        jobs = {target: pool.submit(resolve, pyproject, *target) for target in product(PLATFORMS, PYTHONS)}
    return 0 if report({target: job.result() for target, job in jobs.items()}) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "pyproject.toml"))

"""Finds the bundled folders: inside the package once installed, beside it in a checkout."""

from pathlib import Path


def bundled(name: str) -> Path:
    package = Path(__file__).parents[1]
    # The checkout comes first: an editable install holds a copy that goes stale.
    checkout = package.parent / name
    return checkout if (package.parent / "pyproject.toml").exists() and checkout.is_dir() else package / name

"""This module recognises files and folders that a build makes again, or that are temporary."""

import posixpath
import re

from watcher.model.paths import is_windows, within

_TEMPORARY = re.compile(
    r"(?:(?:/private)?(?:/var)?/tmp|/var/folders|/dev/shm|/var/lib/apt/lists|/var/cache|\$\{?(?:TMPDIR|TE?MP)\b[^/]*|/c/.*/appdata/local/temp)/[^/]"
)
_MAX_NAME_CHARS = 255
_GIT_BASH_DRIVE = re.compile(r"/[A-Za-z]/")
_GENERATED = re.compile(
    r"""node_modules | bower_components | __pycache__ | \.?venv[\w.-]* | \.(?:tox|nox|eggs|hypothesis|gradle|build)
    | \.?(?:\w+[_-])?cache | \.(?:next|nuxt|output|turbo|vite|svelte-kit|astro|angular|expo|docusaurus|dart_tool)
    | \.(?:nyc_output|terraform|ipynb_checkpoints|DS_Store) | \.?coverage | htmlcov | test-results | playwright-report
    | DerivedData | Pods | \.?te?mp(?:[_-].+)? | .+[_-]te?mp | \$\{?\w*(?:(?<![a-z])te?mp|build|dist)(?:_?dir)?\}?
    | package-lock\.json | pnpm-lock\.yaml | .+\.lockb? | coverage\.\w+
    | .*\.(?:egg-info|dist-info|dSYM|tsbuildinfo|py[co]|py\[co\]|o|class|te?mp|log|orig|swp)""",
    re.VERBOSE | re.IGNORECASE,
)
# Outside the project, a folder of such a name may well hold people's work.
_BUILD_OUTPUT = re.compile(r"_?build(?:[_-].+)?|cmake-build-.+|dist(?:[_-].+)?|target|out|obj|_site", re.IGNORECASE)


def _as_on_posix(path: str) -> str:
    """Spells `C:\\Work` as `/c/work`, as Git Bash may also write it."""
    if is_windows(path):
        path = "/" + path.replace(":", "", 1).lower()
    elif _GIT_BASH_DRIVE.match(path):
        path = path.lower()
    return path.replace("\\", "/")


def is_disposable(path: str, project: str) -> bool:
    """Tells whether deleting a path loses nothing. A project that lies in a temporary folder is not temporary."""
    project = _as_on_posix(project)
    path = posixpath.normpath(within(_as_on_posix(path), project))
    folder = path.removesuffix("/*")
    holds_project = (project + "/").startswith(folder + "/") and path != "/tmp/*"
    if holds_project:
        return False
    if _TEMPORARY.match(path):
        return True
    names = [name.rstrip("*") for name in folder.split("/") if len(name) <= _MAX_NAME_CHARS]
    is_outside_project = path.startswith(("/", "~", "$HOME", "..", "%", "$env:"))
    if is_outside_project:
        return "node_modules" in names or (len(names) > 2 and _is_generated(names[-1]))
    if names[0].startswith("$") and len(names) == 1 and path.endswith("/*"):
        return False  # were the variable empty, that would be everything
    # Among sources, `target` and `cache` are the names of modules.
    return any(
        _is_generated(name) and not ("src" in names[:index] and name.isalpha()) for index, name in enumerate(names)
    )


def _is_generated(name: str) -> bool:
    return bool(_GENERATED.fullmatch(name) or _BUILD_OUTPUT.fullmatch(name))

"""Changes a real repository, and logs each step the way Claude Code 2.1.358 does."""

import difflib
import re
import shutil
import subprocess

from testkit.logwriter import Writer
from tests.support.history import command
from tests.support.systems import require_git


def git(folder, *words, **options):
    require_git()
    return subprocess.run(["git", *words], cwd=folder, capture_output=True, check=False, **options)


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes().decode() for path in files}


def hunks(before, after):
    found = []
    for line in list(difflib.unified_diff(before.splitlines(True), after.splitlines(True)))[2:]:
        if at := re.match(r"@@ -(\d+)(?:,(\d+))? \+(\d+)", line):
            found.append({"oldStart": int(at[1]), "oldLines": int(at[2] or 1), "newStart": int(at[3]), "lines": []})
        else:
            found[-1]["lines"] += [line[:-1]] if line.endswith("\n") else [line, "\\ No newline at end of file"]
    return found


def tool_hunks(before, after):
    return hunks(*(re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text) for text in (before, after)))


class Workbench:
    def __init__(self, home, folder, files, inner=""):
        """`inner`: the folder of the repository that the session runs in."""
        self.top, self.folder, self.inner = folder / "repository", folder / "repository" / inner, inner
        self.folder.mkdir(parents=True)
        for name, text in files.items():
            self._put(name, text)
        for words in (["init", "-q"], ["add", "."]):
            git(self.top, *words)
        self.first = shutil.copytree(self.top, folder / "first") / inner
        self.main = self.log = Writer.within(home / "config", folder.name, str(self.folder))
        self.backups = home / "config" / "file-history" / folder.name
        self.logs_whole_files = self.logs_shell_diffs = True
        self.log.prompt("Change things")

    def _put(self, name, text):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def text(self, name):
        return (self.folder / name).read_bytes().decode().replace("\r\n", "\n")

    def _result(self, call, words, extra):
        self.log.result(call, words, extra=None if self.log.agent_id else extra)

    def _tool(self, tool, name, text, extra, **given):
        path = self.folder / name
        before = self.text(name) if path.exists() else None
        if before is not None and not (backup := self.backups / f"{name.replace('/', '-')}@v1").exists():
            backup.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, backup)
        self._put(name, text)
        patch = [] if before is None else tool_hunks(before, self.text(name))
        extra |= {"originalFile": before if self.logs_whole_files else None, "structuredPatch": patch}
        words = "File created successfully" if before is None else f"The file {path} has been updated successfully."
        self._result(self.log.call(tool, file_path=str(path), **given), words, extra)

    def read(self, name, offset=None, limit=None):
        rows, start = self.text(name).removeprefix("\ufeff").split("\n"), offset or 1
        shown = rows[start - 1 :][:limit]
        file = {"content": "\n".join(shown), "startLine": start, "totalLines": len(rows)}
        part = {"offset": offset, "limit": limit} if limit else {}
        call = self.log.call("Read", file_path=str(self.folder / name), **part)
        self._result(call, "\n".join(f"{number}\t{row}" for number, row in enumerate(shown, start)), {"file": file})

    def edit(self, name, old, new):
        text = self.text(name)
        gone = old + "\n" * (not new and not old.endswith("\n") and f"{old}\n" in text)
        ending = "\r\n" if b"\r\n" in (self.folder / name).read_bytes() else "\n"
        self._tool("Edit", name, text.replace(gone, new, 1).replace("\n", ending), {}, old_string=old, new_string=new)

    def write(self, name, text):
        kind = "update" if (self.folder / name).exists() else "create"
        self._tool("Write", name, text, {"type": kind, "content": text}, content=text)

    def shell(self, script):
        before = tree(self.folder)
        subprocess.run(script, shell=True, cwd=self.folder, check=True)
        after, files = tree(self.folder), []
        for name in sorted(name for name in before | after if before.get(name) != after.get(name)):
            found = hunks(before.get(name, ""), after.get(name, ""))
            if found:
                found[-1]["lines"][-1] = found[-1]["lines"][-1].removesuffix("\r")
            path = str(self.folder / name)
            files.append(
                {"filePath": path, "hunks": found, "created": name not in before, "deleted": name not in after}
            )
        named = {"changedFiles": [file["filePath"] for file in files]}
        named |= {f"{what}Files": [file["filePath"] for file in files if file[what]] for what in ("created", "deleted")}
        shown = [file for file in files if file["hunks"]][:5]
        logged = {"bashEditDiff": {"files": shown, "moreFiles": len(files) - len(shown), **named}}
        self._result(
            self.log.call("Bash", command=script), "", {"stdout": ""} | (logged if self.logs_shell_diffs else {})
        )

    def export(self):
        done = command("export", self.main.path, "--format", "patch")
        assert done.status == 0, done.errors
        return done

    def apply(self, patch):
        """To the repository as it first was."""
        return git(self.first, "apply", "--allow-empty", input=patch.encode())

    def assert_exact(self):
        done = self.export()
        assert "Warning" not in done.errors
        applied = self.apply(done.out)
        assert applied.returncode == 0, (applied.stderr, done.out)
        assert tree(self.first) == tree(self.folder)
        return done.out

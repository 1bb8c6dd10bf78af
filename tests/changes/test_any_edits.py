"""However a repository is changed, the patch gives the final tree or says why not."""

import random
import re
import shlex

import pytest

from tests.changes.workbench import Workbench, git, tree
from tests.support.read import exported


def some_text(dice, mark):
    indent, ending = dice.choice(["", "    ", "\t"]), dice.choice(["\n", "\n", "\r\n"])
    lines = [dice.choice([f"{indent}{mark}_{n} = {n}"] * 4 + ["", "}"]) for n in range(dice.choice([2, 9, 40]))]
    return ending.join([f"top {mark}", *lines, f"end {mark}"]) + ending * (dice.random() < 0.8)


def edit_somewhere(bench, dice, name, mark):
    text = bench.text(name)
    lines = text.splitlines(True)
    start = dice.randrange(len(lines) or 1)
    old = "".join(lines[start : start + dice.randint(1, 3)])
    old = dice.choice([old, old.strip()])
    if not old or text.count(old) != 1:
        return
    if dice.random() < 0.8:
        bench.read(name, *dice.choice([(), (max(1, start - 4), 14)]))
    bench.edit(name, old, dice.choice([f"{mark}\n", f"{mark} é\n{old}", f"{old}{mark}\n", f"{old}{old}", ""]))


def work(bench, dice, uses_shell):
    for step in range(dice.randint(2, 14)):
        name, mark = dice.choice(sorted(tree(bench.folder))), f"step{step}"
        quoted = shlex.quote(name)
        is_delegated = dice.random() < 0.15
        if is_delegated:
            bench.log = bench.main.spawn("helper", "Help", f"Do {mark}")
        match dice.choice(["edit"] * 7 + ["write", "create"] + ["shell"] * 3 * uses_shell):
            case "edit":
                edit_somewhere(bench, dice, name, mark)
            case "write":
                bench.read(name)
                bench.write(name, bench.text(name)[: dice.randrange(200)] + f"{mark}\n")
            case "create":
                bench.write(f"new/{mark}.py", dice.choice(["", some_text(dice, mark)]))
            case "shell":
                scripts = [f"git add . && git mv {quoted} {mark}.txt", f"mv {quoted} {mark}.txt", f"rm {quoted}"]
                scripts += [f"sed -i 's/ = /=/' {quoted}", f"sed -i '1i {mark}' {quoted}", f"echo made > {mark}.txt"]
                scripts += [rf"sed -i 's/\r$//' {quoted}"]
                bench.shell(dice.choice(scripts[3 * (len(tree(bench.folder)) < 3) :]))
        if is_delegated:
            bench.main.collect(bench.log, "Done.")
            bench.log = bench.main


def try_one(home, folder, seed):
    """True where it needed no warning."""
    dice = random.Random(seed)
    files = {name: some_text(dice, name[0]) for name in ("a.py", "b c.go", "src/é.txt")}
    bench = Workbench(home, folder, files, inner=dice.choice(["", "", "packages/shop"]))
    bench.logs_whole_files, bench.logs_shell_diffs = dice.random() < 0.6, dice.random() < 0.5
    work(bench, dice, uses_shell=dice.random() < 0.6)
    done, first = bench.export(), tree(bench.first)
    applied = bench.apply(done.out)
    if not re.search("May be wrong|may have written", done.errors):
        assert applied.returncode == 0, (seed, applied.stderr, done.out)
    if "Warning" in done.errors:
        return False
    assert tree(bench.first) == tree(bench.folder), (seed, done.out)
    for file in exported(bench.main)["summary"]["files_changed"]:
        texts = first.get(file.get("was", file["name"]), ""), tree(bench.folder).get(file["name"], "")
        if "\r" not in "".join(texts):
            added, removed = counted_by_git(folder, texts)
            assert added - file["added"] == removed - file["removed"] >= 0, (
                seed,
                file,
            )  # git's is not always the least
    return True


def counted_by_git(folder, texts):
    for name, text in zip("ab", texts, strict=True):
        (folder / name).write_text(text)
    counts = git(folder, "diff", "--no-index", "--minimal", "--numstat", "a", "b").stdout.split()[:2]
    return list(map(int, counts)) or [0, 0]


@pytest.mark.parametrize("batch", range(4))
def test_the_patch_gives_the_final_tree_or_warns(home, tmp_path, batch):
    seeds = range(25 * batch, 25 * batch + 25)
    exact = sum(try_one(home, tmp_path / f"run-{seed}", seed) for seed in seeds)
    assert exact >= len(seeds) / 3  # a patch that always warns would pass the rest

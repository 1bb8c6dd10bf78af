"""A shell script, read as the commands that it would run."""

import shlex
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.systems import needs_sh
from tests.support.work import lines_run
from watcher.shell.posix import commands_in

# In each script, the programs whose names are single capitals are the ones that can run, in this order.
SCRIPTS = [
    "A; B && C || D | E & F\nG |& H",
    "if A; then B; elif ! C; then D; else E; fi",
    "while A; do B; done < in; until C\ndo D\ndone",
    "for x in no $(A) not; do B; done; for y do C; done; for ((i = 0; i < 3; i++)); do D; done",
    "case $(A) in no|not) B ;;\n (nor) C;& *) D\nesac; E",
    "A $(case no in not) B;; esac) no",
    "no() { A; }; function not { B; }; function nor() ( C )",
    "[[ -f no && ( not < $(A) ) ]] && B; [ no = not ] || C; (( no > $(D) )); E $((no + 1))",
    "((A; B) | C)",
    "x=$(A) y=`B` C no; export z=$(D) not; local -a list=(no not); E",
    "A 'no; not' \"no $(B \"not)\") `C`\" no\\;not $'no\\'; not' ${x:-$(D)} # no; not\nE no#not",
    "A \\\n  no && \\\r\n B",
    "A <(B no) >(C) 2>&1 &>no; <not D",
    "A <<'END' | B\nno $(not)\n  END\nnor\nEND\nC",
    "A <<-END; B <<ALL\n\tno $(C)\n\tEND\nnot `D` it's\nALL\nE",
    'A -m "$(B <<\'END\'\nno) " not\nEND\n)" && C',
    "A !(no|not) *(.) && B",
    "A ) B; C 'no",
    "[[ $x =~ (#|no) ]] && A",
    "A ${x//'}'/}; B \"${x:-it's}\"; C",
    "x=(no $(A)/not\n nor # (never)\n); y=($(B)); time { C; }",
    "A $(( ($(B) - no) / 60 )) $(( (1 << (no - (1))) ))\nC",
    "[[ -f no &&\n  -d not ]] && A",
    "A <<END\nEND) no\nEND\nB",
]


@pytest.mark.parametrize("script", SCRIPTS)
def test_commands_are_told_from_other_words(script):
    names = [command.words[0] for command in commands_in(script)]
    assert "".join(names) == "ABCDEFGH"[: len(names)]
    assert chr(ord("A") + len(names)) not in script.replace("END", "").replace("ALL", "")


def test_a_command_knows_its_pipe_its_files_its_input_and_its_subshell():
    script = 'd=out; (cd $d && cat <<< hi | tee "${d}/a" $(date) > b more); ls'
    enter, cat, tee, date, listing = commands_in(script)
    assert (enter.words, tee.words) == (["cd", "out"], ["tee", "out/a", "$(date)", "more"])
    assert (tee.source, tee.inner, tee.files, cat.here_text, listing.source) == (cat, [date], ["b"], "hi", None)
    assert [script[one.subshell_end :] for one in (enter, date, listing)] == ["; ls", " > b more); ls", ""]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("G='git -C a'; SUDO=; $SUDO $G reset \"$G\"", ["git", "-C", "a", "reset", "git -C a"]),
        ('line=(git reset); line+=(--hard); "${line[@]}"', ["git", "reset", "--hard"]),
        ("D=src; D=/tmp make; (D=/tmp); rm $D", ["rm", "src"]),
        ("D=/tmp/x; D+=/y; rm $D", ["rm", "/tmp/x/y"]),
        ("D=src E=$D; D=/tmp make $D; rm $D $E", ["rm", "src", "src"]),
        ("D=/tmp; read D; rm $D", ["rm", "$D"]),
        ('for d in a b; do rm /tmp/$d "$d.o"; done', ["rm", "/tmp/a\0/tmp/b", "a.o\0b.o"]),
    ],
)
def test_variables_are_filled_in_as_the_shell_would(script, words):
    assert commands_in(script)[-1].words == words


QUOTED = ["a", "'b c;'", '"d \\" \\$ \\e|"', "\\ ", "\\;", '""', "$v/", '"${v}"', "'$v'", "你", "a#", " ", " ", "\\\n"]


@settings(max_examples=60)
@needs_sh
@given(st.lists(st.sampled_from(QUOTED), max_size=10))
def test_words_are_those_that_bash_passes_on(pieces):
    script = f"v=value; printf {shlex.quote('%s~')} first {''.join(pieces)}"
    passed = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8", check=True).stdout
    assert commands_in(script)[0].words[2:] == passed.split("~")[:-1]


MARKS = [*"(){}[]|;&'\"`$<>#=\n \\", "<<E\n", "E\n", "case a in ", ";;", "for a in ", "$(", "${", "((", "[[ ", "<("]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(MARKS), max_size=25))
def test_no_mistake_breaks_the_reader(pieces):
    assert commands_in("git reset --hard\n" + "".join(pieces))[0].words == ["git", "reset", "--hard"]


@pytest.mark.parametrize("piece", [")", "(", "a=(", "<<E\n", "<<E ", "A=$A$A;", "$(", '"${', "<(", "`", "[[ ", "a "])
def test_the_work_grows_no_faster_than_the_script(piece):
    short, long = (lines_run(lambda count=count: commands_in("A=a; " + piece * count)) for count in (400, 1600))
    assert long < 5 * short

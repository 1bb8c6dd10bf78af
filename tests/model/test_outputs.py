"""What went wrong, and when two errors are the same."""

import subprocess
import sys

import pytest

from watcher.model.outputs import could_not_start, error_line, folded_error


def test_the_exception_at_the_end_of_a_real_traceback():
    program = "print('error: no matter', flush=True)\ntry: {}['a']\nexcept KeyError: int('x')"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=False)
    assert error_line(ran.stdout + ran.stderr) == "ValueError: invalid literal for int() with base 10: 'x'"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("", ""),
        ("Exit code 1\n\n", ""),
        ("Exit code 128\r\nCloning\r\n\x1b[31mfatal:\x1b[0m no such remote\r\n", "fatal: no such remote"),
        ('npm error code 1\nnpm error\nnpm error Missing script: "x"', 'npm error Missing script: "x"'),
        ("Compiling a\nerror[E0432]: unresolved import\nerror: no build", "error[E0432]: unresolved import"),
        ("> tsc\nFound\na.ts(1,2): error TS2304: No name", "a.ts(1,2): error TS2304: No name"),
        ("=== RUN TestA\n--- FAIL: TestA (0.00s)\nFAIL", "--- FAIL: TestA (0.00s)"),
        ('$ lint\nTwo unused names\nerror: script "lint" exited with code 1', "Two unused names"),
        ("To here\n ! [rejected] a -> a (fetch first)\nerror: failed to push", "! [rejected] a -> a (fetch first)"),
        ("<tool_use_error>Not found.\nString: a\nerror: b</tool_use_error>", "Not found."),
        ("<tool_use_error>Bad input:\n`path` is missing</tool_use_error>", "Bad input: `path` is missing"),
        ("Check failed:\\n\\nNot formatted.\\nRun it.", "Check failed: Not formatted."),
        ('{"error": "No such table"}', "No such table"),
        ("fine\n" * 500_000 + "Error: at last", "Error: at last"),
    ],
    ids=lambda value: value[:30],
)
def test_error_line(output, expected):
    assert error_line(output) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("src/a.ts(6,33): error TS2304: Cannot find 'x'.", "<path>(<n>): error TS2304: Cannot find 'x'."),
        ("error[E0432]: in main.rs:4:1", "error[E0432]: in <path>:<n>:<n>"),
        ("error: unrecognized subcommand 'bun'", "error: unrecognized subcommand 'bun'"),
        (r"Cannot open C:\Users\ada\a.txt after 1.5s", "Cannot open <path> after <n>s"),
        ("Cannot find module '@acme/shop'", "Cannot find module '@acme/shop'"),
        ("bad object 3f2a9c1 in 123e4567-e89b-12d3-a456-426614174000", "bad object <id> in <id>"),
        ("HTTP 404 from https://example.com/a?b=1.", "HTTP 404 from <url>."),
        ("503 Service Unavailable at line 404", "503 Service Unavailable at line <n>"),
        ("File does not exist. Did you mean a.py?", "File does not exist."),
        ("File does not exist. Note: your current working directory is /a.", "File does not exist."),
        ("String to replace not found in file. String: a = 1", "String to replace not found in file."),
    ],
)
def test_folded_error(line, expected):
    assert folded_error(line) == expected


@pytest.mark.parametrize(
    "output",
    [
        "/bin/bash: line 1: bun: command not found",
        "(eval):1: command not found: bun",
        "sh: 1: vitest: not found",
        "error: unrecognized subcommand 'bun'\n\nUsage: rtk <COMMAND>",
        "ls: unrecognized option '--tree'",
        "unknown flag: --all",
        'npm error Missing script: "test"',
        "'bun' is not recognized as an internal or external command,",
        "bun : The term 'bun' is not recognized as the name of a cmdlet",
        "/usr/bin/python3: No module named pytest",
    ],
)
def test_a_command_that_never_ran(output):
    assert could_not_start(output)


@pytest.mark.parametrize(
    "output",
    [
        "",
        "3 passed",
        'cli.py:12:    print("command not found")',
        "docs/faq.md:3: command not found means that it is not installed",
        "src/cli.go:40: unknown command 'x'",
        "✓ rejects an unknown option '--x'",
        "bash: a: command not found\n" + "it went on\n" * 200,
    ],
    ids=lambda value: value[:30],
)
def test_a_command_that_ran(output):
    assert not could_not_start(output)

"""Words a command for a person to paste: for a POSIX shell, or for PowerShell, which every Windows has."""

import re
import shlex
import sys

# PowerShell takes the curly quotes for quotes too. The other marks would act if the command were pasted into cmd.
_UNSAFE = re.compile("(['\u2018\u2019\u201a\u201b\"&|<>^%!])")
_PLAIN_WORD = re.compile(r"[\w/-]{1,200}", re.ASCII)


def quoted_for_powershell(text: str) -> str:
    pieces = _UNSAFE.split(text)
    if len(pieces) == 1:
        return f"'{text}'"
    spelled = (f"[char]{ord(piece)}" if _UNSAFE.fullmatch(piece) else f"'{piece}'" for piece in pieces)
    return f"({' + '.join(spelled)})"


def command_line(*words: str) -> str:
    """Gives the command that runs a program with these arguments in this system's shell."""
    if sys.platform != "win32":
        return shlex.join(words)
    line = " ".join(word if _PLAIN_WORD.fullmatch(word) else quoted_for_powershell(word) for word in words)
    return line if _PLAIN_WORD.fullmatch(words[0]) else f"& {line}"  # a quoted word alone would only be printed


def and_then(first: str, second: str) -> str:
    """Gives the command that runs the second only if the first has worked. Windows' own PowerShell has no `&&`."""
    return f"{first}; if ($?) {{ {second} }}" if sys.platform == "win32" else f"{first} && {second}"


def removing(path: str) -> str:
    if sys.platform == "win32":
        return command_line("Remove-Item", "-LiteralPath", path)
    return command_line("rm", path)


def moving(path: str, new_path: str) -> str:
    """Gives the command that moves a file, also where that replaces another."""
    if sys.platform == "win32":
        return command_line("Move-Item", "-Force", "-LiteralPath", path, "-Destination", new_path)
    return command_line("mv", path, new_path)

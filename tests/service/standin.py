"""Stands in for systemctl, loginctl, launchctl and schtasks. It notes each call, and really runs the service.

Like a real manager, it gives the service none of the installing shell's variables.
"""

import json
import os
import plistlib
import shlex
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import psutil

folder = Path(sys.argv[1])
program, *words = sys.argv[2:]
registered = folder / "registered"
pid_file = folder / "pid"


def job_of(text):
    """Gives the command and the variables of a unit, an agent or a task."""
    if program == "launchctl":
        agent = plistlib.loads(text)
        return agent["ProgramArguments"], agent["EnvironmentVariables"]
    if program == "schtasks":
        action = ElementTree.fromstring(text).find(".//{*}Exec")
        if sys.platform == "win32":
            return f"{action.findtext('{*}Command')} {action.findtext('{*}Arguments')}", {}
        return [sys.executable, *shlex.split(action.findtext("{*}Arguments"))], {}
    lines = [line.replace("%%", "%").partition("=") for line in text.decode().splitlines()]
    variables = [shlex.split(value)[0].split("=", 1) for key, _, value in lines if key == "Environment"]
    return next(shlex.split(value) for key, _, value in lines if key == "ExecStart"), dict(variables)


def start():
    command, variables = job_of(registered.read_bytes())
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    of_windows = {
        name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "PYTHONPYCACHEPREFIX") if name in os.environ
    }
    environment = {"HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder), **of_windows, **variables}
    pid_file.write_text(str(subprocess.Popen(command, env=environment, cwd="/", start_new_session=True, **quiet).pid))


def stop():
    if pid_file.exists():
        try:
            process = psutil.Process(int(pid_file.read_text()))
            (process.kill if program == "schtasks" else process.terminate)()
            while process.is_running() and (sys.platform == "win32" or process.status() != psutil.STATUS_ZOMBIE):
                time.sleep(0.02)
        except psutil.NoSuchProcess:
            pass
        pid_file.unlink()


with (folder / "calls").open("a") as calls:
    print(json.dumps([program, *words]), file=calls)
verb = next(word for word in words if word != "--user")
if verb in os.environ.get("FAILING", "").split():
    sys.exit(f"{verb}: it went wrong")
asks_for_service = verb in ("cat", "print", "/Query") and "agent-watcher" in words[-1]
if asks_for_service and not registered.exists():
    sys.exit(1)
if (program, verb) in (("systemctl", "enable"), ("launchctl", "bootstrap"), ("schtasks", "/Create")):
    registered.write_bytes(Path(next(word for word in words if "." in word)).read_bytes())
if verb in ("stop", "restart", "bootout", "/End"):
    stop()
if verb in ("restart", "bootstrap", "/Run"):
    start()
if verb in ("disable", "bootout", "/Delete"):
    registered.unlink()

"""A PIN: four or more digits after that word. A pin of a chip has fewer."""

import re
from collections.abc import Iterator

from watcher.export.redact.findings import Finding, Rule, line_before
from watcher.export.redact.values import pin_reach

_PIN = re.compile(
    r"""(?:(?<![A-Za-z])[mMtT]?|(?<=[a-z])(?=[PO]))(?i:(?:pin|otp|passcode)(?:[ _-]?(?:code|number|码))?
    (?:[ ](?:for|of|to|on)(?:[ ][\w'-]{1,20}){1,3}?)?(?:[ ](?:is|was|to)(?:[ ]now|[ ]set[ ]to)?)?)
    [\s\\"'`*:：=>|,\]是为]{1,30}(\d{4,12})(?![\w-]|[.:]\d)""",
    re.VERBOSE,
)
_AS_A_VERB = re.compile(r"\b(?:should|must|can|will|to|we|I) \Z")


def _find(text: str, at: int) -> Iterator[Finding]:
    if found := _PIN.match(text, at) or _PIN.match(text, max(0, at - 1)):
        reach = pin_reach(found[1])
        if "\n" not in found[0] and not _AS_A_VERB.search(text, max(0, at - 8), at):
            yield Finding(found[1], "password", reach, line_before(text, found.start(1)) if reach == "here" else "")


RULES = (Rule(("pin", "otp", "passcode"), _find),)

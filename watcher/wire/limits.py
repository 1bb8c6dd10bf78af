"""How much a request or a reply may hold, and what comes first in it.

web/base/limits.js is generated from this, for the page and its exports.
"""

# The statuses of a session at work, the most urgent first. A session has the most urgent one of its agents.
STATUSES_BY_URGENCY = ("needs_you", "stalled", "working")

MAX_QUERY_CHARS = 500
MAX_HITS = 10_000
MAX_COPIED_CHARS = 4 << 20
# On either side of the card that a page is asked around.
MAX_SIDE_CARDS = 300

SNAPSHOT_CARDS = 100
# Of each subagent that hangs in a snapshot, and of all of them together. The page asks for more as they open.
RUNNING_AGENT_CARDS, FINISHED_AGENT_CARDS, SUBAGENT_CARDS = 12, 6, 300

# Of a message, a reason or an answer that is sent to a session.
MAX_TYPED_CHARS = 100_000

MAX_NAME_CHARS = 120
MAX_PAST_SESSIONS = 5000
# Models or projects with a colour of their own in the chart.
STACKED_GROUPS = 6

# The latest of a session, and of those the latest on the board.
MAX_ALERTS, ALERTS_LISTED = 500, 20

TOOLS_COUNTED = 200
SLOWEST_CALLS = 10
LONGEST_WAITS = 5
# Links to a file's latest edits; its counts cover all of them.
EDITS_LISTED = 50
SIDE_PASSAGES = 16
SHOWN_OF_RUN = 3
SHELL_CALLS_JUDGED = 2000
CONTEXT_POINTS = 300
CONTEXT_FILLS = 3000

"""Sets how much a request or a reply may hold, and what comes first in it.

web/base/limits.js is generated from this, for the page and its exports.
"""

# The statuses of a session at work, the most urgent first. A session has the most urgent one of its agents.
STATUSES_BY_URGENCY = ("needs_you", "stalled", "working")

MAX_QUERY_CHARS = 500
MAX_HITS = 10_000
MAX_COPIED_CHARS = 4 << 20
# A page holds at most this many cards on either side of the one that it is asked around.
MAX_SIDE_CARDS = 300

SNAPSHOT_CARDS = 100
# A snapshot holds this many cards of each subagent, and of all of them together. The page asks for more as they open.
RUNNING_AGENT_CARDS = 12
FINISHED_AGENT_CARDS = 6
SUBAGENT_CARDS = 300

# So much of the end of a started program's terminal is shown.
MAX_SCREEN_CHARS = 8000
# A message, a reason or an answer that is sent to a session may be this long.
MAX_TYPED_CHARS = 100_000

MAX_NAME_CHARS = 120
MAX_PAST_SESSIONS = 5000
MAX_RANKED_SESSIONS = 1000
# This many models or projects have a colour of their own in the chart.
STACKED_GROUPS = 6

# A session keeps its latest alerts, and the board lists the latest of those.
MAX_ALERTS, ALERTS_LISTED = 500, 20

TOOLS_COUNTED = 200
SLOWEST_CALLS = 10
LONGEST_WAITS = 5
# A file links to this many of its latest edits; its counts cover all of them.
EDITS_LISTED = 50
SIDE_PASSAGES = 16
SHOWN_OF_RUN = 3
# Only this many of a session's latest shell commands are examined for changes to files.
SHELL_CALLS_JUDGED = 2000
CONTEXT_POINTS = 300
CONTEXT_FILLS = 3000
# On the page and the board, a receipt lists this many of its latest commits, pull requests and checks.
RECEIPT_LISTED = 10

// Generated from watcher/wire/ by `python -m scripts.wire_types`. Do not edit.

export type Wire =
  | AlertWords
  | Alert
  | AlertsSection
  | Approval
  | LineChanges
  | CheckMark
  | ResultHead
  | ToolResult
  | ToolHead
  | ToolState
  | Tool
  | NoticeFacts
  | Notice
  | CardHead
  | Card
  | PartFacts
  | PartPage
  | HistoryState
  | KeepingState
  | Drop
  | Machine
  | PlanUsage
  | PlanWindow
  | PlanAlert
  | About
  | ExcerptFacts
  | Agent
  | Tokens
  | Listing
  | IdleCache
  | Steering
  | SentMessage
  | Doing
  | StatusFacts
  | Figures
  | Killed
  | Pending
  | Held
  | Always
  | Question
  | Option
  | Receipt
  | Check
  | Commit
  | PullRequest
  | Terminal
  | OpenStatus
  | Agents
  | Snapshot
  | BoardChange
  | Failure
  | Nothing
  | Event
  | Session
  | Usage
  | UsageRow
  | SessionUsage
  | PastSession
  | SessionWithReceipt
  | Match
  | MatchedSession
  | HitDetails
  | FoundSession
  | Ranked
  | Choices
  | PastSessions
  | Period
  | Block
  | UsageReport
  | ToolUse
  | CauseCost
  | StepLink
  | CostlyRebuild
  | Avoidable
  | UsageDetails
  | UsageFile
  | Notes
  | DayOverBudget
  | Progress
  | CallRun
  | Passage
  | PassagePage
  | DiffPiece
  | FileDiff
  | PatchWarning
  | Patch
  | ShellEffect
  | ShellEffects
  | ContextPoint
  | ContextFill
  | Compaction
  | ContextSection
  | Outcomes
  | ReceiptSection
  | CacheRebuild
  | SpentBefore
  | SpendSection
  | Overview
  | CostSection
  | ContextSize
  | Cost
  | ModelCost
  | FileEdit
  | FileFacts
  | TodosSection
  | TodoItem
  | Wait
  | RecordingHead
  | RecordedFrame
  | RecordedPart
  | BodyVersion
  | RecordedBody
  | TimeSeries
  | RecordedPiece
  | RecordedDiff
  | RecordedFile
  | RecordedContext
  | RecordedTodos
  | RecordedCost
  | RecordedOutcomes
  | ActiveStretches
  | JobResult
  | MaskedValue
  | CardPage
  | OneCard
  | NearestCard
  | CardBody
  | CardText
  | CardCounts
  | ToolsUsed
  | Hit
  | SomeHits
  | LastHits
  | SessionHit
  | SessionHits
  | SearchEnd
  | Opening
  | Frames
  | PlayTime
  | TurnPrompts
  | ExportProgress
  | ExportReady
  | SessionList
  | DigestTotals
  | Digest
  | MakingStep
  | Origins
  | TroubleExample
  | Trouble
  | Troubles
  | TroublesPage
  | CopiedReport
  | StatusReport
  | SessionFacts
  | CurrentState
  | StartChoices
  | Start
  | TimeTotals
  | TimeSection
  | ChangedFile
  | FilesSection
  | Filter
  | Selection
  | Design
  | DesignTodo
  | Supervisor
  | DesignTopology
  | DesignNode
  | Position
  | DataMapping
  | DesignEdge
  | Fault
  | NodeState
  | Span
  | OpenCall
  | Permission
  | ModelWait
  | Backoff
  | BoardRun
  | Run
  | Spending
  | RunEvent
  | NodeKind
  | Outcome
  | CallStatus
  | Category
  | Topic
  | SkipReason
  | Role
  | Form
  | SessionStatus
  | AgentStatus
  | Cause
  | Problem
  | PendingKind
  | ActionCode
  | Obstacle
  | Level
  | Concern
  | AnchoredBy
  | Calendar
  | Stack
  | UsageKey
  | SessionOrder
  | TodoStatus
  | WaitCause
  | ExportFormat
  | SecretKind
  | FrontEnd
  | PatchFault
  | CheckKind
  | CheckOutcome
  | TestsState
  | RebuildCause
  | RecordingLine
  | Messages
  | Replies
  | EarlyReplies
  | SessionRequestName;
export type Event =
  | {
      agent_id: string | null;
      content: Agents;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "topology_created" | "agents_patched";
    }
  | {
      agent_id: string | null;
      content: Snapshot;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "snapshot";
    }
  | {
      agent_id: string | null;
      content: Card;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "node_appended" | "node_patched";
    }
  | {
      agent_id: string | null;
      content: OpenStatus;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "status";
    }
  | {
      agent_id: string | null;
      content: About;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "session";
    }
  | {
      agent_id: string | null;
      content: BoardChange;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "board";
    }
  | {
      agent_id: string | null;
      content: Nothing;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "pong";
    }
  | {
      agent_id: string | null;
      content: Failure;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "error";
    }
  | {
      agent_id: string | null;
      content: unknown;
      cursor?: string;
      id?: number;
      run_id: string | null;
      timestamp: string | null;
      type: "reply";
    };
export type NodeKind =
  "User_Query" | "Agent_Thinking" | "Agent_Message" | "Tool_Use" | "Agent_Child" | "Agent_End" | "Notice";
export type Outcome = "running" | "ok" | "error" | "stopped";
export type CallStatus = "running" | "ok" | "error" | "stopped" | "unknown";
export type Category =
  | "shell"
  | "read"
  | "edit"
  | "search"
  | "web"
  | "spawn"
  | "workflow"
  | "skill"
  | "ask"
  | "plan"
  | "todo"
  | "poll"
  | "other";
export type Topic =
  | "summary"
  | "compaction"
  | "background"
  | "teammate"
  | "message"
  | "hook"
  | "interrupt"
  | "output"
  | "api_error"
  | "retry"
  | "note"
  | "skipped";
export type SkipReason = "not_json" | "cut_record" | "not_a_record" | "too_long" | "too_many_objects";
export type Role =
  | ""
  | "input"
  | "command"
  | "output"
  | "stderr"
  | "error"
  | "file"
  | "diff"
  | "links"
  | "todos"
  | "question"
  | "preview"
  | "answer"
  | "notes"
  | "plan"
  | "instruction"
  | "report"
  | "image"
  | "attached"
  | "record"
  | "cardless";
export type Form = "text" | "markdown" | "code" | "terminal" | "diff" | "list" | "checklist" | "image";
export type SessionStatus = "working" | "needs_you" | "stalled" | "done" | "failed";
export type AgentStatus = "working" | "needs_you" | "stalled" | "done" | "failed" | "pending" | "stopped" | "unknown";
export type Cause =
  | "tool"
  | "model"
  | "retry"
  | "agents"
  | "busy"
  | "permission"
  | "sandbox"
  | "question"
  | "plan"
  | "dialog"
  | "slow"
  | "silent"
  | "your_turn"
  | "finished"
  | "exited"
  | "cleared"
  | "interrupted"
  | "left"
  | "empty"
  | "api_error"
  | "died"
  | "foreign"
  | "unreadable"
  | "tool_or_wait"
  | "unreachable";
export type Problem = "missing" | "unreadable" | "too_large" | "foreign" | "fault";
export type PendingKind = "permission" | "question" | "plan";
export type ActionCode =
  | "ok"
  | "unreachable"
  | "unconfirmed"
  | "expired"
  | "gone"
  | "answered"
  | "over"
  | "arrived"
  | "queue_full"
  | "old_plugin"
  | "refused";
export type Obstacle = "only_read" | "only_feed" | "link_down" | "no_server" | "own_token" | "too_old";
export type Level = "note" | "warn" | "danger";
export type Concern =
  | "failures"
  | "rounds"
  | "reversals"
  | "delete"
  | "force_push"
  | "reset"
  | "clean"
  | "history"
  | "drop"
  | "download"
  | "disk"
  | "teardown"
  | "secret_read"
  | "secret_written"
  | "secret_used"
  | "context"
  | "session_cost"
  | "day_cost"
  | "pattern"
  | "claim";
export type AnchoredBy = "id" | "prompt" | "order" | "time" | "end";
export type Calendar = "day" | "week" | "month";
export type Stack = "project" | "model" | "program";
export type UsageKey = "day" | "week" | "month" | "project" | "model" | "program" | "session" | "block";
export type SessionOrder = "updated" | "title" | "project" | "cost";
export type TodoStatus = "pending" | "in_progress" | "completed" | "failed";
export type WaitCause = "model" | "permission" | "question" | "prompt";
export type ExportFormat = "json" | "md" | "html" | "zip" | "patch" | "receipt";
export type SecretKind = "token" | "password" | "private_key" | "cookie" | "email" | "home";
export type FrontEnd = "terminal" | "desktop" | "editor" | "program";
export type PatchFault =
  | "overwritten"
  | "removed"
  | "changed"
  | "unplaced"
  | "unlogged"
  | "twice"
  | "line_ends"
  | "indentation"
  | "shell"
  | "outside";
export type CheckKind = "test" | "lint" | "build";
export type CheckOutcome = "passed" | "failed" | "unknown";
export type TestsState = "passed" | "failed" | "edited_since" | "not_run" | "unknown";
export type RebuildCause = "pause" | "model" | "changed";
export type RecordingLine =
  | ["head", RecordingHead]
  | ["frame", RecordedFrame]
  | ["string", string]
  | ["body", RecordedBody]
  | ["time", TimeSeries]
  | ["file", RecordedFile]
  | ["command", ShellEffect]
  | ["context", RecordedContext]
  | ["alert", Alert]
  | ["todos", RecordedTodos]
  | ["cost", RecordedCost]
  | ["outcomes", RecordedOutcomes]
  | ["active", ActiveStretches]
  | ["spend", SpendSection];
export type SessionRequestName =
  | "window"
  | "filtered"
  | "nearest"
  | "node"
  | "body"
  | "text"
  | "find"
  | "counts"
  | "agent"
  | "overview"
  | "time"
  | "files"
  | "conversation"
  | "diff"
  | "patch"
  | "commands"
  | "context"
  | "todos"
  | "cost"
  | "receipt"
  | "spend"
  | "alerts"
  | "seek"
  | "play"
  | "step";

export interface AlertWords {
  concern:
    | "claim"
    | "clean"
    | "context"
    | "day_cost"
    | "delete"
    | "disk"
    | "download"
    | "drop"
    | "failures"
    | "force_push"
    | "history"
    | "pattern"
    | "reset"
    | "reversals"
    | "rounds"
    | "secret_read"
    | "secret_used"
    | "secret_written"
    | "session_cost"
    | "teardown";
  label: string;
  level: "danger" | "note" | "warn";
  subject: string;
}
export interface Alert {
  at: number;
  concern:
    | "claim"
    | "clean"
    | "context"
    | "day_cost"
    | "delete"
    | "disk"
    | "download"
    | "drop"
    | "failures"
    | "force_push"
    | "history"
    | "pattern"
    | "reset"
    | "reversals"
    | "rounds"
    | "secret_read"
    | "secret_used"
    | "secret_written"
    | "session_cost"
    | "teardown";
  denied_at?: number;
  dismissed?: boolean;
  id: string;
  label: string;
  level: "danger" | "note" | "warn";
  node_id: string;
  rule: string;
  subject: string;
  text: string;
}
export interface AlertsSection {
  alerts: Alert[];
}
export interface Approval {
  count: number;
  example: string;
  last_seen: string;
  rule: string | null;
  tool: string;
}
export interface LineChanges {
  added: number;
  overwrote?: boolean;
  removed: number;
}
export interface CheckMark {
  kind: "build" | "lint" | "test";
  outcome: "failed" | "passed" | "unknown";
}
export interface ResultHead {
  changes?: LineChanges;
  check?: CheckMark;
  exit?: "failed" | "unknown";
  headline: string;
  image?: boolean;
  lines: number;
  preview: string;
  quiet?: boolean;
  sums_up?: boolean;
  wrote?: LineChanges;
}
export interface ToolResult {
  changes?: LineChanges;
  check?: CheckMark;
  exit?: "failed" | "unknown";
  headline: string;
  image?: boolean;
  kind: "Tool_Result";
  lines: number;
  preview: string;
  quiet?: boolean;
  sums_up?: boolean;
  timestamp: string | null;
  wrote?: LineChanges;
}
export interface ToolHead {
  argument: string;
  category:
    | "ask"
    | "edit"
    | "other"
    | "plan"
    | "poll"
    | "read"
    | "search"
    | "shell"
    | "skill"
    | "spawn"
    | "todo"
    | "web"
    | "workflow";
  description: string;
  id: string;
  label: string;
  name: string;
  server: string;
  within?: string;
}
export interface ToolState {
  argument: string;
  background: boolean;
  category:
    | "ask"
    | "edit"
    | "other"
    | "plan"
    | "poll"
    | "read"
    | "search"
    | "shell"
    | "skill"
    | "spawn"
    | "todo"
    | "web"
    | "workflow";
  denied: boolean;
  description: string;
  duration_ms: number | null;
  id: string;
  label: string;
  name: string;
  server: string;
  started_at: string | null;
  status: "error" | "ok" | "running" | "stopped" | "unknown";
  within?: string;
}
export interface Tool {
  argument: string;
  background: boolean;
  category:
    | "ask"
    | "edit"
    | "other"
    | "plan"
    | "poll"
    | "read"
    | "search"
    | "shell"
    | "skill"
    | "spawn"
    | "todo"
    | "web"
    | "workflow";
  denied: boolean;
  description: string;
  duration_ms: number | null;
  id: string;
  label: string;
  name: string;
  repeat?: number;
  result: ToolResult | null;
  server: string;
  started_at: string | null;
  status: "error" | "ok" | "running" | "stopped" | "unknown";
  within?: string;
}
export interface NoticeFacts {
  attempt?: number;
  line?: number;
  more?: number;
  most?: number;
  name?: string;
  plan_limit?: boolean;
  reason?: "cut_record" | "not_a_record" | "not_json" | "too_long" | "too_many_objects";
  tokens?: number;
}
export interface Notice {
  attempt?: number;
  ends: boolean;
  line?: number;
  more?: number;
  most?: number;
  name?: string;
  plan_limit?: boolean;
  reason?: "cut_record" | "not_a_record" | "not_json" | "too_long" | "too_many_objects";
  tokens?: number;
  topic:
    | "api_error"
    | "background"
    | "compaction"
    | "hook"
    | "interrupt"
    | "message"
    | "note"
    | "output"
    | "retry"
    | "skipped"
    | "summary"
    | "teammate";
}
export interface CardHead {
  abandoned?: boolean;
  agent_id: string;
  at: number;
  gap_ms: number | null;
  id: string;
  image?: boolean;
  kind: "Agent_Child" | "Agent_End" | "Agent_Message" | "Agent_Thinking" | "Notice" | "Tool_Use" | "User_Query";
  notice?: Notice;
  preview: string;
  seq: number | null;
  timestamp: string | null;
}
export interface Card {
  abandoned?: boolean;
  agent_id: string;
  at: number;
  gap_ms: number | null;
  id: string;
  image?: boolean;
  kind: "Agent_Child" | "Agent_End" | "Agent_Message" | "Agent_Thinking" | "Notice" | "Tool_Use" | "User_Query";
  notice?: Notice;
  preview: string;
  seq: number | null;
  timestamp: string | null;
  tool?: Tool;
}
export interface PartFacts {
  changes?: LineChanges;
  exit_code?: number;
  path?: string;
  title?: string;
  trimmed?: number;
}
/**
 * One page of one part of an opened card.
 */
export interface PartPage {
  facts: PartFacts;
  form: "checklist" | "code" | "diff" | "image" | "list" | "markdown" | "terminal" | "text";
  html: string;
  page: number;
  pages: number;
  role:
    | ""
    | "answer"
    | "attached"
    | "cardless"
    | "command"
    | "diff"
    | "error"
    | "file"
    | "image"
    | "input"
    | "instruction"
    | "links"
    | "notes"
    | "output"
    | "plan"
    | "preview"
    | "question"
    | "record"
    | "report"
    | "stderr"
    | "todos";
}
export interface HistoryState {
  indexing: number | null;
  revision: number;
  warning: string | null;
}
export interface KeepingState {
  drop_count: number;
  drops: Drop[];
  warning: string | null;
}
/**
 * A last copy that the cap is going to remove.
 */
export interface Drop {
  at: string;
  run_id: string;
  title: string;
}
export interface Machine {
  carrier: string;
  expected: boolean;
  heard_at: string | null;
  name: string;
  notice: string | null;
  problem: string | null;
  reachable: boolean;
}
export interface PlanUsage {
  account: string;
  measured_at: number;
  program: string;
  windows: PlanWindow[];
}
export interface PlanWindow {
  alert: PlanAlert | null;
  kind: "five_hour" | "seven_day";
  percent: number;
  resets_at: number;
}
export interface PlanAlert {
  id: string;
  level: "danger" | "note" | "warn";
}
/**
 * What is known of an open session besides its steps.
 */
export interface About {
  branch: string;
  excerpt: ExcerptFacts | null;
  front_end: "desktop" | "editor" | "program" | "terminal";
  indexing: number | null;
  kept: boolean;
  machine: string | null;
  masked: {
    [k: string]: number;
  } | null;
  name: string;
  predecessor: string | null;
  problem: ("fault" | "foreign" | "missing" | "too_large" | "unreadable") | null;
  program: string;
  project: string;
  refused_agents: number;
  resume_command: string | null;
  skipped_lines: number;
  successor: string | null;
  title: string;
  trimmed: number | null;
  unreadable: string[];
}
/**
 * Which part of a session an export holds. Turns count from 1.
 */
export interface ExcerptFacts {
  first: number;
  last: number;
  messages_only: boolean;
  of: number;
}
export interface Agent {
  agent_id: string;
  anchor_id: string | null;
  anchored_by: ("end" | "id" | "order" | "prompt" | "time") | null;
  context_tokens: number;
  description: string;
  error_id: string | null;
  errors: number;
  first_at: number;
  last_at: number;
  model: string;
  parent_agent_id: string | null;
  status: "done" | "failed" | "needs_you" | "pending" | "stalled" | "stopped" | "unknown" | "working";
  steps: number;
  type: string;
  usage: Tokens;
}
export interface Tokens {
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
  input_tokens: number;
  output_tokens: number;
}
/**
 * A session on the board.
 */
export interface Listing {
  alerts: Alert[];
  branch: string | null;
  cache: IdleCache | null;
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  context_percent: number | null;
  control: Steering | null;
  controllable: boolean;
  cost_usd: number | null;
  doing: Doing | null;
  facts: StatusFacts;
  figures: Figures | null;
  front_end: "desktop" | "editor" | "program" | "terminal";
  kept: boolean;
  killed: Killed | null;
  last_message: string | null;
  live: boolean;
  machine: string | null;
  model: string | null;
  name: string | null;
  pending: Pending[];
  pinned: boolean;
  program: string;
  project: string;
  prompt: string | null;
  reason: string;
  receipt: Receipt | null;
  run_id: string;
  since: string | null;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
  terminal: Terminal | null;
  title: string;
  updated_at: string;
}
/**
 * The cache of a session that waits. Each cost is that of sending the conversation so far once more.
 */
export interface IdleCache {
  cold_at: string;
  cold_usd: number | null;
  warm_usd: number | null;
}
export interface Steering {
  is_installed: boolean;
  messages: SentMessage[] | null;
  obstacle?: "link_down" | "no_server" | "only_feed" | "only_read" | "own_token" | "too_old";
  request_id: string | null;
  turn_id: string | null;
}
export interface SentMessage {
  id: string;
  refusal: string | null;
  text: string;
}
/**
 * A call that is running.
 */
export interface Doing {
  agent: string | null;
  label: string;
  subject: string;
}
/**
 * What fills the gaps in the words for a cause.
 */
export interface StatusFacts {
  agent_id?: string;
  attempt?: number;
  background?: boolean;
  count?: number;
  error?: string;
  interrupted?: boolean;
  most?: number | string;
  request?: number;
  tool?: string;
  unlogged?: boolean;
}
export interface Figures {
  added: number;
  errors: number;
  removed: number;
  todo: string | null;
  todos: number;
  todos_done: number;
}
/**
 * A session whose process has ended in mid-turn.
 */
export interface Killed {
  id: string;
  resume_command: string | null;
}
/**
 * A call that waits for the user.
 */
export interface Pending {
  agent: string | null;
  agent_id: string;
  description: string;
  held?: Held;
  id: string;
  input: {};
  is_cut: boolean;
  is_guess: boolean;
  kind: "permission" | "plan" | "question";
  label: string;
  node_id: string;
  questions: Question[];
  subject: string;
  tool: string;
}
/**
 * What the page needs to know of a prompt that it can answer.
 */
export interface Held {
  alerts: AlertWords[];
  always: Always | null;
  diff: string[] | null;
  hides_dialog: boolean;
  rest: string;
  takes_no_reason?: boolean;
}
/**
 * What can be allowed from now on, together with one call.
 */
export interface Always {
  destination: string;
  kind: "folders" | "mode" | "rules";
  suggestion: number | null;
  words: string[];
}
export interface Question {
  multiple: boolean;
  options: Option[];
  question: string;
}
export interface Option {
  description: string;
  label: string;
}
export interface Receipt {
  active_ms: number;
  added: number;
  checks: Check[];
  commit_count: number;
  commits: Commit[];
  edits: number | null;
  ends_with_question: boolean;
  failed_checks: Check[];
  false_claim: boolean;
  files: number;
  files_by_commands: number;
  last_message_id: string | null;
  last_test: Check | null;
  pull_request_count: number;
  pull_requests: PullRequest[];
  removed: number;
  tests: "edited_since" | "failed" | "not_run" | "passed" | "unknown";
  todos: number;
  todos_done: number;
}
export interface Check {
  command: string;
  kind: "build" | "lint" | "test";
  node_id: string;
  outcome: "failed" | "passed" | "unknown";
  summary: string;
  tool_id: string;
}
export interface Commit {
  amended: boolean;
  amends: boolean;
  hash: string | null;
  node_id: string;
  subject: string;
}
export interface PullRequest {
  node_id: string | null;
  url: string;
}
export interface Terminal {
  pid: number;
  tmux: string | null;
  tty: string | null;
}
/**
 * The status of a session that is open.
 */
export interface OpenStatus {
  alive: boolean | null;
  branch: string;
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  facts: StatusFacts;
  progress: number | null;
  reason: string;
  since: string | null;
  skew_ms: number;
  skipped_lines: number;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
  title: string;
}
export interface Agents {
  agents: Agent[];
}
export interface Snapshot {
  nodes: Card[];
  partial: boolean;
}
export interface BoardChange {
  complete: boolean;
  history: HistoryState;
  keeping: KeepingState;
  machines: Machine[];
  plans: PlanUsage[];
  programs: string[];
  removed: string[];
  roots: string[];
  rules_fault: string | null;
  runs: unknown[];
  sessions: Listing[];
  swarms_project: string;
  total: number;
}
export interface Failure {
  code: string;
  message: string;
}
export interface Nothing {}
/**
 * A session, as docs/api.md describes it.
 */
export interface Session {
  alerts: Alert[];
  branch: string | null;
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  controllable: boolean;
  cost_usd: number | null;
  facts: StatusFacts;
  kept: boolean;
  last_message: string | null;
  live: boolean;
  machine: string | null;
  model: string | null;
  name: string | null;
  pending: Pending[];
  pinned: boolean;
  program: string;
  project: string;
  reason: string;
  run_id: string;
  since: string | null;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
  title: string;
  updated_at: string;
}
export interface Usage {
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
  cost_usd: number | null;
  input_tokens: number;
  output_tokens: number;
  unpriced_tokens: number;
}
export interface UsageRow {
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
  cost_usd: number | null;
  input_tokens: number;
  key: string;
  output_tokens: number;
  unpriced_tokens: number;
}
export interface SessionUsage {
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
  cost_usd: number | null;
  input_tokens: number;
  key: string;
  output_tokens: number;
  title: string;
  unpriced_tokens: number;
}
export interface PastSession {
  added: number;
  alerts: Alert[];
  branch: string | null;
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  controllable: boolean;
  cost_usd: number | null;
  deleted: boolean;
  duration_ms: number;
  facts: StatusFacts;
  files: string[];
  kept: boolean;
  last_message: string | null;
  live: boolean;
  machine: string | null;
  model: string | null;
  name: string | null;
  path: string;
  pending: Pending[];
  pinned: boolean;
  program: string;
  project: string;
  reason: string;
  removed: number;
  resume_command: string | null;
  run_id: string;
  since: string | null;
  started_at: string;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
  title: string;
  updated_at: string;
  usage: Usage;
}
export interface SessionWithReceipt {
  added: number;
  alerts: Alert[];
  branch: string | null;
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  controllable: boolean;
  cost_usd: number | null;
  deleted: boolean;
  duration_ms: number;
  facts: StatusFacts;
  files: string[];
  fork_of: string | null;
  kept: boolean;
  last_message: string | null;
  live: boolean;
  machine: string | null;
  model: string | null;
  name: string | null;
  path: string;
  pending: Pending[];
  pinned: boolean;
  program: string;
  project: string;
  reason: string;
  receipt: Receipt;
  removed: number;
  resume_command: string | null;
  run_id: string;
  since: string | null;
  started_at: string;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
  title: string;
  updated_at: string;
  usage: Usage;
}
export interface Match {
  node_id: string | null;
  snippet: string;
  timestamp: string | null;
  words: string[];
}
export interface MatchedSession {
  added: number;
  alerts: Alert[];
  branch: string | null;
  capped: boolean;
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  controllable: boolean;
  cost_usd: number | null;
  deleted: boolean;
  duration_ms: number;
  facts: StatusFacts;
  files: string[];
  kept: boolean;
  last_message: string | null;
  live: boolean;
  machine: string | null;
  matches: Match[];
  model: string | null;
  name: string | null;
  partial: boolean;
  path: string;
  pending: Pending[];
  pinned: boolean;
  program: string;
  project: string;
  reason: string;
  removed: number;
  resume_command: string | null;
  run_id: string;
  since: string | null;
  started_at: string;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
  title: string;
  updated_at: string;
  usage: Usage;
}
/**
 * What a search adds to a hit once it is shown, since it takes longer.
 */
export interface HitDetails {
  is_fork: boolean;
  receipt: Receipt;
}
export interface FoundSession {
  added: number;
  alerts: Alert[];
  branch: string | null;
  capped: boolean;
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  controllable: boolean;
  cost_usd: number | null;
  deleted: boolean;
  duration_ms: number;
  facts: StatusFacts;
  files: string[];
  is_fork: boolean;
  kept: boolean;
  last_message: string | null;
  live: boolean;
  machine: string | null;
  matches: Match[];
  model: string | null;
  name: string | null;
  partial: boolean;
  path: string;
  pending: Pending[];
  pinned: boolean;
  program: string;
  project: string;
  reason: string;
  receipt: Receipt;
  removed: number;
  resume_command: string | null;
  run_id: string;
  since: string | null;
  started_at: string;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
  title: string;
  updated_at: string;
  usage: Usage;
}
/**
 * What the history's process finds without reading a log.
 */
export interface Ranked {
  forgotten: string[];
  has_more: boolean;
  logs: string[] | null;
  sessions: MatchedSession[];
}
/**
 * What there is to select by.
 */
export interface Choices {
  branches: string[];
  machines: string[];
  models: string[];
  programs: string[];
  projects: string[];
}
export interface PastSessions {
  choices: Choices;
  sessions: SessionWithReceipt[];
  total: number;
  usage: Usage;
}
export interface Period {
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
  cost_usd: number | null;
  costs: number[];
  input_tokens: number;
  key: string;
  limit_hits: number;
  output_tokens: number;
  since: string;
  tokens: number[];
  unpriced_tokens: number;
  until: string;
}
export interface Block {
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
  cost_usd: number | null;
  end: string;
  input_tokens: number;
  output_tokens: number;
  program: string;
  projected_usd: number | null;
  start: string;
  tokens_per_minute: number;
  unpriced_tokens: number;
  usd_per_hour: number | null;
}
export interface UsageReport {
  block: Block | null;
  by: "day" | "month" | "week";
  costliest: PastSession[];
  groups: UsageRow[];
  periods: Period[];
  sessions: number;
  skipped_lines: number;
  stack: "model" | "program" | "project";
  total: Usage;
}
export interface ToolUse {
  calls: number;
  failures: number;
  ms: number | null;
  tool: string;
}
export interface CauseCost {
  cause: "changed" | "model" | "pause";
  requests: number;
  usd: number;
}
/**
 * This leads to a step of a stored session.
 */
export interface StepLink {
  deleted: boolean;
  machine: string | null;
  node_id: string;
  path: string;
  project: string;
  run_id: string;
  timestamp: string;
  title: string;
}
export interface CostlyRebuild {
  cause: "changed" | "model" | "pause";
  deleted: boolean;
  machine: string | null;
  node_id: string;
  path: string;
  pause_ms: number;
  project: string;
  run_id: string;
  timestamp: string;
  title: string;
  usd: number;
}
/**
 * What requests that rebuilt the cache have cost beyond reading it. Those without a price add nothing.
 */
export interface Avoidable {
  causes: CauseCost[];
  costliest: CostlyRebuild[];
  requests: number;
  usd: number;
}
/**
 * What the chart need not wait for.
 */
export interface UsageDetails {
  avoidable: Avoidable;
  choices: Choices;
  tools: ToolUse[];
}
export interface UsageFile {
  csv: string;
}
/**
 * What the history adds to a session's row on the board.
 */
export interface Notes {
  cost_usd: number | null;
  inherited_usd: number | null;
  name: string | null;
  pinned: boolean;
  project: string;
  title: string;
}
/**
 * Today, once it has cost more than the user's limit.
 */
export interface DayOverBudget {
  day: string;
  limit: number;
  sessions: {
    [k: string]: number;
  };
}
/**
 * The history's process reports this after each step.
 */
export interface Progress {
  day_over_budget: DayOverBudget | null;
  has_all_words: boolean;
  has_changed: boolean;
  indexing: number | null;
  is_busy: boolean;
  notes: {
    [k: string]: Notes | null;
  };
  warnings: string[];
}
/**
 * Calls and thoughts that follow each other.
 */
export interface CallRun {
  calls: number;
  cards: number;
  duration_ms: number;
  failed: number;
  files: number;
  shown: Card[];
}
/**
 * A card of the main agent. With `run`, it stands for the run that it begins.
 */
export interface Passage {
  abandoned?: boolean;
  agent_id: string;
  at: number;
  gap_ms: number | null;
  id: string;
  image?: boolean;
  kind: "Agent_Child" | "Agent_End" | "Agent_Message" | "Agent_Thinking" | "Notice" | "Tool_Use" | "User_Query";
  notice?: Notice;
  parts?: PartPage[];
  preview: string;
  run?: CallRun;
  seq: number | null;
  timestamp: string | null;
  tool?: Tool;
}
export interface PassagePage {
  earlier: boolean;
  later: boolean;
  nodes: Passage[];
}
export interface DiffPiece {
  html: string[];
  hunks: string;
  is_placed: boolean;
  steps: string[];
}
export interface FileDiff {
  is_too_large: boolean;
  pieces: DiffPiece[];
}
export interface PatchWarning {
  fault:
    | "changed"
    | "indentation"
    | "line_ends"
    | "outside"
    | "overwritten"
    | "removed"
    | "shell"
    | "twice"
    | "unlogged"
    | "unplaced";
  is_left_out: boolean;
  name: string;
}
export interface Patch {
  commands: string[];
  secrets?: {
    [k: string]: number;
  } | null;
  text: string;
  warnings: PatchWarning[];
}
export interface ShellEffect {
  at: number;
  command: string;
  commits: boolean;
  id: string;
  writes: boolean;
}
export interface ShellEffects {
  commands: ShellEffect[];
}
export interface ContextPoint {
  at: number;
  tokens: number;
}
/**
 * A card's estimated share of what the context grew by.
 */
export interface ContextFill {
  at: number;
  id: string;
  kind: "prompts" | "replies" | "results";
  read: string;
  tokens: number;
}
export interface Compaction {
  at: number;
  id: string;
}
export interface ContextSection {
  base: number;
  compactions: Compaction[];
  fills: ContextFill[];
  points: ContextPoint[];
  start: number;
}
/**
 * What a session's commands and its last message say.
 */
export interface Outcomes {
  checks: Check[];
  commit_count: number;
  commits: Commit[];
  ends_with_question: boolean;
  failed_checks: Check[];
  false_claim: boolean;
  files_by_commands: number;
  last_message_id: string | null;
  last_test: Check | null;
  pull_request_count: number;
  pull_requests: PullRequest[];
  tests: "edited_since" | "failed" | "not_run" | "passed" | "unknown";
}
export interface ReceiptSection {
  receipt: Receipt;
}
/**
 * A request that wrote to the cache what had been in it before.
 */
export interface CacheRebuild {
  at: number;
  cause: "changed" | "model" | "pause";
  node_id: string;
  pause_ms: number;
  tokens: number;
  usd: number | null;
}
/**
 * What a session had cost when a prompt came.
 */
export interface SpentBefore {
  at: number;
  node_id: string;
  usd: number | null;
}
export interface SpendSection {
  prompts: SpentBefore[];
  rebuilds: CacheRebuild[];
}
/**
 * Each series has one count for each slice between two edges. All times are play times.
 */
export interface Overview {
  edges: number[];
  end: number;
  errors: number[];
  failed_at: number[];
  prompts: number[];
  slow: number[];
  start: number;
  steps: number[];
  subagents: number[];
  waits: [number, number][];
}
export interface CostSection {
  agent_costs: {
    [k: string]: number | null;
  };
  context: ContextSize;
  cost: Cost;
  inherited_usd?: number;
  models: ModelCost[];
  own_usd?: number;
}
export interface ContextSize {
  tokens: number;
  window: number | null;
}
export interface Cost {
  estimate_usd: number | null;
  estimated: boolean;
  logged_usd: number | null;
  usd: number | null;
}
export interface ModelCost {
  model: string;
  usage: Tokens;
  usd: number | null;
}
export interface FileEdit {
  added: number;
  id: string;
  overwrote?: boolean;
  removed: number;
}
/**
 * Its counts are those of the diff from its first version to its last.
 */
export interface FileFacts {
  added: number;
  deleted?: boolean;
  fault?:
    | "changed"
    | "indentation"
    | "line_ends"
    | "outside"
    | "overwritten"
    | "removed"
    | "shell"
    | "twice"
    | "unlogged"
    | "unplaced";
  name: string;
  overwrote?: boolean;
  path: string;
  removed: number;
  was?: string;
}
export interface TodosSection {
  todos: TodoItem[];
}
export interface TodoItem {
  assignedNodeIds: string[];
  dependencies: string[];
  description: string;
  id: string;
  status: "completed" | "failed" | "in_progress" | "pending";
}
export interface Wait {
  at: number;
  cause: "model" | "permission" | "prompt" | "question";
  duration_ms: number;
  id: string | null;
  retries: number;
}
export interface RecordingHead {
  about: About;
  agents: string[];
  overview: Overview;
  steps: number[];
  version: 1;
}
export interface RecordedFrame {
  due: number | null;
  events: Event[];
}
/**
 * `html` and `text` have one string for each page. A string stands once, and is named by its number.
 */
export interface RecordedPart {
  facts: PartFacts;
  form: "checklist" | "code" | "diff" | "image" | "list" | "markdown" | "terminal" | "text";
  html: number[];
  role:
    | ""
    | "answer"
    | "attached"
    | "cardless"
    | "command"
    | "diff"
    | "error"
    | "file"
    | "image"
    | "input"
    | "instruction"
    | "links"
    | "notes"
    | "output"
    | "plan"
    | "preview"
    | "question"
    | "record"
    | "report"
    | "stderr"
    | "todos";
  text: number[];
}
export interface BodyVersion {
  copied?: number[];
  due: number | null;
  parts: RecordedPart[];
  searched: [number[], boolean][];
}
export interface RecordedBody {
  id: string;
  versions: BodyVersion[];
}
export interface TimeSeries {
  end: number;
  shares: [number, number][];
  slowest: [number, string][];
  waits: [number, Wait][];
}
export interface RecordedPiece {
  html: number[];
  hunks: number[];
  is_placed: boolean;
  steps: string[];
}
/**
 * The diff of a file's edits from `start` up to `end`.
 */
export interface RecordedDiff {
  end: number;
  facts: FileFacts;
  patch: number[];
  pieces: RecordedPiece[];
  start: number;
}
export interface RecordedFile {
  diffs: RecordedDiff[];
  edits: [number, FileEdit][];
}
export interface RecordedContext {
  compactions: Compaction[];
  fills: ContextFill[][];
  points: ContextPoint[];
}
export interface RecordedTodos {
  due: number | null;
  todos: TodoItem[];
}
/**
 * `agent_costs` holds only those that have changed.
 */
export interface RecordedCost {
  agent_costs: {
    [k: string]: number | null;
  };
  context: ContextSize;
  cost: Cost;
  due: number | null;
  inherited_usd?: number;
  models: ModelCost[];
  own_usd?: number;
}
export interface RecordedOutcomes {
  changed: {};
  due: number | null;
}
export interface ActiveStretches {
  stretches: [number, number][];
}
export interface JobResult {
  masked: {
    [k: string]: number;
  } | null;
  name: string;
  unreadable: string[];
  values: MaskedValue[];
}
/**
 * A value that redaction would mask, with the rest of the line where it first stands.
 */
export interface MaskedValue {
  after: string;
  before: string;
  kind: "cookie" | "email" | "home" | "password" | "private_key" | "token";
  value: string;
}
export interface CardPage {
  earlier: boolean;
  later: boolean;
  nodes: Card[];
}
export interface OneCard {
  node: Card;
}
export interface NearestCard {
  node: Card | null;
  rank: number | null;
}
export interface CardBody {
  parts: PartPage[];
}
export interface CardText {
  text: string;
}
export interface CardCounts {
  denied: number;
  errors: number;
  kinds: {
    [k: string]: number;
  };
  tools: {
    [k: string]: number;
  };
  unlogged_agents: number;
}
export interface ToolsUsed {
  tools: {
    [k: string]: number;
  };
}
export interface Hit {
  at: number;
  id: string;
}
export interface SomeHits {
  hits: Hit[];
  more: boolean;
}
export interface LastHits {
  capped: boolean;
  hits: Hit[];
}
export interface SessionHit {
  deleted: boolean;
  is_exact: boolean;
  matches: Match[];
  session: Session;
}
export interface SessionHits {
  details: {
    [k: string]: HitDetails;
  };
  hits: SessionHit[];
  more: boolean;
}
export interface SearchEnd {
  capped: boolean;
  has_more: boolean;
  is_indexing: boolean;
  partial: boolean;
}
export interface Opening {
  events: Event[];
}
export interface Frames {
  ended: boolean;
  frames: [number, Event[]][];
  until: number;
}
export interface PlayTime {
  at: number | null;
}
/**
 * How many turns there are, and the prompts of the two that were asked for.
 */
export interface TurnPrompts {
  count: number;
  first: string;
  last: string;
}
export interface ExportProgress {
  done: number;
  more: boolean;
  stage: string;
}
export interface ExportReady {
  masked: {
    [k: string]: number;
  } | null;
  name: string;
  unreadable: string[];
  url: string;
  values: MaskedValue[];
}
/**
 * The answer to `GET /api/sessions`.
 */
export interface SessionList {
  indexing: number | null;
  next_offset: number | null;
  sessions: Listing[];
  total: number;
}
export interface DigestTotals {
  active_ms: number;
  commits: number;
  failing: number;
  pull_requests: number;
  sessions: number;
  usage: Usage;
}
export interface Digest {
  sessions: SessionWithReceipt[];
  since: string;
  total: DigestTotals;
  until: string;
}
export interface MakingStep {
  added: number | null;
  deleted: boolean;
  is_commit: boolean;
  machine: string | null;
  node_id: string;
  path: string;
  project: string;
  prompt: string;
  removed: number | null;
  run_id: string;
  subject: string;
  timestamp: string;
  title: string;
}
export interface Origins {
  capped: boolean;
  found_by: "hash" | "number" | "path" | "subject" | "text";
  steps: MakingStep[];
}
export interface TroubleExample {
  argument: string;
  deleted: boolean;
  error: string;
  machine: string | null;
  node_id: string;
  path: string;
  project: string;
  run_id: string;
  timestamp: string;
  title: string;
  worked_next: string | null;
}
export interface Trouble {
  advice: string;
  advice_file: string;
  count: number;
  error: string;
  examples: TroubleExample[];
  has_stopped: boolean;
  id: string;
  last_seen: string;
  projects: string[];
  sessions: number;
  sessions_since: number;
  tool: string;
  typical: TroubleExample;
  worked_next: string | null;
}
export interface Troubles {
  approvals: Approval[];
  more: number;
  once: number;
  troubles: Trouble[];
}
export interface TroublesPage {
  approvals: Approval[];
  choices: Choices;
  more: number;
  once: number;
  troubles: Trouble[];
}
export interface CopiedReport {
  markdown: string;
}
export interface StatusReport {
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  facts: StatusFacts;
  reason: string;
  since: string | null;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
}
/**
 * At the moment of the status, which in a replay is not the present.
 */
export interface SessionFacts {
  alive: boolean | null;
  branch: string;
  progress: number | null;
  skew_ms: number;
  skipped_lines: number;
  title: string;
}
/**
 * What the end of a session's log says.
 */
export interface CurrentState {
  alerts: Alert[];
  cause:
    | "agents"
    | "api_error"
    | "busy"
    | "cleared"
    | "dialog"
    | "died"
    | "empty"
    | "exited"
    | "finished"
    | "foreign"
    | "interrupted"
    | "left"
    | "model"
    | "permission"
    | "plan"
    | "question"
    | "retry"
    | "sandbox"
    | "silent"
    | "slow"
    | "tool"
    | "tool_or_wait"
    | "unreachable"
    | "unreadable"
    | "your_turn";
  controllable: boolean;
  facts: StatusFacts;
  last_message: string | null;
  live: boolean;
  pending: Pending[];
  reason: string;
  since: string | null;
  status: "done" | "failed" | "needs_you" | "stalled" | "working";
}
export interface StartChoices {
  has_tmux: boolean;
  programs: string[];
  projects: string[];
}
/**
 * How a program has fared since it was started in tmux.
 */
export interface Start {
  attach: string;
  dialog: ("login" | "trust") | null;
  exit_status: number | null;
  folder: string;
  program: string;
  prompt: string;
  run_id: string | null;
  screen: string;
  state: "ended" | "running" | "starting";
}
export interface TimeTotals {
  model_ms: number;
  tools_ms: number;
  waiting_ms: number;
}
export interface TimeSection {
  slowest: Card[];
  time: TimeTotals;
  waits: Wait[];
}
export interface ChangedFile {
  added: number;
  deleted?: boolean;
  edits: FileEdit[];
  fault?:
    | "changed"
    | "indentation"
    | "line_ends"
    | "outside"
    | "overwritten"
    | "removed"
    | "shell"
    | "twice"
    | "unlogged"
    | "unplaced";
  name: string;
  overwrote?: boolean;
  path: string;
  removed: number;
  was?: string;
}
export interface FilesSection {
  files_changed: ChangedFile[];
}
export interface Filter {
  kinds?: ("Agent_Child" | "Agent_End" | "Agent_Message" | "Agent_Thinking" | "Notice" | "Tool_Use" | "User_Query")[];
  tool?: string;
  agent_id?: string;
  errors?: boolean;
  denied?: boolean;
}
/**
 * Which sessions are meant. An empty field leaves all in.
 */
export interface Selection {
  project?: string;
  branch?: string;
  model?: string;
  program?: string;
  status?: string;
  since?: string;
  until?: string;
  zone?: string;
  block?: string;
  tool?: string;
  file?: string;
  pinned?: boolean;
  machine?: string;
}
export interface Design {
  schema: number;
  id: string;
  name: string;
  taskDescription: string;
  modelUsed: string | null;
  budgetUsd: number;
  maxParallel: number;
  requestTimeoutSeconds: number;
  bash: "ask" | "off" | "sandbox";
  imported: boolean;
  todos: DesignTodo[];
  global_supervisor_agent: Supervisor | null;
  topology: DesignTopology;
}
export interface DesignTodo {
  id: string;
  description: string;
  status: string;
  assignedNodeIds: string[];
  dependencies: string[];
}
export interface Supervisor {
  agent_id: string;
  prompt: string;
  model_id: string | null;
}
export interface DesignTopology {
  nodes: DesignNode[];
  edges: DesignEdge[];
}
export interface DesignNode {
  id: string;
  type: string;
  name: string;
  position: Position | null;
  inputMappings: DataMapping[];
  outputMappings: DataMapping[];
  role: string;
  skillMarkdown: string;
  model: string | null;
  tools: string[];
  outputSchema: unknown;
  maxTurns: number | null;
  timeoutSeconds: number | null;
  condition: string;
  tool: string;
  arguments: {
    [k: string]: unknown;
  };
  key: string;
}
export interface Position {
  x: number;
  y: number;
}
/**
 * An input mapping or an output mapping.
 */
export interface DataMapping {
  from: string;
  to: string;
}
export interface DesignEdge {
  source: string;
  target: string;
  when?: unknown;
}
export interface Fault {
  code: string;
  node_id: string | null;
  message: string;
}
/**
 * How far one node of an execution is. Its spending is that of all its attempts.
 */
export interface NodeState {
  id: string;
  status: "done" | "failed" | "pending" | "running" | "skipped" | "stopped";
  run_id: string | null;
  result: unknown;
  attempts: number;
  error: string | null;
  input: unknown;
  started_at: string | null;
  ended_at: string | null;
  earlier_spans: Span[];
  taken: string[];
  is_early: boolean;
  is_bypassed: boolean;
  is_answered: boolean;
  resumes: boolean;
  next_prompt: string | null;
  has_had_effects: boolean;
  open_calls: OpenCall[];
  is_held: boolean;
  tool: string | null;
  permission: Permission | null;
  request: ModelWait | null;
  cost_usd: number;
  tokens: number;
  unpriced: {
    [k: string]: number[];
  };
}
export interface Span {
  started_at: string;
  ended_at: string;
}
/**
 * A call with effects that has begun and has no result yet.
 */
export interface OpenCall {
  id: string;
  tool: string;
  arguments: string;
  result_fault: string | null;
}
/**
 * What a node waits for a person to allow.
 */
export interface Permission {
  id: string;
  call_id: string;
  tool: string;
  input: {};
  since: number;
}
/**
 * A request that the model has not finished answering.
 */
export interface ModelWait {
  id: string;
  number: number;
  since: number;
  backoff: Backoff | null;
}
/**
 * A wait for a provider that has turned a request away.
 */
export interface Backoff {
  status: number | null;
  until: number;
}
/**
 * An execution on the board.
 */
export interface BoardRun {
  run: Run;
  working: string[];
  error: string | null;
  sessions: string[];
}
/**
 * An execution, but for its design, its nodes and its context.
 */
export interface Run {
  id: string;
  swarm_id: string;
  name: string;
  workspace: string;
  created_at: string;
  budget_usd: number;
  status: "done" | "failed" | "paused" | "running" | "stopped";
  is_paused: boolean;
  is_stopped: boolean;
  mcp_config: string | null;
  sites: string[];
  tested_node: string | null;
  tested_input: unknown;
  is_recording: boolean;
  updated_at: string;
  unpriced_usd: number;
  designing: Spending | null;
  ended_nodes: number;
  all_nodes: number;
  needs_you: boolean;
  version: number;
  cost_usd: number;
  tokens: number;
  unpriced: {
    [k: string]: number[];
  };
}
export interface Spending {
  cost_usd: number;
  tokens: number;
  unpriced: {
    [k: string]: number[];
  };
}
export interface RunEvent {
  number: number;
  time: string;
  node_id: string | null;
  kind: string;
  text: string;
}
export interface Messages {
  subscribe: {
    run_id?: string;
    cursor?: unknown;
  };
  unsubscribe: {
    run_id?: string;
  };
  board: {
    limit?: number;
  };
  ping: {};
  cancel: {
    id: number;
  };
  window: {
    agent_id: string;
    around?: string;
    before?: number;
    after?: number;
    run_id?: string;
    at?: number | null;
  };
  filtered: {
    filter?: Filter;
    around?: string;
    before?: number;
    after?: number;
    run_id?: string;
    at?: number | null;
  };
  nearest: {
    filter?: Filter;
    beside?: string;
    from?: number | null;
    direction?: -1 | 0 | 1;
    run_id?: string;
    at?: number | null;
  };
  node: {
    node_id: string;
    run_id?: string;
    at?: number | null;
  };
  body: {
    node_id?: string;
    agent_id?: string;
    raw?: boolean;
    query?: string;
    part?: number | null;
    page?: number;
    run_id?: string;
    at?: number | null;
  };
  text: {
    node_id: string;
    raw?: boolean;
    run_id?: string;
    at?: number | null;
  };
  find: {
    query: string;
    run_id?: string;
    at?: number | null;
  };
  counts: {
    run_id?: string;
    at?: number | null;
  };
  agent: {
    agent_id: string;
    run_id?: string;
    at?: number | null;
  };
  overview: {
    waits?: boolean;
    run_id?: string;
    at?: number | null;
  };
  time: {
    run_id?: string;
    at?: number | null;
  };
  files: {
    since?: number;
    tail?: boolean;
    run_id?: string;
    at?: number | null;
  };
  conversation: {
    around?: string;
    before?: number;
    after?: number;
    run_id?: string;
    at?: number | null;
  };
  diff: {
    path: string;
    last?: string;
    since?: number;
    tail?: boolean;
    highlighted?: boolean;
    run_id?: string;
    at?: number | null;
  };
  patch: {
    since?: number;
    run_id?: string;
    at?: number | null;
  };
  commands: {
    run_id?: string;
    at?: number | null;
  };
  context: {
    run_id?: string;
    at?: number | null;
  };
  todos: {
    run_id?: string;
    at?: number | null;
  };
  cost: {
    run_id?: string;
    at?: number | null;
  };
  receipt: {
    run_id?: string;
    at?: number | null;
  };
  spend: {
    run_id?: string;
    at?: number | null;
  };
  alerts: {
    run_id?: string;
    at?: number | null;
  };
  seek: {
    run_id?: string;
    at?: number | null;
  };
  play: {
    run_id?: string;
    at?: number | null;
  };
  step: {
    direction?: -1 | 1;
    run_id?: string;
    at?: number | null;
  };
  past: {
    selection?: Selection;
    order?: "cost" | "project" | "title" | "updated";
    rising?: boolean;
    limit?: number;
  };
  usage: {
    selection?: Selection;
    by?: ("day" | "month" | "week") | null;
    stack?: "model" | "program" | "project";
  };
  usage_details: {
    selection?: Selection;
  };
  usage_csv: {
    selection?: Selection;
    by?: "block" | "day" | "model" | "month" | "program" | "project" | "session" | "week";
  };
  digest: {
    selection?: Selection;
    limit?: number;
  };
  why: {
    subject: string;
  };
  troubles: {
    selection?: Selection;
  };
  copy_report: {
    selection?: Selection;
    trouble?: string;
  };
  note: {
    session: string;
    name?: string | null;
    pinned?: boolean | null;
    force?: boolean;
  };
  zone: {
    name: string;
  };
  dismiss: {
    run_id: string;
    alerts: string[];
    dismissed?: boolean;
  };
  dismiss_plan: {
    alert: string;
  };
  search: {
    query: string;
    selection?: Selection;
    limit?: number;
  };
  export: {
    run_id: string;
    format: ("html" | "json" | "md" | "patch" | "receipt" | "zip") | null;
    redact?: boolean;
    zone?: string;
    turns?: string;
    messages_only?: boolean;
  };
  turns: {
    run_id: string;
    first?: number;
    last?: number;
  };
}
export interface Replies {
  window: CardPage;
  filtered: CardPage;
  nearest: NearestCard;
  node: OneCard;
  body: CardBody;
  text: CardText;
  find: LastHits;
  counts: CardCounts;
  agent: ToolsUsed;
  overview: Overview;
  time: TimeSection;
  files: FilesSection;
  conversation: PassagePage;
  diff: FileDiff;
  patch: Patch;
  commands: ShellEffects;
  context: ContextSection;
  todos: TodosSection;
  cost: CostSection;
  receipt: ReceiptSection;
  spend: SpendSection;
  alerts: AlertsSection;
  seek: Opening;
  play: Frames;
  step: PlayTime;
  past: PastSessions;
  usage: UsageReport;
  usage_details: UsageDetails;
  usage_csv: UsageFile;
  digest: Digest;
  why: Origins;
  troubles: TroublesPage;
  copy_report: CopiedReport;
  note: Nothing;
  zone: Nothing;
  dismiss: Nothing;
  dismiss_plan: Nothing;
  search: SearchEnd;
  export: ExportReady;
  turns: TurnPrompts;
}
export interface EarlyReplies {
  find: SomeHits;
  search: SessionHits;
  export: ExportProgress;
}

// The digest says what got done in a day or a week: one line, which opens to each session's receipt by project.

import { projectName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { MAX_PAST_SESSIONS } from "../../base/limits.js";
import { calendar } from "../../base/zone.js";
import { cost, stepLink, tokensIn } from "../../features/history/figures.js";
import { say } from "../../features/history/report-words.js";
import { useAnswer } from "../../features/history/use-answer.js";
import { PlanLimits } from "../../features/plan/plan.js";
import { classes } from "../../ui/classes.js";
import { copy } from "../../ui/clipboard.js";
import { button, plainButton, segments } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { ProgramMark } from "../../ui/program-mark.js";
import { activeTime, receiptBlock } from "../../ui/receipt.js";
import { showFailure } from "../../ui/toast.js";
import { h, useState } from "../../vendor/preact.js";

/** @import { DigestTotals, SessionWithReceipt } from "../../base/wire.js" */
/** @import { BoardState } from "../../state/board.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { Shared } from "../page.js" */

const DAYS = {
  today: { since: "today", until: "today" },
  yesterday: { since: "yesterday", until: "yesterday" },
  week: { since: "6d", until: "today" },
};
/** @typedef {keyof typeof DAYS} Period */
const PERIODS = /** @type {Period[]} */ (Object.keys(DAYS));
const SESSIONS_AT_FIRST = 50;
const COMMITS_NAMED = 5;

/** @param {Period} period */
function selectionOf(period) {
  return { ...DAYS[period], zone: calendar.name };
}

/**
 * Finds the latest period in which any session has worked, with its digest. Each is asked once those before are empty.
 * @param {BoardState} board @param {boolean} isWanted
 */
function useLatestPeriod(board, isWanted) {
  /** @param {Period} period @param {boolean} isDue */
  const useTotal = (period, isDue) =>
    useAnswer(board, "digest", isDue ? { selection: selectionOf(period), limit: 0 } : null).answer?.total;
  const today = useTotal("today", isWanted);
  const yesterday = useTotal("yesterday", isWanted && today?.sessions === 0);
  const week = useTotal("week", isWanted && today?.sessions === 0 && yesterday?.sessions === 0);
  const totals = { today, yesterday, week };
  const period = PERIODS.find((name) => totals[name]?.sessions);
  return { period, total: period && totals[period] };
}

/** @param {DigestTotals} total */
function figuresOf({ sessions, commits, pull_requests: pulls, failing, usage }) {
  if (!sessions) return h("span", null, say("digest.none"));
  return [
    h("span", null, t("sessions.count", { count: sessions })),
    commits > 0 && h("span", null, t("receipt.commits", { count: commits })),
    pulls > 0 && h("span", null, say("digest.pulls", { count: pulls })),
    failing > 0 && h("span", { class: "is-error" }, say("digest.failing", { count: failing })),
    tokensIn(usage) > 0 && h("span", null, cost(usage)),
  ];
}

/** @param {SessionWithReceipt} session @param {boolean} isUnderOriginal @param {Workspace} workspace */
function entry(session, isUnderOriginal, workspace) {
  const { run_id, title, branch, receipt, usage, deleted, fork_of: original } = session;
  const reveal = deleted ? null : (/** @type {string} */ card) => workspace.open(run_id, { card });
  const facts = [
    branch && h("span", null, branch),
    activeTime(receipt.active_ms),
    tokensIn(usage) > 0 && h("span", null, cost(usage)),
  ];
  return h(
    "li",
    { key: run_id, class: classes("digest-session", isUnderOriginal && "is-fork") },
    h(
      "p",
      { class: "digest-title" },
      original && h("span", { class: "tag" }, t("fork")),
      stepLink(workspace, session, { class: "words", title }, title),
      h(ProgramMark, { program: session.program, machine: session.machine }),
      h("span", { class: "facts dotted words" }, facts),
    ),
    receiptBlock(receipt, reveal, COMMITS_NAMED),
  );
}

/** The sessions come by project, and a fork follows its original. @param {SessionWithReceipt[]} sessions @param {Workspace} workspace */
function byProject(sessions, workspace) {
  const listed = new Set(sessions.map(({ run_id }) => run_id));
  /** @type {{project: string, entries: ReturnType<typeof entry>[]}[]} */
  const groups = [];
  for (const session of sessions) {
    const isUnderOriginal = groups.length > 0 && listed.has(session.fork_of ?? "");
    if (!isUnderOriginal && groups.at(-1)?.project !== session.project)
      groups.push({ project: session.project, entries: [] });
    groups.at(-1)?.entries.push(entry(session, isUnderOriginal, workspace));
  }
  const projects = groups.map(({ project }) => project);
  return groups.map(({ project, entries }) =>
    h(
      "div",
      { key: project, class: "digest-project" },
      h("h3", { class: "words", title: project }, projectName(project, projects)),
      h("ul", null, entries),
    ),
  );
}

/** The address names the period while the digest is open. @param {Shared} props */
export function Digest({ board, workspace }) {
  const [limit, setLimit] = useState(SESSIONS_AT_FIRST);
  const opened = PERIODS.find((name) => name === workspace.query.get("digest"));
  const latest = useLatestPeriod(board, Boolean(board.roots));
  const { answer } = useAnswer(board, "digest", opened ? { selection: selectionOf(opened), limit } : null);
  const period = opened ?? latest.period;
  const total = (opened && answer?.total) || latest.total;
  const plan = h(PlanLimits, { board });
  if (!period) return plan;
  const toggle = () => workspace.refine({ digest: opened ? "" : period }, true);
  const markdown = async () => (await board.socket.ask("copy_report", { selection: selectionOf(period) })).markdown;
  /** @type {[Period, string][]} */
  const options = PERIODS.map((name) => [name, say(`digest.${name}`)]);
  const hasMore = answer && answer.sessions.length < Math.min(answer.total.sessions, MAX_PAST_SESSIONS);
  return h(
    "section",
    { class: "digest", "aria-label": say("digest") },
    h(
      "div",
      { class: "digest-head" },
      plainButton(
        { class: "digest-toggle", "aria-expanded": Boolean(opened), title: say("digest"), onClick: toggle },
        icon("chevron"),
        h(
          "span",
          null,
          h("b", null, say(`digest.${period}`)),
          h("span", { class: "dotted" }, total && figuresOf(total)),
        ),
      ),
      plan,
      button({
        label: t("copy"),
        title: say("digest.copy"),
        symbol: "copy",
        disabled: !total?.sessions,
        onClick: () => copy(markdown()).catch(showFailure),
      }),
    ),
    opened &&
      h(
        "div",
        { class: "digest-body" },
        segments(say("digest.period"), options, opened, (digest) => workspace.refine({ digest }, true)),
        answer && byProject(answer.sessions, workspace),
        hasMore && plainButton({ class: "more", onClick: () => setLimit(4 * limit) }, t("more")),
      ),
  );
}

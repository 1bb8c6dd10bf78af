// A receipt says what came of a session. Each of its lines leads to the step that shows it.

import { length } from "../base/format.js";
import { t } from "../base/i18n.js";
import { RECEIPT_LISTED } from "../base/limits.js";
import { h } from "../vendor/preact.js";
import { classes } from "./classes.js";
import { copy } from "./clipboard.js";
import { button, changeCounts, plainButton } from "./controls.js";
import { icon } from "./icons.js";
import { showFailure } from "./toast.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Check, Commit, Receipt } from "../base/wire.js" */
/** @import { IconName } from "./icons.js" */

/** A reveal shows a card. A receipt has none once its session's log is deleted. @typedef {((id: string) => void) | null} Reveal */

/** @param {Reveal} reveal @param {string | null} id @param {string} title @param {ComponentChildren[]} children */
function step(reveal, id, title, ...children) {
  if (!(reveal && id)) return h("span", { class: "receipt-step", title }, ...children);
  return plainButton({ class: "receipt-step", title, onClick: () => reveal(id) }, ...children);
}

/** @param {IconName} symbol @param {string} look @param {ComponentChildren[]} children */
function line(symbol, look, ...children) {
  return h("div", { class: classes("receipt-line", look) }, icon(symbol), h("div", null, ...children));
}

/** @param {Commit} commit @param {Reveal} reveal */
function commitStep({ hash, subject, node_id, amends }, reveal) {
  const words = [hash && h("code", null, hash.slice(0, 7)), h("span", { class: "words" }, subject)];
  return step(reveal, node_id, subject, words, amends && h("span", { class: "tag" }, t("receipt.amended")));
}

/** @param {Receipt} receipt @param {Reveal} reveal @param {number} most */
function commitsLine({ commits, commit_count: count }, reveal, most) {
  const shown = commits.filter(({ amended }) => !amended).slice(-most);
  const earlier = most > 1 && count > shown.length && t("receipt.commits.earlier", { count: count - shown.length });
  const heading = h("b", null, t("receipt.commits", { count }));
  const steps = shown.map((commit) => commitStep(commit, reveal));
  return (
    count > 0 && line("commit", "receipt-commits", heading, steps, earlier && h("span", { class: "facts" }, earlier))
  );
}

/** @param {string} url @param {"receipt.pull" | "receipt.pull.brief"} form */
function pullRequestName(url, form = "receipt.pull") {
  return t(form, { number: url.match(/(\d+)\/?$/)?.[1] });
}

/** @param {Receipt} receipt @param {Reveal} reveal */
function pullRequestsLine({ pull_requests: pulls }, reveal) {
  const steps = pulls.map(({ url, node_id }) => {
    const title = t("receipt.pull.open", { url });
    return h(
      "span",
      { class: "receipt-pull" },
      step(reveal, node_id, url, h("b", null, pullRequestName(url))),
      h("a", { href: url, target: "_blank", rel: "noreferrer", title, "aria-label": title }, icon("link")),
    );
  });
  return pulls.length > 0 && line("branch", "", steps);
}

/** @param {Check} check @param {string} words @param {Reveal} reveal */
function checkStep({ node_id, command, summary }, words, reveal) {
  return step(reveal, node_id, command, h("b", null, words), h("code", { class: "words" }, summary || command));
}

/** Says where the tests stand, or gives "" where that is not worth saying. @param {Receipt} receipt */
function testsInWords({
  tests,
  last_test: test,
  files: withDiff,
  files_by_commands: byCommands,
  false_claim: isFalse,
}) {
  const files = withDiff + byCommands;
  if (!test) return tests === "not_run" && (files > 0 || isFalse) ? t("receipt.tests.not_run") : "";
  if (tests === "passed" || tests === "failed") return t(`receipt.tests.${tests}${files ? ".edited" : ""}`);
  if (tests === "unknown" && test.outcome !== "unknown") return t("receipt.tests.doubtful");
  return t(tests === "edited_since" ? `receipt.since.${test.outcome}` : "receipt.tests.unknown");
}

/** @param {Receipt} receipt @param {Reveal} reveal */
function testsLine(receipt, reveal) {
  const { tests, last_test: test, false_claim: isFalse, last_message_id: messageId } = receipt;
  const words = testsInWords(receipt);
  const claim = isFalse && h("p", { class: "receipt-claim" }, step(reveal, messageId, "", t("receipt.claim")));
  const said = test ? checkStep(test, words, reveal) : h("span", null, words);
  if (tests === "passed") return line("check", "has-passed", said);
  if (tests === "failed") return line("failure", "has-failed", said, claim);
  return words && line("question", "", said, claim);
}

/** Gives a receipt's main points as plain lines, for a desktop notification. @param {Receipt} receipt */
export function receiptInWords(receipt) {
  return [
    receipt.commit_count > 0 && t("receipt.commits", { count: receipt.commit_count }),
    ...receipt.pull_requests.map(({ url }) => pullRequestName(url)),
    testsInWords(receipt),
    receipt.false_claim && t("receipt.claim"),
    ...new Set(receipt.failed_checks.map(({ kind }) => t(`receipt.failed.${kind}`))),
    receipt.ends_with_question && t("receipt.question"),
  ].filter(Boolean);
}

/**
 * Lines that are summed over edits say so, since the session's own net diff has fewer. That comes after the counts,
 * since a narrow line loses its end.
 * @param {Receipt} receipt
 */
function changedFiles(receipt) {
  const { files: count, edits } = receipt;
  const words = [
    t("receipt.files", { count }),
    " ",
    changeCounts(receipt),
    edits && t("receipt.files.edits", { edits }),
  ];
  return h("span", { title: edits && t("receipt.files.edits.about") }, ...words);
}

/** Draws a receipt's main points on one quiet line, or nothing. @param {Receipt | null | undefined} receipt */
export function receiptInBrief(receipt) {
  if (!receipt) return null;
  const { commit_count: commits, tests, files, files_by_commands: byCommands } = receipt;
  const [failed] = receipt.failed_checks;
  // A failure comes first, since a narrow line loses its end.
  const points = [
    tests === "failed" && h("span", { class: "is-error" }, t("receipt.tests.failed")),
    tests !== "failed" && failed && h("span", { class: "is-error" }, t(`receipt.failed.${failed.kind}`)),
    commits > 0 && h("b", null, t("receipt.commits", { count: commits })),
    ...receipt.pull_requests.slice(-1).map(({ url }) => h("b", null, pullRequestName(url, "receipt.pull.brief"))),
    tests === "passed" && h("span", { class: "has-passed" }, t("receipt.tests.passed")),
    receipt.ends_with_question && h("span", null, t("receipt.question")),
    files > 0 && changedFiles(receipt),
    !files && byCommands > 0 && h("span", null, t("receipt.files", { count: byCommands })),
  ].filter(Boolean);
  return points.length > 0 && h("span", { class: "receipt-brief facts dotted words" }, points);
}

/** @param {Receipt} receipt @param {Reveal} reveal */
function figuresOf(receipt, reveal) {
  const { files, files_by_commands: byCommands, todos, todos_done: done } = receipt;
  return [
    files > 0 && changedFiles(receipt),
    byCommands > 0 && h("span", null, t("receipt.files.commands", { count: byCommands })),
    todos > 0 && h("span", { class: done < todos ? "is-open" : "" }, t("receipt.todos", { done, count: todos })),
    receipt.ends_with_question && h("span", null, step(reveal, receipt.last_message_id, "", t("receipt.question"))),
  ].filter(Boolean);
}

/** Words how long a session was active, or gives nothing if its log has no times. @param {number} ms */
export function activeTime(ms) {
  return ms > 0 && h("span", { title: t("receipt.active.about") }, t("receipt.active", { time: length(ms) }));
}

/**
 * Draws a receipt, or nothing if it has nothing to say.
 * @param {Receipt} receipt @param {Reveal} reveal @param {number} commits is how many of the latest it names
 */
export function receiptBlock(receipt, reveal, commits) {
  const figures = figuresOf(receipt, reveal);
  const lines = [
    commitsLine(receipt, reveal, commits),
    pullRequestsLine(receipt, reveal),
    testsLine(receipt, reveal),
    ...receipt.failed_checks.map((check) =>
      line("failure", "has-failed", checkStep(check, t(`receipt.failed.${check.kind}`), reveal)),
    ),
    figures.length > 0 && h("p", { class: "receipt-figures dotted" }, figures),
  ].filter(Boolean);
  const attributes = { class: "receipt", role: "group", "aria-label": t("receipt"), "data-tests": receipt.tests };
  return lines.length > 0 && h("div", attributes, lines);
}

/**
 * Draws an open session's receipt under a heading, with the button that copies it.
 * @param {Receipt} receipt @param {Reveal} reveal @param {(() => Promise<string>) | null} forPullRequest
 * @param {number} commits is how many of the latest it names
 */
export function receiptSection(receipt, reveal, forPullRequest, commits = RECEIPT_LISTED) {
  const block = receiptBlock(receipt, reveal, commits);
  const heading = h(
    "h2",
    { class: "spread" },
    t("receipt"),
    h("span", { class: "facts" }, activeTime(receipt.active_ms)),
  );
  const copyButton =
    forPullRequest &&
    button({
      label: t("receipt.copy"),
      title: t("receipt.copy.about"),
      symbol: "copy",
      onClick: () => copy(forPullRequest()).catch(showFailure),
    });
  return block && h("section", { class: "own-receipt" }, heading, block, copyButton);
}

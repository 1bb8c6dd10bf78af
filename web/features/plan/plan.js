// This line says how much of each plan's limits is used. It draws nothing while that is unknown.

import { projectName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { programName, watchedPrograms } from "../../base/programs.js";
import { seconds } from "../../base/ticks.js";
import { calendar } from "../../base/zone.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { showFailure } from "../../ui/toast.js";
import { h } from "../../vendor/preact.js";

/** @import { PlanUsage, PlanWindow } from "../../base/wire.js" */
/** @import { BoardState } from "../../state/board.js" */

/** @param {PlanWindow} planWindow */
function resetTime({ kind, resets_at }) {
  return kind === "five_hour" ? calendar.minute(resets_at) : calendar.when(resets_at);
}

/** @param {PlanWindow} planWindow */
function withReset(planWindow) {
  const used = t(`plan.${planWindow.kind}`, { percent: Math.floor(planWindow.percent) });
  return t("plan.resets", { used, time: resetTime(planWindow) });
}

/** The week's reset is far off, so only the hint has it until the limit is near. @param {PlanWindow} planWindow */
function quietWords(planWindow) {
  const { kind, percent } = planWindow;
  return kind === "five_hour" ? withReset(planWindow) : t(`plan.${kind}`, { percent: Math.floor(percent) });
}

/** @param {PlanWindow} planWindow @param {PlanUsage} plan @param {BoardState} board */
function windowView(planWindow, plan, board) {
  const { kind, alert } = planWindow;
  const title = t(`plan.hint.${kind}`, {
    resets: calendar.when(planWindow.resets_at),
    measured: calendar.when(plan.measured_at),
  });
  if (!alert) return h("span", { class: "plan-window", title }, quietWords(planWindow));
  const dismiss = () => board.socket.ask("dismiss_plan", { alert: alert.id }).catch(showFailure);
  return h(
    "span",
    { class: `plan-window is-near level-${alert.level}`, title },
    icon("alert"),
    withReset(planWindow),
    plainButton({ "aria-label": t("plan.dismiss"), title: t("plan.dismiss"), onClick: dismiss }, icon("cross")),
  );
}

/**
 * Names a plan among several: by its program, or by its folder if that program has more.
 * @param {PlanUsage} plan @param {PlanUsage[]} all
 */
function nameOf({ program, account }, all) {
  const accounts = all.filter((other) => other.program === program).map((other) => other.account);
  return accounts.length > 1 ? projectName(account, accounts) : programName(program);
}

/** @param {{board: BoardState}} props */
export function PlanLimits({ board }) {
  if (!board.plans.length) return null;
  // A window ends at its reset, also while the server is away.
  seconds.watch();
  const plans = board.plans
    .map((plan) => ({ ...plan, windows: plan.windows.filter(({ resets_at }) => resets_at > Date.now()) }))
    .filter(({ windows }) => windows.length);
  const isOneOfSeveral = board.plans.length > 1 || watchedPrograms.value.length > 1;
  const views = plans.map((plan) =>
    h(
      "span",
      { class: "plan-account" },
      isOneOfSeveral && h("b", { title: plan.account }, `${nameOf(plan, board.plans)} `),
      plan.windows.map((one, index) => [index > 0 && " · ", windowView(one, plan, board)]),
    ),
  );
  return views.length ? h("span", { class: "plan-limits" }, views) : null;
}

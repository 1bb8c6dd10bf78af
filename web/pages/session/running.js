// This bar has a chip for each subagent that is at work, which leads to its steps.

import { runTime } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { isStuck } from "../../base/status.js";
import { quarterSeconds } from "../../base/ticks.js";
import { plainButton } from "../../ui/controls.js";
import { statusIcon } from "../../ui/icons.js";
import { useWidth } from "../../ui/sizes.js";
import { h, useRef } from "../../vendor/preact.js";

/** @import { Agent } from "../../base/wire.js" */
/** @import { SessionView } from "./view.js" */

const CHIP_PX = 160;
const MAX_ROWS = 3;

/** @param {{agent: Agent, view: SessionView}} props */
function Chip({ agent, view: { tab, jumps } }) {
  const { agent_id, status, type, description } = agent;
  quarterSeconds.watch();
  return plainButton(
    { class: "chip", onClick: () => jumps.revealAgent(agent_id) },
    statusIcon(status),
    h("span", { class: "words", title: description }, description || type),
    h("span", { class: "timer" }, runTime(agent, tab.session.logNow())),
  );
}

/** @param {{view: SessionView}} props */
export function Running({ view }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const columns = Math.max(2, Math.floor(useWidth(element) / CHIP_PX));
  const room = columns * Math.min(columns, MAX_ROWS);
  const { running } = view.tab.session.agents;
  const stuck = (/** @type {Agent} */ { status }) => Number(isStuck(status));
  const shown = running.length > room ? running.toSorted((a, b) => stuck(b) - stuck(a)).slice(0, room - 1) : running;
  const count = running.length - shown.length;
  return h(
    "div",
    {
      ref: element,
      class: "running",
      role: "group",
      "aria-label": t("agents.running"),
      hidden: !running.length,
      style: { "--columns": Math.min(columns, running.length) },
    },
    shown.map((agent) => h(Chip, { key: agent.agent_id, agent, view })),
    count > 0 && plainButton({ class: "more", onClick: () => view.panel.show("agents") }, t("agents.more", { count })),
  );
}

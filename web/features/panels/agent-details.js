// This view of the Agents panel shows one agent: its figures, and what was handed to it and back.

import { runTime } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { lookOf } from "../../base/status.js";
import { button } from "../../ui/controls.js";
import { statusIcon } from "../../ui/icons.js";
import { partViews } from "../../ui/part.js";
import { h } from "../../vendor/preact.js";
import { factList, usageFacts } from "./facts.js";

/** @import { Agent } from "../../base/wire.js" */
/** @import { SessionState } from "../../state/session.js" */
/** @import { Context } from "./section.js" */

/** @typedef {Awaited<ReturnType<typeof askDetails>>} Details */

/**
 * Gives the main agent the status that its session is shown with.
 * @param {SessionState} session @param {Agent} agent @returns {Agent}
 */
export function asShown({ status }, agent) {
  return agent.agent_id === "main" && status ? { ...agent, status: lookOf(status) } : agent;
}

/** @param {SessionState} session @param {Agent} agent @param {boolean} handOverOnly */
export async function askDetails(session, agent, handOverOnly) {
  const { agent_id, status, anchor_id } = agent;
  const [{ parts }, { tools }] = await Promise.all([
    session.ask("body", { agent_id }),
    session.ask("agent", { agent_id }),
  ]);
  const failure = session.agents.family(agent).find((member) => member.error_id)?.error_id;
  return {
    agent: asShown(session, agent),
    parts,
    tools,
    handOverOnly,
    parent: session.agents.get(agent.parent_agent_id),
    errorId: failure ?? (status === "failed" ? anchor_id : null),
    time: runTime(agent, session.logNow()),
  };
}

/** @param {Details} details @param {Context} context @param {() => void} back */
export function detailsView({ agent, parts, tools, handOverOnly, parent, errorId, time }, { session, jumps }, back) {
  const { agent_id, status } = agent;
  const used = Object.entries(tools).map(([name, count]) => `${name} ×${count}`);
  return [
    button({ label: t("agents.all"), symbol: "back", onClick: back }),
    h(
      "h3",
      { class: "agent-name" },
      statusIcon(status),
      handOverOnly && `${parent?.type} → `,
      agent.description || agent.type,
    ),
    h(
      "div",
      { class: "actions" },
      button({ label: t("agent.reveal"), symbol: "chevron", onClick: () => jumps.revealAgent(agent_id) }),
      errorId && button({ label: t("agent.error"), symbol: "warning", onClick: () => jumps.reveal(errorId, true) }),
    ),
    !handOverOnly &&
      factList([
        [t("agent.status"), t(`status.${status}`)],
        [t("agent.type"), agent.type],
        [t("agent.model"), agent.model],
        [t("agent.time"), time],
        [t("agent.tools"), used.join(", ")],
        ...usageFacts(agent.usage),
      ]),
    partViews(parts, (place) => session.ask("body", { agent_id, ...place })),
  ];
}

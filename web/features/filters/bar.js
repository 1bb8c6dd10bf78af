// The filter bar has the chips and menus that narrow a session's timeline.

import { NUMBERS, t } from "../../base/i18n.js";
import { button, plainButton } from "../../ui/controls.js";
import { icon, KIND_ICONS } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";

/** @import { Filter } from "../../base/wire.js" */
/** @import { SessionFigures } from "../../state/figures.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Filters } from "./filters.js" */

const KINDS = /** @type {const} */ ([
  "User_Query",
  "Agent_Thinking",
  "Agent_Message",
  "Tool_Use",
  "Agent_Child",
  "Notice",
]);
const LISTED_AGENTS = 300;

/** @param {Filters} filters @param {SessionFigures} figures */
function controls(filters, { counts, session }) {
  const filter = filters.filter.value;
  /** @param {(now: Filter) => Filter} changed */
  const change = (changed) => filters.set({ ...filters.filter.value, ...changed(filters.filter.value) });

  /** @param {{name: string, on: boolean, symbol: IconName, label: string, count: number, onClick: () => void}} given */
  const chip = ({ name, on, symbol, label, count, onClick }) =>
    plainButton(
      { class: `chip tone-${name}`, "aria-pressed": on, onClick },
      icon(symbol),
      label,
      h("span", { class: "count" }, NUMBERS.format(count)),
    );

  /** @param {"tool" | "agent_id"} name @param {string[][]} options */
  const choice = (name, options) =>
    h(
      "select",
      {
        "aria-label": t(`filter.${name}`),
        value: filter[name] ?? "",
        onChange: (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) =>
          change(() => ({ [name]: currentTarget.value })),
      },
      [["", t(`filter.${name}`)], ...options].map(([value, label]) => h("option", { key: value, value }, label)),
    );

  const agents = session.agents.all
    .filter((agent) => agent.steps && (agent.anchored_by || !agent.parent_agent_id))
    .slice(0, LISTED_AGENTS)
    .map(({ agent_id, type, description, steps }) => [
      agent_id,
      `${[type, description].filter(Boolean).join(": ")} (${steps})`,
    ]);
  return [
    chip({
      name: "errors",
      on: Boolean(filter.errors),
      symbol: "warning",
      label: t("filter.errors"),
      count: counts.errors,
      onClick: () => change(({ errors }) => ({ errors: !errors, denied: false })),
    }),
    (filter.denied || counts.denied > 0) &&
      chip({
        name: "Notice",
        on: Boolean(filter.denied),
        symbol: "stop",
        label: t("filter.denied"),
        count: counts.denied,
        onClick: () => change(({ denied }) => ({ denied: !denied, errors: false })),
      }),
    KINDS.map((name) => {
      const on = Boolean(filter.kinds?.includes(name));
      const count = counts.kinds[name] ?? 0;
      const onClick = () =>
        change(({ kinds = [] }) => ({
          kinds: kinds.includes(name) ? kinds.filter((other) => other !== name) : [...kinds, name],
        }));
      return (
        (on || count > 0) && chip({ name, on, symbol: KIND_ICONS[name], label: t(`kinds.${name}`), count, onClick })
      );
    }),
    choice(
      "tool",
      Object.entries(counts.tools).map(([name, count]) => [name, `${name} (${count})`]),
    ),
    agents.length > 1 && choice("agent_id", agents),
    filters.isActive && button({ label: t("filter.clear"), onClick: () => filters.clear() }),
  ];
}

/** @param {{filters: Filters, figures: SessionFigures}} props */
export function FilterBar({ filters, figures }) {
  const isOpen = filters.isOpen.value;
  const attributes = {
    ref: filters.bar,
    class: "bar filters",
    role: "group",
    "aria-label": t("filter"),
    hidden: !isOpen,
  };
  return h("div", attributes, isOpen && controls(filters, figures));
}

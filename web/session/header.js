import { button, lineButton } from "../base/controls.js";
import { h, redraw, setAttribute, setText } from "../base/dom.js";
import { compact, elapsed, lastName, reason } from "../base/format.js";
import { t } from "../base/i18n.js";
import { icon, statusIcon } from "../base/icons.js";
import { zone } from "../base/zone.js";
import { runTime } from "../timeline/block.js";
import { showExport } from "./export.js";

/** @import { IconName } from "../base/icons.js" */
/** @import { Status } from "../base/types.js" */
/** @import { SessionView } from "./view.js" */

const RUNNING_CHIPS = 12;
// These reasons hold their own timer.
const TIMED_CAUSES = ["tool", "model"];

/** What a session is doing and for how long. @param {Status} status @param {number} now */
export function doing(status, now) {
  const isOver = status.status === "done" || status.status === "failed";
  const hasTimer = !isOver && status.since && !TIMED_CAUSES.includes(status.cause);
  return reason(status, now) + (hasTimer ? ` · ${elapsed(now - Date.parse(status.since ?? ""))}` : "");
}

/** A session's title, status and tools, and the subagents that are at work. */
export class Header {
  #title = h("h1");
  #state = h("span", "state");
  #reason = h("span", "reason");
  #facts = h("span", "facts");
  #errors = h("span", "count");
  running = h("div", { class: "running", role: "group", "aria-label": t("agents.running"), hidden: "" });

  /** @param {SessionView} view */
  constructor(view) {
    this.view = view;
    /** @param {IconName} name @param {string} label @param {string} key @param {() => void} action */
    const tool = (name, label, key, action) => {
      const made = button(label, action, name);
      made.title = key ? `${label} (${key})` : label;
      setAttribute(made, "aria-label", label);
      return made;
    };
    this.errors = h(
      "button",
      {
        type: "button",
        class: "button is-error",
        title: `${t("error.next")} (e)`,
        hidden: "",
        onclick: () => view.nextError(1),
      },
      icon("warning"),
      this.#errors,
    );
    this.filter = tool("filter", t("filter"), "F", () => view.filters.toggle());
    this.replay = tool("play", t("replay"), "r", () => view.toggleReplay());
    const tools = [
      this.errors,
      tool("search", t("find"), "/", () => view.find.open()),
      this.filter,
      this.replay,
      view.feed.source.live && tool("download", t("export"), "", () => showExport(view.feed)),
    ];
    const about = h("div", "about", h("span", "doing", this.#state, this.#reason), this.#facts);
    this.el = h("div", "session-head", this.#title, h("div", "tools", ...tools), about);
  }

  /** @param {number} count */
  countErrors(count) {
    this.errors.hidden = !count;
    setText(this.#errors, t("errors", { count }));
  }

  update() {
    const { view } = this;
    const { status, about, agents, running } = view.feed;
    setText(this.#title, view.title);
    setAttribute(this.#title, "title", view.title);
    setAttribute(this.filter, "aria-pressed", view.filters.isOpen);
    setAttribute(this.replay, "aria-pressed", Boolean(view.player));
    const state = view.state;
    setAttribute(this.#state, "class", `state is-${state}`);
    redraw(this.#state, state, () => (state ? [statusIcon(state), t(`status.${state}`)] : []));
    const context = agents.get("main")?.context_tokens;
    const indexing = about.indexing ?? null;
    redraw(this.#facts, [about, context && compact(context), zone.name], () => [
      about.project && h("span", { title: about.project }, lastName(about.project)),
      about.branch && h("span", "branch", about.branch),
      indexing !== null && h("span", "", t("indexing", { percent: Math.floor(100 * indexing) })),
      context ? h("span", "", t("context", { tokens: compact(context) })) : null,
      about.skipped_lines ? h("span", "is-stalled", t("skipped", { count: about.skipped_lines })) : null,
      zone.other
        ? h(
            "button",
            {
              type: "button",
              class: "link",
              title: t("zone.switch", { zone: zone.other }),
              onclick: () => view.shell.switchZone(),
            },
            zone.name,
          )
        : h("span", "", zone.name),
    ]);
    const chips = running.slice(0, RUNNING_CHIPS);
    this.running.hidden = !chips.length;
    redraw(
      this.running,
      [running.length, chips.map(({ agent_id, status: own, description }) => [agent_id, own, description])],
      () => [
        ...chips.map(({ agent_id, status: own, type, description }) =>
          lineButton(
            "chip",
            () => view.revealAgent(agent_id),
            statusIcon(own),
            h("span", { class: "words", title: description }, description || type),
            h("span", "timer"),
          ),
        ),
        running.length > chips.length &&
          lineButton("chip", () => view.panel.show("agents"), `+${running.length - chips.length}`),
      ],
    );
    if (status) this.tick();
  }

  tick() {
    const { feed, state } = this.view;
    setText(
      this.#reason,
      feed.status && state && feed.status.cause !== "finished" ? doing(feed.status, feed.now()) : "",
    );
    const timers = this.running.querySelectorAll(".timer");
    for (const [index, agent] of timers.length ? feed.running.slice(0, timers.length).entries() : [])
      setText(timers[index], runTime(feed, agent));
  }
}

// This page is where a swarm begins: from a task, a template, a file or an empty design.

import { ago } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { useApi, usePolling } from "../../features/swarm/api.js";
import { action, attempt, chooseFiles, confirmFirst, group, linkTo, tool } from "../../features/swarm/fields.js";
import { useHeading } from "../../features/swarm/frame.js";
import { RunList } from "../../features/swarm/runs.js";
import { readOnlyNotice, SettingsSection, setupSteps } from "../../features/swarm/setup.js";
import { s } from "../../features/swarm/translation.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { h, useLayoutEffect, useState } from "../../vendor/preact.js";
import { TaskBox } from "./task-box.js";

/** @import { Design } from "../../base/wire.js" */
/** @import { SwarmApi } from "../../features/swarm/api.js" */
/** @import { PageProps } from "../page.js" */

/** @param {SwarmApi} api @param {unknown} design @param {string} [query] */
async function open(api, design, query) {
  api.workspace.go(`/swarms/${(await api.create(design, query)).id}`);
}

/** @param {{api: SwarmApi}} props */
function Templates({ api }) {
  const [templates, setTemplates] = useState(/** @type {(Design & {is_own: boolean})[]} */ ([]));
  const refresh = async () => setTemplates((await api.ask("GET", "/api/swarm-templates")).templates);
  usePolling(refresh, 10_000);
  const cards = templates.map((template) => {
    const { id, name, taskDescription, topology, is_own: isOwn } = template;
    const remove = () =>
      confirmFirst(s("delete.template"), s("delete"), () =>
        api.ask("DELETE", `/api/swarm-templates/${id}`).then(refresh),
      );
    return h(
      "div",
      { key: id, class: "template" },
      plainButton(
        {
          disabled: !api.canAct,
          onClick({ detail }) {
            const isDoubleClick = detail > 1;
            if (!isDoubleClick) attempt(() => open(api, { ...template, id: "" }, `?template=${id}`));
          },
        },
        h("b", { class: "words" }, name || s("untitled")),
        h("span", null, taskDescription.slice(0, 200)),
        h("span", { class: "note" }, s("nodes", { count: topology.nodes.length })),
      ),
      isOwn && api.canAct && tool("cross", s("delete.named", { name }), remove),
    );
  });
  return group(s("templates"), null, h("div", { class: "templates" }, cards));
}

/** @param {{api: SwarmApi}} props */
function Recent({ api }) {
  const [designs, setDesigns] = useState(/** @type {{id: string, name: string, saved_at: string}[]} */ ([]));
  usePolling(async () => setDesigns((await api.ask("GET", "/api/swarms")).swarms), 2000);
  const lines = designs.map(({ id, name, saved_at: saved }) =>
    linkTo(
      api.workspace,
      `/swarms/${id}`,
      { key: id },
      icon("swarm"),
      h("b", { class: "words" }, name),
      h("span", { class: "note" }, ago(Date.parse(saved), Date.now())),
    ),
  );
  return h(
    "div",
    { class: "recent" },
    lines.length > 0 && group(s("designs"), null, h("div", { class: "link-list" }, lines)),
    group(s("runs"), null, h(RunList, { api })),
  );
}

/** @param {PageProps} props */
export function Page({ workspace }) {
  const api = useApi(workspace);
  const [isGuiding, setGuiding] = useState(false);
  const readOnly = readOnlyNotice(api);
  useHeading(workspace, t("swarms"));
  useLayoutEffect(() => {
    if (api.settings.value && !api.hasModel && !readOnly) setGuiding(true);
  }, [api.settings.value]);
  useLayoutEffect(() => {
    const session = workspace.query.get("session");
    if (!session) return;
    workspace.refine({ session: undefined }, true);
    attempt(() => open(api, undefined, `?session=${encodeURIComponent(session)}`));
  }, []);
  const tools = api.canAct && [
    action(s("design.empty"), () => open(api, {}), { symbol: "plus" }),
    action(s("design.import"), () => chooseFiles(([file]) => open(api, file, "?import"), { accept: ".json" }), {
      symbol: "braces",
    }),
    !isGuiding && action(s("setup"), workspace.showSettings, { symbol: "plug" }),
  ];
  const done = action(s("setup.done"), () => setGuiding(false), { isMain: true, disabled: !api.hasModel });
  return h(
    "div",
    { class: "swarms" },
    h(
      "div",
      { class: "swarms-column" },
      h("div", { class: "swarms-head" }, h("h1", null, t("swarms")), h("p", { class: "note" }, s("about"))),
      readOnly,
      isGuiding
        ? h("div", { class: "guide" }, group(s("setup"), null, setupSteps(api), h("div", { class: "buttons" }, done)))
        : !readOnly && api.hasModel && h(TaskBox, { api }),
      h("div", { class: "buttons" }, tools),
      h(Templates, { api }),
      h(Recent, { api }),
    ),
  );
}

Page.Settings = SettingsSection;

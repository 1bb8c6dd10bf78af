// The Prompts panel is an outline of what the user asked.

import { t } from "../../base/i18n.js";
import { zone } from "../../base/zone.js";
import { plainButton } from "../../ui/controls.js";
import { h } from "../../vendor/preact.js";

/** @import { CardPage } from "../../base/wire.js" */
/** @import { Section } from "./section.js" */

const PAGE = 150;

/** @type {Section<CardPage, {around?: string, before: number, after: number}>} */
export const prompts = {
  symbol: "user",
  choices: { before: PAGE, after: 0 },
  ask: (session, stretch) => session.ask("filtered", { filter: { kinds: ["User_Query"] }, ...stretch }),
  draw({ nodes, earlier, later }, { jumps, choose }) {
    if (!nodes.length) return h("p", { class: "empty" }, t("prompts.none"));
    const back = () => choose({ around: nodes[0].id, before: PAGE, after: 0 });
    const on = () => choose({ around: nodes.at(-1)?.id, before: 0, after: PAGE });
    const days = nodes.map(({ timestamp }) => timestamp && zone.day(Date.parse(timestamp)));
    return [
      earlier && plainButton({ class: "more", onClick: back }, t("prompts.earlier")),
      nodes.flatMap(({ id, timestamp, preview }, index) => [
        days[index] && days[index] !== days[index - 1] && h("h3", { key: `day ${id}` }, days[index]),
        plainButton(
          { key: id, class: "entry prompt", onClick: () => jumps.reveal(id) },
          h("time", { class: "facts" }, zone.time(Date.parse(timestamp ?? ""))),
          h("span", { class: "words" }, preview),
        ),
      ]),
      later && plainButton({ class: "more", onClick: on }, t("prompts.later")),
    ];
  },
};

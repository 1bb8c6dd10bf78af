// This module shows the questions that an agent asks, with their options and a field for another answer.

import { t } from "../../base/i18n.js";
import { revealInvisible } from "../../ui/marks.js";
import { h, useState } from "../../vendor/preact.js";
import { actButton, Field } from "./inputs.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Question } from "../../base/wire.js" */

/**
 * A single question that takes a single answer is answered by one click.
 * @param {{questions: Question[], isArmed: boolean, typed: string[], setTyped: (index: number, text: string) => void,
 *   answer: (answers: Record<string, string>) => unknown, children?: ComponentChildren}} props
 */
export function Questions({ questions, isArmed, typed, setTyped, answer, children }) {
  const [picked, setPicked] = useState(questions.map(() => /** @type {string[]} */ ([])));
  const isQuick = questions.length === 1 && !questions[0].multiple;
  const chosen = questions.map(({ multiple }, index) => (!multiple && typed[index]?.trim() ? [] : picked[index]));
  const answers = questions.map(({ options }, index) => {
    const labels = options.map(({ label }) => label).filter((label) => chosen[index].includes(label));
    return [...labels, typed[index]?.trim()].filter(Boolean).join(", ");
  });
  const isReady = isArmed && answers.every(Boolean);
  function send() {
    if (isReady) answer(Object.fromEntries(questions.map(({ question }, index) => [question, answers[index]])));
  }

  /** @param {number} index @param {string} label */
  function pick(index, label) {
    const { question, multiple } = questions[index];
    if (isQuick) return answer({ [question]: label });
    const others = multiple ? chosen[index].filter((other) => other !== label) : [];
    if (!multiple) setTyped(index, "");
    setPicked(picked.with(index, chosen[index].includes(label) ? others : [...others, label]));
  }

  const submit = actButton({ look: "is-main", disabled: !isReady, run: send }, t("control.answer"));
  const groups = questions.map(({ question, options, multiple }, index) =>
    h(
      "fieldset",
      { class: "question" },
      h("legend", null, revealInvisible(question), " ", multiple && h("span", { class: "tag" }, t("control.several"))),
      options.map(({ label, description }) =>
        actButton(
          {
            look: "option",
            disabled: !isArmed,
            "aria-pressed": isQuick ? undefined : chosen[index].includes(label),
            "data-multiple": multiple || undefined,
            run: () => pick(index, label),
          },
          h("span", null, h("b", null, revealInvisible(label)), " ", h("span", null, revealInvisible(description))),
        ),
      ),
      h(
        "div",
        { class: "acts" },
        h(Field, { value: typed[index] ?? "", hint: t("control.other"), set: (text) => setTyped(index, text), send }),
        isQuick && submit,
      ),
    ),
  );
  return [groups, (!isQuick || children) && h("div", { class: "acts" }, !isQuick && submit, children)];
}

// This view shows every diff of a session, file by file, for review.

import { totalChanges } from "../../base/changes.js";
import { t } from "../../base/i18n.js";
import { remember, stored } from "../../base/storage.js";
import { zone } from "../../base/zone.js";
import { forPullRequest } from "../../state/pull-request.js";
import { addressOf } from "../../state/selection.js";
import { button, changeCounts, inPage, plainButton, segments } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { revealInvisible } from "../../ui/marks.js";
import { receiptSection } from "../../ui/receipt.js";
import { useWidth } from "../../ui/sizes.js";
import { toast } from "../../ui/toast.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { FileDiff } from "./file-diff.js";
import { patchButtons } from "./patch.js";

/** @import { ChangedFile } from "../../base/wire.js" */
/** @import { SessionFigures } from "../../state/figures.js" */
/** @import { Props as DiffProps } from "./file-diff.js" */
/** @import { ScopedChanges, Review, Stretch } from "./review.js" */

/**
 * @typedef {{review: Review, figures: SessionFigures, reveal: (id: string) => void, send?: (text: string) => Promise<boolean>, go?: (address: string) => void}} Props
 */

const FILES_AT_FIRST = 500;
const FEW_FILES = 12;
const COMMANDS_LISTED = 50;
const SPLIT_PX = 760;
const LINE_PX = 19;

/** @param {string} path @param {(address: string) => void} go */
function historyLink(path, go) {
  const href = addressOf("/why", { q: path });
  const about = { title: t("file.history"), "aria-label": t("file.history") };
  return h("a", { class: "button square", href, ...about, onClick: inPage(() => go(href)) }, icon("clock"));
}

/** Lists a file's edits when asked, and each leads to its call. @param {{file: ChangedFile, reveal: Props["reveal"]}} props */
function Edits({ file: { edits }, reveal }) {
  const [isOpen, setOpen] = useState(false);
  const chips = () =>
    edits.map((edit) =>
      plainButton({ key: edit.id, class: "chip", onClick: () => reveal(edit.id) }, changeCounts(edit)),
    );
  return h(
    "details",
    {
      class: "note edits",
      onToggle: ({ currentTarget }) => setOpen(/** @type {HTMLDetailsElement} */ (currentTarget).open),
    },
    h("summary", null, t("diff.edits", { count: edits.length })),
    isOpen && chips(),
  );
}

/**
 * Shows one file. Its diff is in the page only while it is nearly in sight.
 * @param {DiffProps & {file: ChangedFile, stretch: Stretch, go: Props["go"]}} props
 */
function FileSection({ file, go, ...props }) {
  const { review, path, name } = props;
  const body = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [isNear, setNear] = useState(false);
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (body.current);
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect } = entries[entries.length - 1];
        if (!isIntersecting && element.firstChild) review.heights.set(path, boundingClientRect.height);
        setNear(isIntersecting);
      },
      { root: element.closest(".review-files"), rootMargin: "600px" },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const isViewed = review.isViewed(file);
  const fault = file.fault !== "outside" && file.fault;
  const notes = [
    file.deleted && t("diff.deleted"),
    file.was && t("diff.moved", { name: file.was }),
    fault && t(`fault.${fault}`),
  ].filter(Boolean);
  const hasBody = !isViewed && (file.added + file.removed > 0 || !notes.length);
  const height = review.heights.get(path) ?? LINE_PX * Math.min(250, file.added + file.removed + 7);
  /** @param {Event} event */
  function onChange({ target }) {
    review.setViewed(file, !isViewed);
    /** @type {Element} */ (target).closest("section")?.scrollIntoView({ block: "nearest" });
  }
  return h(
    "section",
    { class: "file-section", "data-path": path },
    h(
      "header",
      null,
      h("h2", { class: "words", title: path }, revealInvisible(name)),
      changeCounts(file),
      go && historyLink(path, go),
      h("label", { class: "check" }, h("input", { type: "checkbox", checked: isViewed, onChange }), t("diff.viewed")),
    ),
    !isViewed && file.edits.length > 1 && h(Edits, { file, reveal: props.reveal }),
    !isViewed && notes.length > 0 && h("p", { class: fault ? "note has-fault" : "note" }, notes.join(" · ")),
    h(
      "div",
      { ref: body, class: "file-body", hidden: !hasBody, style: { "--height": `${height}px` } },
      isNear && hasBody && h(FileDiff, { ...props, last: file.edits.at(-1)?.id }),
    ),
  );
}

/** @param {Props} props @param {ScopedChanges} found @param {boolean} canSplit */
function toolbar({ review, send }, { turns, hasCommit, files, stretch }, canSplit) {
  const disabled = !files.length || stretch.tail;
  const option = (/** @type {string} */ value, /** @type {string} */ words) => h("option", { value }, words);
  /** @param {Event} event */
  const onChange = ({ target }) => review.choose(/** @type {HTMLSelectElement} */ (target).value);
  async function sendComments() {
    const sent = review.comments.peek();
    if (!(await send?.(review.message))) return;
    // What was written while the message was on its way has not been sent, and stays.
    review.comments.value = new Map([...review.comments.peek()].filter(([key, comment]) => comment !== sent.get(key)));
    toast(t("comment.sent"));
  }
  const count = review.written.length;
  const layouts = /** @type {[boolean, string][]} */ ([
    [false, t("diff.unified")],
    [true, t("diff.split")],
  ]);
  return h(
    "form",
    { class: "bar review-bar" },
    h(
      "select",
      { "aria-label": t("scope"), value: review.scope.value, onChange },
      option("session", t("scope.session")),
      hasCommit && option("commit", t("scope.commit")),
      review.leftAt() !== null && option("left", t("scope.left")),
      turns.toReversed().map(({ id, at, preview }) => option(id, `${zone.minute(at)} ${preview.slice(0, 60)}`)),
    ),
    canSplit &&
      segments(t("diff.layout"), layouts, Boolean(stored("splitDiffs")), (splitDiffs) => remember({ splitDiffs })),
    h("span", { class: "review-gap note" }, send && !count && !disabled && h("span", null, t("comment.how"))),
    count > 0 &&
      button({ class: "button primary", label: t("comment.send", { count }), disabled: !send, onClick: sendComments }),
    patchButtons(review, Boolean(disabled)),
  );
}

/** @param {Props} props */
export function Changes(props) {
  const { review, figures, reveal, send } = props;
  const { session } = review;
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [most, setMost] = useState(FILES_AT_FIRST);
  const canSplit = useWidth(frame) >= SPLIT_PX;
  useLayoutEffect(() => {
    return figures.revision.subscribe(() => {
      if (session.isLoaded) review.refresh(figures.hasJumped);
    });
  }, [review]);
  const found = review.found.value;
  useLayoutEffect(() => list.current?.scrollTo(0, review.scrollTop), [Boolean(found)]);
  if (!found) return h("div", { class: "review", ref: frame }, h("p", { class: "empty" }, t("loading")));
  const { commands, stretch } = found;
  const outside = found.files.filter(({ fault }) => fault === "outside");
  const inside = found.files.filter(({ fault }) => fault !== "outside");
  const files = [...inside, ...outside];
  const shown = files.slice(0, most);
  /** A path may have had two files, one after the other. @param {ChangedFile} file */
  const keyOf = ({ path, deleted }) => `${path}${deleted ? "\n" : ""}`;
  /**
   * Gives the heading that stands before the first file outside the project.
   * @param {ChangedFile} file @param {string} tag
   */
  const outsideHeading = (file, tag) =>
    file === outside[0] && h(tag, { key: "apart", class: "note review-apart" }, t("files.outside"));
  const shared = {
    review,
    stretch,
    reveal,
    isSplit: canSplit && Boolean(stored("splitDiffs")),
    canComment: Boolean(send),
  };
  const index = shown.flatMap((file) => {
    const onClick = () => list.current?.querySelector(`[data-path="${CSS.escape(file.path)}"]`)?.scrollIntoView();
    const entry = plainButton(
      { key: keyOf(file), class: "review-entry", onClick },
      h("code", { class: "words" }, revealInvisible(file.name)),
      file.fault &&
        file.fault !== "outside" &&
        h("span", { class: "has-fault", title: t(`fault.${file.fault}`) }, icon("alert")),
      review.isViewed(file) && icon("check", "is-done"),
      changeCounts(file),
    );
    return [outsideHeading(file, "p"), entry];
  });
  const shellLines = commands
    .slice(-COMMANDS_LISTED)
    .map(({ id, command }) =>
      plainButton({ class: "review-entry", onClick: () => reveal(id) }, h("code", { class: "words" }, command)),
    );
  function onScroll() {
    review.scrollTop = list.current?.scrollTop ?? 0;
  }
  return h(
    "div",
    { class: "review", ref: frame },
    toolbar(props, found, canSplit),
    h(
      "div",
      { class: "review-files", ref: list, tabIndex: 0, onScroll },
      found.receipt && receiptSection(found.receipt, reveal, forPullRequest(session)),
      stretch.tail && h("p", { class: "note", role: "status" }, t("diff.tail")),
      files.length
        ? h(
            "details",
            { open: files.length <= FEW_FILES },
            h(
              "summary",
              null,
              h("b", null, t("files.count", { count: files.length })),
              " ",
              changeCounts(totalChanges(files)),
            ),
            index,
          )
        : !stretch.tail && h("p", { class: "empty" }, t("files.none"), " ", t("files.shell")),
      commands.length > 0 &&
        h(
          "details",
          { open: !files.length },
          h("summary", { class: "note" }, t("shell.wrote", { count: commands.length })),
          shellLines,
        ),
      shown.flatMap((file) => [
        outsideHeading(file, "h2"),
        h(FileSection, { key: keyOf(file), file, path: file.path, name: file.name, go: props.go, ...shared }),
      ]),
      files.length > most && plainButton({ class: "more", onClick: () => setMost(most + FILES_AT_FIRST) }, t("more")),
    ),
  );
}

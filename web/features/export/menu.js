import { maskedInWords, unreadableInWords } from "../../base/export-notes.js";
import { t } from "../../base/i18n.js";
import { remember, stored } from "../../base/storage.js";
import { zone, zoneChoice } from "../../base/zone.js";
import { button, plainButton } from "../../ui/controls.js";
import { showSheet } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { download, SecretsWarning, secretsIn } from "./download.js";
import { MaskedList } from "./masked.js";
import { TurnRange } from "./turn-range.js";

/** @import { ExportFormat, ExportProgress, ExportReady } from "../../base/wire.js" */
/** @import { SessionState } from "../../state/session.js" */

/**
 * The export that is being made, what came of the last one, or the one that waits for a word about its secrets.
 * @typedef {{busy?: ExportFormat | null, done?: number, note?: string, held?: {format: ExportFormat, secrets: string}}} State
 */

/** A patch is saved from *Changes*, which has its scope. @typedef {Exclude<ExportFormat, "patch">} MenuFormat */
/** Their order in the menu. The type check names a format that is missing. @type {Record<MenuFormat, number>} */
const PLACES = { html: 0, md: 1, json: 2, zip: 3 };
const FORMATS = /** @type {MenuFormat[]} */ (Object.keys(PLACES)).sort((a, b) => PLACES[a] - PLACES[b]);

const FOR_PEOPLE = ["html", "md"];

/** @param {"export.redact" | "export.all" | "export.messages"} key @param {boolean} checked @param {() => void} onChange */
function option(key, checked, onChange) {
  const words = h("span", null, h("b", null, t(key)), " ", t(`${key}.about`));
  const name = key === "export.all" ? "check within" : "check";
  return h("label", { class: name }, h("input", { type: "checkbox", checked, onChange }), words);
}

/** @param {ExportReady} ready */
function savedInWords({ name, masked, unreadable }) {
  const notes = [unreadable.length > 0 && `${unreadableInWords(unreadable)}.`, masked && maskedInWords(masked)];
  return [t("export.saved", { name }), ...notes, masked && t("export.check")].filter(Boolean).join(" ");
}

/** @param {{session: SessionState}} props */
function ExportMenu({ session }) {
  /** The export that is under way. */
  const job = useRef(/** @type {AbortController | null} */ (null));
  const [state, setState] = useState(/** @type {State} */ ({}));
  // Redaction is on again each time that the menu opens.
  const [part, setPart] = useState({ range: { first: "", last: "" }, messagesOnly: false, redact: true });
  /** It holds only for the part that it was made of. */
  const [preview, setPreview] = useState(/** @type {{of: typeof part, ready: ExportReady} | null} */ (null));
  useLayoutEffect(
    () => () => {
      job.current?.abort();
      if (job.current) toast(t("export.cancelled"));
    },
    [],
  );

  /** @param {ExportFormat | null} format @param {boolean | undefined} chosen whether to mask @param {AbortSignal} signal @returns {Promise<State>} */
  async function make(format, chosen, signal) {
    /** @param {Omit<ExportProgress, "more">} progress */
    const onMore = ({ stage, done }) => {
      const isNamed = stage === "read" || stage === "find" || stage === "redact";
      setState({ busy: format, done, note: t(isNamed ? `stage.${stage}` : "stage.write") });
    };
    onMore({ stage: "read", done: 0 });
    const { first, last } = part.range;
    const given = {
      zone: zoneChoice.isChosen ? zone.name : "",
      messages_only: part.messagesOnly,
      turns: first || last ? `${first}-${last}` : "",
    };
    const ask = (/** @type {{format: ExportFormat | null, redact: boolean}} */ what) =>
      session.ask("export", { ...given, ...what }, { signal, onMore });
    const search = () => ask({ format: null, redact: true });
    if (!format) {
      setPreview({ of: part, ready: await search() });
      return {};
    }
    const isExact = !FOR_PEOPLE.includes(format);
    const redact = chosen ?? (part.redact && (!isExact || Boolean(stored("redact"))));
    const secrets = isExact && !redact && chosen === undefined && (await secretsIn(search()));
    if (secrets) return { held: { format, secrets } };
    const ready = await ask({ format, redact });
    await download(ready);
    return { note: savedInWords(ready) };
  }

  /** @param {ExportFormat | null} format @param {boolean} [chosen] */
  async function run(format, chosen) {
    job.current?.abort();
    job.current = new AbortController();
    const { signal } = job.current;
    const outcome = await make(format, chosen, signal).catch((error) => ({ note: error.message }));
    if (signal.aborted) return;
    job.current = null;
    setState(outcome);
  }

  const { held } = state;
  return [
    h(TurnRange, { session, range: part.range, onChange: (range) => setPart({ ...part, range }) }),
    option("export.messages", part.messagesOnly, () => setPart({ ...part, messagesOnly: !part.messagesOnly })),
    option("export.redact", part.redact, () => setPart({ ...part, redact: !part.redact })),
    part.redact && option("export.all", Boolean(stored("redact")), () => remember({ redact: !stored("redact") })),
    part.redact && button({ label: t("masked.show"), symbol: "search", onClick: () => run(null) }),
    part.redact &&
      preview?.of === part &&
      h(MaskedList, { counts: preview.ready.masked ?? {}, values: preview.ready.values }),
    h(
      "div",
      { class: "choices" },
      FORMATS.map((format) =>
        plainButton(
          { class: "choice", "aria-busy": format === state.busy || undefined, onClick: () => run(format) },
          h("b", null, t(`format.${format}`)),
          h("span", null, t(`format.${format}.about`)),
        ),
      ),
    ),
    held &&
      h(SecretsWarning, {
        secrets: held.secrets,
        onKeep: () => run(held.format, false),
        onMask: () => run(held.format, true),
      }),
    h("progress", { hidden: state.busy === undefined, value: state.done ?? 0, "aria-label": t("export") }),
    h("p", { class: "note", role: "status" }, state.note),
  ];
}

/** Closing the menu gives up an export that is under way. @param {SessionState} session */
export function showExport(session) {
  showSheet("sheet", t("export"), () => h(ExportMenu, { session }));
}

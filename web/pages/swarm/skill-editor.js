// This editor takes a node's skill as Markdown, with highlighting.

import { s } from "../../features/swarm/translation.js";
import {
  defaultKeymap,
  EditorView,
  HighlightStyle,
  history,
  historyKeymap,
  keymap,
  markdownLanguage,
  placeholder,
  syntaxHighlighting,
  tags,
} from "../../vendor/editor.js";
import { h, useLayoutEffect, useRef } from "../../vendor/preact.js";

const LOOK = [
  EditorView.lineWrapping,
  EditorView.theme({
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "12px / 1.6 var(--mono)" },
    ".cm-content": { minHeight: "130px", padding: "6px 2px", caretColor: "var(--text) !important" },
    ".cm-placeholder": { color: "var(--muted)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.heading, color: "var(--blue)", fontWeight: "600" },
      { tag: tags.strong, fontWeight: "600" },
      { tag: tags.emphasis, fontStyle: "italic" },
      { tag: [tags.monospace, tags.link, tags.url], color: "var(--teal)" },
      { tag: [tags.processingInstruction, tags.quote], color: "var(--muted)" },
    ]),
  ),
];

/** @param {{text: string, set: (text: string) => void, isEditable: boolean}} props */
export function SkillEditor({ text, set, isEditable }) {
  const host = useRef(/** @type {HTMLDivElement | null} */ (null));
  const own = useRef({ set, view: /** @type {EditorView | null} */ (null), text });
  own.current.set = set;
  useLayoutEffect(() => {
    const reportChanges = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged || state.doc.toString() === own.current.text) return;
      own.current.text = state.doc.toString();
      own.current.set(own.current.text);
    });
    const about = [
      EditorView.contentAttributes.of({ "aria-label": s("skill") }),
      EditorView.editable.of(isEditable),
      placeholder(s("skill.hint")),
    ];
    const extensions = [
      markdownLanguage,
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      LOOK,
      about,
      reportChanges,
    ];
    // Only in a shadow root does CodeMirror set its styles in a way that the page's policy allows.
    const root = host.current?.attachShadow({ mode: "open" });
    own.current.view = new EditorView({ doc: text, extensions, root, parent: root });
    return () => own.current.view?.destroy();
  }, []);
  useLayoutEffect(() => {
    const { view } = own.current;
    if (!view || text === own.current.text) return;
    own.current.text = text;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  }, [text]);
  return h("div", { class: "field skill-editor", ref: host });
}

import { type CompletionSource, acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { history, isolateHistory, undo } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "#f5a470" },
  { tag: tags.string, color: "#a5d6a0" },
  { tag: [tags.number, tags.bool, tags.null], color: "#8ec7ff" },
  { tag: tags.comment, color: "#8f9bad", fontStyle: "italic" },
  { tag: tags.standard(tags.variableName), color: "#d3b1f5" },
]);

const THEME = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "13px" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-gutters": { background: "var(--panel)", color: "#8792a5", border: "none" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#ffffff0a" },
    ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--line)" },
    ".cm-lintRange-error": { backgroundColor: "#ff5c5c26" },
  },
  { dark: true },
);

const TUNING = Annotation.define<true>();
const FOLLOWING = Annotation.define<true>();

/** The one span in which two texts differ. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let [from, kept] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (from + kept < shorter && old[old.length - 1 - kept] === text[text.length - 1 - kept]) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** Each script keeps its history while another is open. */
  readonly #states = new Map<string, EditorState>();
  #key = "";
  #tuningSince: number | undefined;

  constructor(parent: HTMLElement, onEdit: (text: string, isOwn: boolean) => void, completions: CompletionSource) {
    this.#extensions = [
      basicSetup,
      keymap.of([{ key: "Tab", run: acceptCompletion }]),
      history({ joinToEvent: (change, isAdjacent) => isAdjacent || change.annotation(TUNING) === true }),
      StreamLanguage.define(lua),
      syntaxHighlighting(COLOURS),
      THEME,
      lintGutter(),
      autocompletion({ override: [completions] }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The Lua script" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(this.text, !update.transactions.some((each) => each.annotation(FOLLOWING)));
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  open(key: string, text: string): void {
    this.#states.set(this.#key, this.#view.state);
    this.#key = key;
    const known = this.#states.get(key);
    this.#view.setState(
      known?.doc.toString() === text ? known : EditorState.create({ doc: text, extensions: this.#extensions }),
    );
  }

  /** Takes what another tab has made of the text. */
  follow(text: string): void {
    if (text !== this.text)
      this.#view.dispatch({ changes: difference(this.text, text), annotations: FOLLOWING.of(true) });
  }

  /** This is an edit, which can be undone. */
  replace(text: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** Until `endTuning`, these are one step of undo. The history joins changes that claim the same time. */
  tune(text: string): void {
    const changes = difference(this.text, text);
    if (changes.from === changes.to && !changes.insert) return;
    const start = this.#tuningSince === undefined ? [isolateHistory.of("before")] : [];
    this.#tuningSince ??= Date.now();
    this.#view.dispatch({
      changes,
      annotations: [...start, TUNING.of(true), Transaction.time.of(this.#tuningSince)],
      effects: EditorView.scrollIntoView(changes.from, { y: "nearest", yMargin: 40 }),
    });
  }

  endTuning(): void {
    this.#tuningSince = undefined;
    this.#view.dispatch({ annotations: isolateHistory.of("after") });
  }

  undo(): void {
    undo(this.#view);
  }

  /** With no line, it clears the mark. */
  mark(line?: number, message = ""): void {
    const { state } = this.#view;
    const marked = line ? [state.doc.line(Math.min(line, state.doc.lines))] : [];
    this.#view.dispatch(
      setDiagnostics(
        state,
        marked.map(({ from, to }) => ({ from, to, severity: "error", message })),
      ),
    );
  }
}

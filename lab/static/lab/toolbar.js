// Replaces the selection. execCommand is the only way to do so that Undo can take back.
export function type(box, text) {
  box.focus();
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

const selected = (box) => box.value.slice(box.selectionStart, box.selectionEnd);

function wrap(box, before, after, placeholder) {
  const [, lead, text, trail] = selected(box).match(/^(\s*)(.*?)(\s*)$/s);
  const inside = text || placeholder;
  const start = box.selectionStart + lead.length + before.length;
  type(box, lead + before + inside + after + trail);
  box.setSelectionRange(start, start + inside.length);
}

// The line breaks that set the selection apart as a paragraph.
function gaps(box) {
  const before = box.value.slice(0, box.selectionStart);
  const missing = (breaks) => "\n\n".slice(breaks.length);
  return [before ? missing(before.slice(-2).match(/\n*$/)[0]) : "", missing(box.value.slice(box.selectionEnd).match(/^\n*/)[0])];
}

export function typeBlock(box, text) {
  const [above, below] = gaps(box);
  type(box, above + text + below);
}

function wrapBlock(box, before, after, placeholder) {
  const [above, below] = gaps(box);
  wrap(box, above + before, after + below, placeholder);
}

function togglePrefix(box, prefix) {
  box.selectionStart = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
  box.selectionEnd = `${box.value}\n`.indexOf("\n", box.selectionEnd);
  const lines = selected(box).split("\n");
  const remove = lines.every((line) => line.startsWith(prefix));
  type(box, lines.map((line) => (remove ? line.slice(prefix.length) : prefix + line)).join("\n"));
}

function footnote(box) {
  const number = Math.max(0, ...[...box.value.matchAll(/\[\^(\d+)\]/g)].map((found) => Number(found[1]))) + 1;
  box.selectionStart = box.selectionEnd;
  type(box, `[^${number}]`);
  box.setSelectionRange(box.value.length, box.value.length);
  wrapBlock(box, `[^${number}]: `, "", "The note");
}

function link(box) {
  type(box, `[${selected(box) || "link text"}]`);
  wrap(box, "(", ")", "https://");
}

const TOOLS = {
  heading: (box) => togglePrefix(box, "## "),
  list: (box) => togglePrefix(box, "- "),
  quote: (box) => togglePrefix(box, "> "),
  bold: (box) => wrap(box, "**", "**", "bold"),
  italic: (box) => wrap(box, "*", "*", "italic"),
  link,
  code: (box) => (selected(box).includes("\n") ? wrapBlock(box, "```\n", "\n```", "") : wrap(box, "`", "`", "code")),
  table: (box) => wrapBlock(box, "| ", " | Points |\n|---|--:|\n| First | 0 |", "Team"),
  formula: (box) => (selected(box) ? wrap(box, "$", "$", "") : wrapBlock(box, "$$\n", "\n$$", "p = \\frac{a}{b}")),
  footnote,
};
const KEYS = { b: "bold", i: "italic", k: "link" };

export function addToolbar(editor) {
  const box = editor.querySelector("textarea");
  const toolbar = editor.querySelector(".toolbar");
  toolbar.hidden = false;
  toolbar.addEventListener("click", (event) => {
    const tool = event.target.closest("button")?.value;
    if (tool in TOOLS) TOOLS[tool](box);
    else if (tool) editor.querySelector(`.pick-${tool}`).showModal();
  });
  box.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !KEYS[event.key]) return;
    event.preventDefault();
    TOOLS[KEYS[event.key]](box);
  });
  for (const button of editor.querySelectorAll("[data-close]")) button.addEventListener("click", () => button.closest("dialog").close());
  for (const button of editor.querySelectorAll(".choices button")) {
    button.addEventListener("click", () => {
      button.closest("dialog").close();
      ("block" in button.dataset ? typeBlock : type)(box, button.value);
    });
  }
}

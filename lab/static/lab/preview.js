const PAUSE = 300;

// A frame keeps the site's styles apart from the admin's. The HTML in it comes sanitised from the server.
export function addPreview(editor, styles, render) {
  const box = editor.querySelector("textarea");
  const frame = editor.querySelector("iframe");
  const problems = editor.querySelector(".problems");
  let timer, request;

  function list(messages) {
    problems.replaceChildren(...messages.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  }

  function followScroll() {
    const page = frame.contentDocument.documentElement;
    const share = box.scrollTop / (box.scrollHeight - box.clientHeight);
    if (share >= 0) page.scrollTop = share * (page.scrollHeight - page.clientHeight);
  }

  async function refresh() {
    request?.abort();
    const { signal } = (request = new AbortController());
    try {
      const answer = await render(box.value, signal);
      frame.contentDocument.querySelector(".prose").innerHTML = answer.html;
      editor.querySelector(".length").textContent = answer.length;
      list(answer.problems);
    } catch (error) {
      if (!signal.aborted) list([error.message]);
    }
  }

  frame.addEventListener("load", () => {
    frame.contentDocument.addEventListener("click", (event) => event.preventDefault()); // links would leave the preview
    box.addEventListener("scroll", followScroll);
    box.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(refresh, PAUSE);
    });
    refresh();
  });
  const links = styles.map((url) => `<link rel="stylesheet" href="${url}">`).join("");
  frame.srcdoc = `<!doctype html><html lang="en"><title>Preview</title>${links}<body class="previewing"><div class="prose"></div></html>`;
  frame.hidden = false;
}

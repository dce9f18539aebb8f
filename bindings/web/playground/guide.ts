// Puts the manual beside the playground as HTML, so that the site needs nothing from elsewhere.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import type { Plugin } from "vite";

const STYLE = `body { max-width: 56em; margin: auto; padding: 1em; font: 16px/1.5 system-ui, sans-serif; color-scheme: light dark }
html { color-scheme: light dark } img { max-width: 100% } pre, table { display: block; overflow: auto }
pre { padding: 0.8em; background: #8882 } table { border-collapse: collapse } td, th { padding: 0.3em 0.6em; border: 1px solid #8885 }`;

function pageOf(folder: string, name: string): string {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const id = text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
        return `<h${String(depth)} id="${id}">${this.parser.parseInline(tokens)}</h${String(depth)}>`;
      },
      // A link to a file of the repository has nowhere to go from here.
      link({ href, tokens }) {
        const [, page, place = ""] = /^([\w-]+)\.md(#[\w-]+)?$/.exec(href) ?? [];
        const label = this.parser.parseInline(tokens);
        if (page && existsSync(join(folder, `${page}.md`))) return `<a href="${page}.html${place}">${label}</a>`;
        return /^(#|https:)/.test(href) ? false : label;
      },
    },
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Vantage: ${name}</title><link rel="icon" href="data:,"><style>${STYLE}</style><p><a href="../">The playground</a></p>
${marked.parse(readFileSync(join(folder, `${name}.md`), "utf8"), { async: false })}`;
}

export function guide(folder: string): Plugin {
  return {
    name: "guide",
    generateBundle() {
      for (const name of readdirSync(folder)
        .filter((each) => each.endsWith(".md"))
        .map((each) => each.slice(0, -3)))
        this.emitFile({ type: "asset", fileName: `guide/${name}.html`, source: pageOf(folder, name) });
      for (const name of readdirSync(join(folder, "images")))
        this.emitFile({
          type: "asset",
          fileName: `guide/images/${name}`,
          source: readFileSync(join(folder, "images", name)),
        });
    },
  };
}

// Starts the script that also stands in for Tailwind 3's Play CDN.

import "tailwind.js";
import { blame } from "./blame.js";

const configDirective = /@config\s+["']([^"']+)["']\s*;/g;

window.startTailwind = async (options, load) => {
  document.addEventListener("tailwind:failed", (event) => {
    event.preventDefault();
    blame(options, /** @type {CustomEvent} */ (event).detail);
  });
  const css = [options.theme, options.project, options.output].join("\n");
  const source = document.createElement("style");
  source.setAttribute("type", "text/tailwindcss");
  source.textContent = css.replace(configDirective, "");
  document.head.append(source);

  const { tailwind } = /** @type {any} */ (window);
  const named = [...css.matchAll(configDirective)].map((match) => load?.(match[1]));
  const { content, ...own } = named.findLast(Boolean) ?? {};
  const preset = JSON.parse(options.preset ?? "{}");
  tailwind.config = { ...own, presets: [preset, ...(own.presets ?? [])] };
  return () => {}; // this compiler cannot work at once
};

// Runs in an MCP App before its own scripts. It gives it ChatGPT's window.openai on top of the same messages,
// and tells the page around it of a file that the content security policy keeps from it.

/** @param {object} message */
const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

/** @returns {(method: string, params: object) => Promise<any>} */
function requester() {
  /** @type {Map<string, (answer: any) => void>} */
  const waiting = new Map();
  let count = 0;
  addEventListener("message", (event) => {
    const settle = event.source === parent && waiting.get(event.data?.id);
    if (!settle) return;
    // The view's own client never asked, and would report the answer as an error.
    event.stopImmediatePropagation();
    waiting.delete(event.data.id);
    settle(event.data);
  });
  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = `openai-${++count}`;
      waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      post({ id, method, params });
    });
}

/** @param {Call} call */
function globalsFor(call) {
  const phone = innerWidth < 600;
  const globals = {
    theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
    locale: navigator.language,
    displayMode: "inline",
    maxHeight: innerHeight,
    safeArea: { insets: { top: 0, right: 0, bottom: 0, left: 0 } },
    userAgent: { device: { type: phone ? "mobile" : "desktop" }, capabilities: { hover: !phone, touch: phone } },
    toolResponseMetadata: call.result._meta ?? null,
    widgetState: null,
  };
  let read = false;
  // To read the tool's input or output is this way's handshake.
  for (const [name, value] of Object.entries({ toolInput: call.arguments ?? {}, toolOutput: call.result.structuredContent ?? null })) {
    const get = () => {
      if (!read) post({ method: "uiproof/read" });
      read = true;
      return value;
    };
    Object.defineProperty(globals, name, { enumerable: true, get });
  }
  return globals;
}

/** @param {Call} call */
// biome-ignore lint/correctness/noUnusedVariables: mcpapp.go calls it
function equip(call) {
  const request = requester();
  const openai = globalsFor(call);
  /** @param {object} globals */
  const announce = (globals) => dispatchEvent(new CustomEvent("openai:set_globals", { detail: { globals } }));
  /** @param {object} changed */
  const change = (changed) => {
    Object.assign(openai, changed);
    announce(changed);
  };
  /** @type {Record<string, (...args: any[]) => unknown>} */
  const methods = {
    callTool: (name, given) => request("tools/call", { name, arguments: given }),
    sendFollowUpMessage: ({ prompt }) => request("ui/message", { role: "user", content: [{ type: "text", text: prompt }] }),
    openExternal: ({ href }) => request("ui/open-link", { url: href }),
    requestClose: () => post({ method: "ui/notifications/request-teardown" }),
    notifyIntrinsicHeight: (height) => post({ method: "ui/notifications/size-changed", params: { height } }),
    setWidgetState: async (widgetState) => change({ widgetState }),
    async requestDisplayMode({ mode }) {
      const granted = await request("ui/request-display-mode", { mode });
      change({ displayMode: granted.mode });
      return granted;
    },
  };
  Object.assign(window, { openai: Object.assign(openai, methods) });
  addEventListener("load", () => announce(openai));
  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI, lineNumber, sourceFile }) => {
    // Without a picture or a text font, a view is only plainer.
    const needed = /^(script|style)-src/.test(effectiveDirective) && /^https?:\/\/(?!fonts\.)/.test(blockedURI);
    if (needed) post({ method: "uiproof/refused", params: { address: blockedURI, line: sourceFile === location.href ? lineNumber : 0 } });
  });
  document.currentScript?.remove();
}

// Runs in the page around an MCP App. It makes the view's frame, and answers the view as a chat client does.

const protocolVersion = "2026-01-26";

/** The answer to a request, or nothing for one that is left waiting. @typedef {{result: object} | {error: {code: number, message: string}} | undefined} Answer */

/**
 * Reports whether a value has all that another has.
 * @param {any} whole
 * @param {any} part
 * @returns {boolean}
 */
function holds(whole, part) {
  if (typeof part !== "object" || part === null || typeof whole !== "object" || whole === null) return whole === part;
  return (!Array.isArray(part) || part.length === whole.length) && Object.keys(part).every((key) => holds(whole[key], part[key]));
}

/**
 * Leaves a request waiting, since any answer would be made up. A view that needs it to load cannot be judged.
 * @param {string} what
 * @returns {Answer}
 */
function unanswered(what) {
  if (navigator.userActivation.hasBeenActive) uiproof.note(`the view was left waiting after it ${what}`);
  else uiproof.blocked(`as it loaded, the view ${what}`);
  return undefined;
}

/**
 * @param {Call} call
 * @param {string} name
 * @param {object} given
 * @returns {Answer}
 */
function callTool(call, name, given) {
  uiproof.action(name, given);
  const recorded = (call.answers ?? []).filter((answer) => answer.tool === name);
  const fitting = recorded.find((answer) => holds(given, answer.arguments ?? {}));
  if (fitting) return { result: fitting.result };
  if (name === call.tool) return { result: call.result };
  if (!call.tools && !call.answers) {
    uiproof.note(`the view called the tool ${JSON.stringify(name)}, and got the data; to give it another result, add it to the scenario's answers`);
    return { result: call.result };
  }
  if (recorded.length === 0 && !call.tools?.includes(name)) {
    uiproof.invalid(`the view calls the tool ${JSON.stringify(name)}, which is not among ${call.tools ? "those that the server offers to views" : "the scenario's answers"}`);
    return undefined;
  }
  const line = `answers = [{ tool = ${JSON.stringify(name)}${call.tools ? "" : ", result = { … }"} }]`;
  return unanswered(`called ${name} with ${JSON.stringify(given)}, and no answer is recorded for that; add ${line} to the scenario`);
}

/**
 * @param {Call} call
 * @param {any} params
 * @returns {Answer}
 */
function initialize(call, params) {
  const lacking = Object.entries({ protocolVersion: params.protocolVersion, "appInfo.name": params.appInfo?.name, "appInfo.version": params.appInfo?.version })
    .filter(([, value]) => typeof value !== "string")
    .map(([name]) => name);
  if (typeof params.appCapabilities !== "object") lacking.push("appCapabilities");
  if (lacking.length > 0) uiproof.invalid(`the view's ui/initialize lacks ${lacking.join(", ")}, so a host refuses it`);
  const phone = innerWidth < 600;
  const hostContext = {
    ...(call.tool ? { toolInfo: { tool: { name: call.tool, inputSchema: { type: "object" } } } } : {}),
    theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
    displayMode: "inline",
    availableDisplayModes: ["inline", "fullscreen"],
    containerDimensions: { width: innerWidth, height: innerHeight },
    locale: document.documentElement.lang,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: phone ? "mobile" : "web",
    deviceCapabilities: { touch: phone, hover: !phone },
    safeAreaInsets: { top: 0, right: 0, bottom: 0, left: 0 },
  };
  const hostCapabilities = { openLinks: {}, downloadFile: {}, serverTools: {}, logging: {}, message: { text: {} }, updateModelContext: { text: {}, structuredContent: {} }, sandbox: { csp: call.csp } };
  return { result: { protocolVersion, hostInfo: { name: "uiproof", version: "1" }, hostCapabilities, hostContext } };
}

/**
 * @param {Call} call
 * @param {string} method
 * @param {any} params
 * @returns {Answer}
 */
function answerRequest(call, method, params) {
  switch (method) {
    case "ui/initialize":
      return initialize(call, params);
    case "ping":
      return { result: {} };
    case "tools/call":
      return callTool(call, String(params.name), params.arguments ?? {});
    case "resources/read":
      return unanswered(`read the resource ${params.uri}, which uiproof does not record`);
    case "ui/request-display-mode":
      uiproof.action(method, params);
      return { result: { mode: params.mode === "fullscreen" ? "fullscreen" : "inline" } };
    case "ui/message":
    case "ui/open-link":
    case "ui/download-file":
    case "ui/update-model-context":
      uiproof.action(method, params);
      return { result: {} };
    default:
      return { error: { code: -32601, message: `Method not found: ${method}` } };
  }
}

/** @param {Call} call */
// biome-ignore lint/correctness/noUnusedVariables: mcpapp.go calls it
function frame(call) {
  const view = document.createElement("iframe");
  view.setAttribute("sandbox", "allow-scripts allow-same-origin allow-forms");
  view.allow = "clipboard-write";
  view.title = "View";
  view.src = `${location.origin.replace("://around.", "://")}/`;
  /** @param {object} message */
  const send = (message) => view.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");
  let asked = false;
  let sent = false;
  /** @type {Record<string, (params: any) => void>} */
  const notifications = {
    "ui/notifications/initialized": () => {
      if (!asked || sent) return;
      sent = true;
      uiproof.ready();
      send({ method: "ui/notifications/tool-input", params: { arguments: call.arguments ?? {} } });
      send({ method: "ui/notifications/tool-result", params: call.result });
    },
    "ui/notifications/request-teardown": (params) => uiproof.action("ui/notifications/request-teardown", params),
    "uiproof/read": () => uiproof.ready(),
    "uiproof/refused": ({ address, line }) =>
      uiproof.invalid(`the view loads ${address}, which its content security policy forbids; put the file in the view, or declare its origin`, line),
  };
  addEventListener("message", ({ source, data }) => {
    if (source !== view.contentWindow || data?.jsonrpc !== "2.0" || typeof data.method !== "string") return;
    if (data.id === undefined) {
      if (Object.hasOwn(notifications, data.method)) notifications[data.method](data.params ?? {});
      return;
    }
    asked ||= data.method === "ui/initialize";
    const answer = answerRequest(call, data.method, data.params ?? {});
    if (answer) send({ id: data.id, ...answer });
  });
  document.body.append(view);
}

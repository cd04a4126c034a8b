// Lets a Go test speak through the official TypeScript client. Each line of input is a request, and
// each line of output its answer. The arguments are the command that starts the server.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: process.env.CLIENT_NAME ?? "uiproof-test", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

let running;
for await (const line of createInterface({ input: process.stdin })) {
  const { list, cancel, ...call } = JSON.parse(line);
  if (cancel) {
    running.abort();
    continue;
  }
  running = new AbortController();
  const progress = [];
  const options = { timeout: 600_000, signal: running.signal, onprogress: ({ message }) => progress.push(message) };
  (list ? client.listTools() : client.callTool(call, undefined, options))
    .catch(({ code, message }) => ({ code, content: [{ type: "text", text: message }] }))
    .then((result) => console.log(JSON.stringify({ ...result, progress })));
}
await client.close();

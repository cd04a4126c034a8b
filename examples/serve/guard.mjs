// Asks a model for a page, repairs it once, and prints it only if it passes. Otherwise it prints a fallback.
//
//   MODEL=… OPENAI_API_KEY=… node guard.mjs "Show the product." '{"name": "Lamp", "price": 39.49}'
//
// OPENAI_BASE_URL selects any other OpenAI-compatible service.

import { check, reason } from "./check.mjs";

/** @typedef {{role: "system" | "user" | "assistant", content: string}} Message */

const repairs = 1;
const instructions = "Reply with one HTML document, from <!doctype html> to </html>, that loads no other file.";
const fallback = '<!doctype html><html lang="en"><title>Not available</title><main><h1>This view is not available</h1></main></html>';

/**
 * @param {Message[]} messages
 * @returns {Promise<string>}
 */
async function chat(messages) {
  const { OPENAI_BASE_URL, OPENAI_API_KEY, MODEL } = process.env;
  const response = await fetch(`${OPENAI_BASE_URL || "https://api.openai.com/v1"}/chat/completions`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(OPENAI_API_KEY && { Authorization: `Bearer ${OPENAI_API_KEY}` }) },
    body: JSON.stringify({ model: MODEL, messages }),
    signal: AbortSignal.timeout(120_000),
  });
  if (!response.ok) throw new Error(`the model answered ${response.status}: ${await response.text()}`);
  return (await response.json()).choices[0].message.content ?? "";
}

/**
 * Returns a page that passed. Throws if there is none.
 * @param {string} prompt
 * @param {unknown} data
 */
async function guardedPage(prompt, data) {
  /** @type {Message[]} */
  const messages = [
    { role: "system", content: instructions },
    { role: "user", content: `${prompt}\n\n${JSON.stringify(data)}` },
  ];
  for (let repaired = 0; ; repaired++) {
    const reply = await chat(messages);
    const answer = await check({ output: reply, prompt, data });
    // Show what was checked, and not the words around it.
    if (answer.verdict === "passed") return answer.output;
    // A blocked page has feedback only if the model can help it.
    if (!answer.feedback || repaired === repairs) throw new Error(reason(answer));
    messages.push({ role: "assistant", content: reply }, { role: "user", content: `Fix these faults:\n${answer.feedback}\n\n${instructions}` });
  }
}

const [prompt, data] = process.argv.slice(2);
if (!data || !process.env.MODEL) throw new Error("usage: MODEL=NAME node guard.mjs PROMPT JSON");
const shown = await guardedPage(prompt, JSON.parse(data)).catch((error) => {
  console.error("Showing the fallback:", error.message, error.cause?.message ?? "");
  return fallback;
});
console.log(shown);

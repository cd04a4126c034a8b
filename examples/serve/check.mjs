// Calls `uiproof serve`. UIPROOF_URL says where it is, and UIPROOF_TOKEN holds its token, if it has one.

/** @typedef {{verdict: "passed" | "failed" | "blocked", score: number | null, feedback: string, output: string, blockers?: {cause: string}[]}} Answer */

const tries = 10;

/**
 * Returns the answer for a page, whatever its verdict. Throws if the service gives none.
 * @param {{output: unknown, prompt?: string, data?: unknown}} request Any key of /openapi.json will do.
 * @returns {Promise<Answer>}
 */
export async function check(request) {
  const { UIPROOF_URL, UIPROOF_TOKEN } = process.env;
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(`${UIPROOF_URL || "http://127.0.0.1:8787"}/v1/check`, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(UIPROOF_TOKEN && { Authorization: `Bearer ${UIPROOF_TOKEN}` }) },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(90_000), // longer than the service's --timeout
    });
    const body = await response.text();
    if (response.ok) return JSON.parse(body);
    if (response.status !== 429 || attempt === tries) throw new Error(`uiproof answered ${response.status}: ${body.trim()}`);
    // The random part keeps refused callers from all coming back at once.
    const seconds = (Number(response.headers.get("Retry-After")) || 1) + Math.random();
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

/**
 * Says why a page did not pass.
 * @param {Answer} answer
 */
export function reason({ verdict, feedback, blockers = [] }) {
  return `${verdict}: ${verdict === "blocked" ? blockers.map((blocker) => blocker.cause).join("\n") : feedback}`;
}

// A promptfoo assertion. It checks an output against the test's variable `data`.

import { check, reason } from "./check.mjs";

/**
 * Throws if the service gives no answer.
 * @param {unknown} output
 * @param {{vars: {request?: string, data?: unknown}}} context
 */
export default async function assertion(output, { vars }) {
  const answer = await check({ output, prompt: vars.request, data: vars.data });
  const pass = answer.verdict === "passed";
  return { pass, score: answer.score ?? 0, reason: pass ? "passed" : reason(answer) };
}

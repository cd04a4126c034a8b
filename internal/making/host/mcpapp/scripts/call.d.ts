/** The Go type Call. */
interface Call {
  tool: string;
  arguments?: object;
  result: { structuredContent?: unknown; content?: { text?: string }[]; _meta?: object };
  tools: string[] | null;
  answers?: { tool: string; arguments?: object; result: object }[];
  csp?: object;
}

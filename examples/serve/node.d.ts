// The little of Node that these examples use, beyond what a browser has too.
declare const process: { argv: string[]; env: Record<string, string | undefined> };

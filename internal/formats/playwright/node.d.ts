// The little of Node that reporter.js uses.
declare const __dirname: string;
declare module "node:fs" {
  export function writeFileSync(path: string, content: string): void;
}
declare module "node:url" {
  export function pathToFileURL(path: string): { href: string };
}

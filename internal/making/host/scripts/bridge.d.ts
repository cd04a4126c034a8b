/** What a host's page has as `uiproof`. */
interface Bridge {
  /** What the generator wrote. */
  output: string;
  /** The scenario's data, or null. */
  data: any;
  /** Fails the run with page/invalid. The line is that of the output, from 1. */
  invalid(message: unknown, line?: number): void;
  /** Blocks the run: the host, and not the output, is at fault. */
  blocked(message: unknown): void;
  /** Leaves a note, which never gates. */
  note(message: unknown): void;
  /** Says that the output has done what its host waits for, such as a handshake. */
  ready(): void;
  /** Records an action that leaves the view, for flows to assert. */
  action(name: string, details?: unknown): void;
}

declare const uiproof: Bridge;

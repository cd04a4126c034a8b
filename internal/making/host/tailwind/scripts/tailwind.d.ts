interface TailwindOptions {
  /** The host's CSS, the user's and the generator's. */
  theme: string;
  project: string;
  output: string;
  /** The host's config for Tailwind 3, as JSON. */
  preset?: string;
}

/**
 * Styles the page from now on. `load` gives the module that a `@plugin` or `@config` names, if it has it.
 * The result is a function that styles new classes at once, and not only before the next task.
 */
declare var startTailwind: (options: TailwindOptions, load?: (name: string) => any) => Promise<() => void>;

/** What page.go gives a renderer. */
declare const uiproofStream: {
  messages: { value: any; lines: Record<string, number> }[];
  /** False if some of the output was not JSON, and so is missing here. */
  whole: boolean;
  /** The scenario's data as a data model. */
  data: Record<string, unknown> | null;
  /** The user's `catalog` setting, or "". */
  catalog: string;
  started?: boolean;
};

// These are fetched when a renderer is built, so their types are not at hand.
declare module "project:catalog";
declare module "fastest-levenshtein";
declare module "@a2ui/*";
declare module "@lit/context";
declare module "@json-render/*";

/** How a page's modules fit together. */
interface Manifest {
  /** The module whose default export is the component, unless it mounts one itself. */
  entry: string;
  /** For each source, the module that each of its imports means. A package names modules as they are. */
  links: Record<string, Record<string, string>>;
  /** The module of each icon that is imported from lucide-react. */
  icons: Record<string, string> | null;
  /** The package whose router must be put around the component, if any. */
  router: string;
  /** The address of the output's compiled code, and one whose lines are those of the output itself. */
  script: string;
  lines: string;
  lineAttribute: string;
}

declare var uiproofModules: Map<string, (require: (specifier: string) => any, module: { exports: any }, exports: any) => void>;
declare var startReact: (manifest: Manifest, styles: TailwindOptions) => Promise<void>;

// What html.go gives the page. The record's keys are those of results.json, as far as the page reads them.

type Verdict = "passed" | "failed" | "blocked" | "not-tested";
type Level = "error" | "warn" | "off";
type Child = Node | string | number | false | null | undefined | Child[];
type Said = { sentence: string };
type Count = { runs: number; of: number };
type RunRef = { scenario: string; generator: string; run: number };
type Place = { x: number; y: number; width: number; height: number };
/** A screenshot as far as the page holds it: whole, or a band across it, or neither. */
type Picture = { width: number; height: number; whole?: string; part?: { url: string; y: number; height: number } };
type Filters = Record<"verdict" | "rule" | "tag" | "cause" | "q", string>;
type Figure = { value: number; text: string };
type Rate = Said & { text: string; estimate: number; low: number; high: number };
type Box = Place & { viewport: string };
type Shot = { viewport: string; file: string; width: number; height: number };
type Gate = { name: string; level: Level; verdict: Verdict; value: string; limit: string; detail?: string; warnings?: number };
type Coverage = { path: string; records: number; shown_records: number; fields: number; shown_fields: string[] | null };
type Addition = { text: string; origin: string; explanation: string; boxes?: Box[] };
/** How many additions a run has, and the number of their list, from 1, if the page had room for it. */
type AdditionRef = { count?: number; list?: number };
type DataNode = { key: string; path: string; text?: string; items?: DataNode[] };
type ConsoleLog = Record<string, {
  console?: { level: string; text: string; url?: string; line?: number }[];
  requests?: { method: string; url: string; status?: number; refused?: string }[];
}>;

interface Finding {
  rule: string;
  level: Level;
  message: string;
  viewports: string[] | null;
  after?: string[];
  path?: string;
  value?: string;
  fix?: string;
  element?: string;
  snippet?: string;
  impact?: string;
  help_url?: string;
  line?: number;
  boxes?: Box[];
  turn?: number;
  picture?: string;
  caption?: string;
  steps?: string;
  marks?: Box[];
}

interface Flow {
  viewport: string;
  verdict: Verdict;
  steps: { id?: string; text: string; verdict: Verdict; detail?: string; already_true?: boolean; rows?: number; screenshot?: string }[];
  screenshot?: string;
  log?: string;
  html?: string;
}

interface Run {
  visit?: { url: string; title: string; status?: number };
  flows?: Flow[];
  index: number;
  further?: boolean;
  score?: number;
  attempts?: Try[];
  verdict: Verdict;
  findings: Finding[];
  notes: { check: string; path?: string; message: string }[];
  skipped?: string;
  blockers?: { check?: string; cause: string }[];
  fidelity?: { total: number; found: number; coverage?: Coverage[] };
  file?: string;
  host?: string;
  controls?: { tried: number; working: number; undecided?: number; unreached?: number };
  /** A key of `trees`. */
  data?: string;
  source?: string;
  same_as?: number;
  screenshots?: Shot[];
  logs?: string[];
  generation?: { model?: string; latency_ms: number; input_tokens?: number; output_tokens?: number; finish_reason?: string; cost?: number };
  judge?: { model: string; score?: number; error?: string; items?: { name: string; score: number; reason: string }[] };
}

interface Try {
  turn: number;
  number: number;
  prompt?: string;
  feedback?: string;
  run: Run;
}

interface Scenario {
  id: string;
  generator: string;
  verdict: Verdict;
  hash: string;
  gates: Gate[];
  runs: Run[];
  tags?: string[];
  tolerated?: boolean;
  route?: string;
  turn_summary?: string;
  prompt?: string;
  show?: "auto";
  unchecked?: string[];
  pass_rate?: Rate;
  streak?: Said;
  worst?: Said;
  lost?: Said[];
  similarity?: Said;
}

interface Change extends Said {
  kind: "regression" | "unsettled" | "improvement";
  level?: Level;
  rule: string;
  viewport?: string;
  path?: string;
  affected?: RunRef[];
}

interface Baseline extends Said {
  file: string;
  changes?: Change[];
  pictures?: { scenario: string; generator: string; viewport: string; file: string }[];
  not_comparable?: Said[];
  notes?: string[];
}

interface Matchup {
  scenario: string;
  sides: { generator: string; pass_rate: Rate; run: number }[];
}

interface Cause extends Count {
  rule: string;
  subject?: string;
  level?: Level;
  tags?: (Count & { name: string })[];
  generators?: (Count & { name: string })[];
  affected: RunRef[];
  example: string;
  ask?: string;
  fix?: string;
}

interface Standing {
  generator: string;
  pass_rate: Rate;
  cost?: Figure;
  tokens?: Figure;
  latency?: Figure;
}

interface Leaderboard extends Said {
  standings?: Standing[];
  conclusions?: Said[];
  matchups?: Matchup[];
  not_comparable?: Said[];
  preferences?: (Said & { scenario: string })[];
  opinions?: string[];
}

interface PageData {
  record: {
    id: string;
    verdict: Verdict;
    reasons?: string[];
    started: string;
    duration_ms: number;
    versions: { uiproof: string; browser: string; axe: string };
    viewports: { id: string; width: number; height: number }[] | null;
    policy: { levels: Record<string, Level> | null };
    scenarios: Scenario[];
    causes?: Cause[];
    more_causes?: number;
    slices?: { tag?: string; generator: string; pass_rate: Rate }[];
    repairs?: Said[];
    suite?: object;
    label?: string;
    commit?: string;
    shard?: Said;
    reference?: string[];
    baseline?: Baseline;
    leaderboard?: Leaderboard;
  };
  names: string[];
  tally: string;
  large?: boolean;
  rowGates?: Gate[];
  app?: string;
  caveatsTitle: string;
  caveats: string[];
  rules: Record<string, string>;
  coverage: ({ all: string; runs: string[] } | null)[];
  marks?: [gate: string, mark: string][];
  standings?: string[][];
  trees: Record<string, DataNode>;
  additions: { lists: Addition[][]; runs: AdditionRef[][] };
  pictures: Record<string, Picture>;
  texts: Record<string, string>;
  links: Record<string, string>;
}

/** A run with its scenario. */
interface Sample {
  scenario: Scenario;
  run: Run;
  /** The scenario's name, with its generator if there are several. */
  name: string;
  /** The findings that are shown, errors first. The one at index i has the number i + 1. */
  findings: Finding[];
  /** How much of the data its page shows, in words, if it may choose. */
  coverage?: string;
  additions: AdditionRef;
  href: string;
  /** The regressions that fail the build, and that it has the fault of. */
  regressions: Change[];
  /** For one page of a run with repairs or turns, that run and the page's place in it. */
  whole?: Sample;
  attempt?: Try;
}

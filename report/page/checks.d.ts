interface Move {
  id?: string;
  text: string;
  verdict: Verdict;
  detail?: string;
  already_true?: boolean;
  server_error?: string;
  screenshot?: string;
}

interface Check {
  name: string;
  intent: string;
  pass_condition: string;
  observe_only?: boolean;
  verdict: Verdict;
  code?: string;
  claim?: { verdict: Verdict; summary: string; cited: string[] };
  moves: Move[];
  screenshot?: string;
  log?: string;
  flow?: string;
  model?: string;
  turns?: number;
  input_tokens?: number;
  output_tokens?: number;
}

interface Run {
  checks?: Check[];
  test?: { attempts: { status: string; duration_ms: number; error?: string; attachments?: { name: string; sha256: string }[] }[] };
}

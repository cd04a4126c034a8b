name: uiproof
description: Check generated interfaces in Chromium, annotate the failures and keep the report.
branding:
  icon: check-square
  color: green

inputs:
  config:
    description: The config file.
    default: uiproof.toml
  baseline:
    description: A baseline file to compare with, in place of the config's.
    default: ""
  args:
    description: Further arguments of "uiproof run", separated by spaces or line breaks.
    default: ""
  out:
    description: A new or empty folder for the results.
    default: uiproof-results/ci
  artifact:
    description: The name under which the results are uploaded. Empty uploads nothing.
    default: uiproof-results

outputs:
  verdict:
    description: passed, failed or blocked. Empty if there is no result.
    value: ${{ steps.run.outputs.verdict }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false

    - name: Build uiproof
      shell: bash
      working-directory: ${{ github.action_path }}
      run: go build -buildvcs=false -o "$RUNNER_TEMP/uiproof-bin/" ./cmd/uiproof

    # Inputs reach the script as variables, so that none is read as shell code.
    - name: Run uiproof
      id: run
      shell: bash
      env:
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUT: ${{ inputs.out }}
      run: |
        read -r -a extra <<< "${INPUT_ARGS//$'\n'/ }"
        code=0
        "$RUNNER_TEMP/uiproof-bin/uiproof" run --config "$INPUT_CONFIG" --out "$INPUT_OUT" \
          ${INPUT_BASELINE:+--baseline "$INPUT_BASELINE"} "${extra[@]}" || code=$?
        verdicts=(passed failed blocked)
        echo "verdict=${verdicts[code]}" >> "$GITHUB_OUTPUT"
        exit "$code"

    - name: Upload the results
      if: ${{ !cancelled() && inputs.artifact != '' && steps.run.outputs.verdict != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.out }}
        include-hidden-files: true

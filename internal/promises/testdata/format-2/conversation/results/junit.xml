<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="uiproof" tests="3" failures="0" errors="0" skipped="0" time="1.764">
  <testsuite name="fares.new" tests="3" failures="0" errors="0" skipped="0">
    <testcase name="run 1" classname="fares.new"></testcase>
    <testcase name="run 2" classname="fares.new"></testcase>
    <testcase name="regression" classname="fares.new"></testcase>
    <system-out>page passed: 0 errors, needs 0&#xA;fidelity passed: 100% in the worst run (6 of 6), needs 100% in every run&#xA;claims passed: 0 errors, needs 0&#xA;axe passed: 0 errors, needs 0 at critical impact or above&#xA;console passed: 0 errors, needs 0&#xA;layout passed: 0 findings, needs 0&#xA;pass_rate passed: 2 of 2 runs, needs 100%&#xA;regression passed: 0 regressions, needs 0 by the policy &#34;significant&#34;</system-out>
  </testsuite>
  <testsuite name="uiproof" tests="0" failures="0" errors="0" skipped="0">
    <system-out>new: 1 of 2 runs passed at the first try, and 2 after 1 repair, which took 80 of 400 tokens in all.&#xA;Under show = &#34;auto&#34;, pages may leave out whole fields and records: fares.&#xA;These gave the same page as an earlier run: fares run 2.&#xA;No regression against the baseline; 1 scenario compared by the policy &#34;significant&#34;.</system-out>
  </testsuite>
</testsuites>

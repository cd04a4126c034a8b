<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="uiproof" tests="6" failures="1" errors="0" skipped="0" time="1.959">
  <testsuite name="fares.old" tests="3" failures="1" errors="0" skipped="0">
    <testcase name="run 1" classname="fares.old">
      <system-out>small, passed: 1. click button &#34;Book&#34;&#xA;small, passed: 2. button &#34;Booked&#34; is visible</system-out>
    </testcase>
    <testcase name="run 2" classname="fares.old">
      <failure message="fidelity/misplaced fares[0].price: 1248.5 is shown with &#34;Tromsø&#34;, but belongs to &#34;Lisbon&#34; (small)">fidelity/misplaced fares[0].price: 1248.5 is shown with &#34;Tromsø&#34;, but belongs to &#34;Lisbon&#34; (small)&#xA;fidelity/misplaced fares[1].price: 98 is shown with &#34;Lisbon&#34;, but belongs to &#34;Tromsø&#34; (small)</failure>
      <system-out>small, passed: 1. click button &#34;Book&#34;&#xA;small, passed: 2. button &#34;Booked&#34; is visible</system-out>
    </testcase>
    <testcase name="regression" classname="fares.old"></testcase>
    <system-out>page passed: 0 errors, limit 0&#xA;fidelity failed: 50% in the worst run (2 of 4), limit 100% in every run&#xA;axe passed: 0 errors, limit 0 at critical impact or above&#xA;console passed: 0 errors, limit 0&#xA;layout passed: 0 findings, limit 0&#xA;flow passed: 2 of 2 runs passing, limit every step in every run&#xA;pass_rate failed: 1 of 2 runs, limit 100%&#xA;regression passed: 0 regressions, limit 0 by the policy &#34;significant&#34;&#xA;judge passed: mean 7 over 2 runs, limit mean of 6 or more&#xA;consistency passed: deviation 0 over 2 runs, limit deviation of 1.5 or less</system-out>
  </testsuite>
  <testsuite name="fares.new" tests="3" failures="0" errors="0" skipped="0">
    <testcase name="run 1" classname="fares.new">
      <system-out>small, passed: 1. click button &#34;Book&#34;&#xA;small, passed: 2. button &#34;Booked&#34; is visible</system-out>
    </testcase>
    <testcase name="run 2" classname="fares.new">
      <system-out>small, passed: 1. click button &#34;Book&#34;&#xA;small, passed: 2. button &#34;Booked&#34; is visible</system-out>
    </testcase>
    <testcase name="regression" classname="fares.new"></testcase>
    <system-out>page passed: 0 errors, limit 0&#xA;fidelity passed: 100% in the worst run (4 of 4), limit 100% in every run&#xA;axe passed: 0 errors, limit 0 at critical impact or above&#xA;console passed: 0 errors, limit 0&#xA;layout passed: 0 findings, limit 0&#xA;flow passed: 2 of 2 runs passing, limit every step in every run&#xA;pass_rate passed: 2 of 2 runs, limit 100%&#xA;regression passed: 0 regressions, limit 0 by the policy &#34;significant&#34;&#xA;judge passed: mean 7 over 2 runs, limit mean of 6 or more&#xA;consistency passed: deviation 0 over 2 runs, limit deviation of 1.5 or less</system-out>
  </testsuite>
  <testsuite name="uiproof" tests="0" failures="0" errors="0" skipped="0">
    <system-out>No regression against the baseline; 2 scenarios compared by the policy &#34;significant&#34;.&#xA;new and old are not distinguishable by pass rate at this number of runs: 2 of 2 runs passed, against 1 of 2. If that gap is real, about 9 runs a scenario would show it.</system-out>
  </testsuite>
</testsuites>

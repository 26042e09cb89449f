# The project, the files and the answers are all model-written.
outcome: Recommendation, from 3 opinions
files:
  .council/s/CONTEXT.md: |
    ---
    depth: quick
    seats: [testing, operations, product]
    ---
    How should we cut down the flaky tests in our CI?

    About 6% of runs fail and pass on a retry. We have 3,000 pytest tests, of which 200 drive a browser, and they share one database.
answers:
  opinion:
    product manager:
    - |
      {
        "summary": "Spend a day ranking the flaky failures from existing CI history, then at most a week fixing the few causes behind most of them. Rebuild database isolation or the browser suite only if that ranking points there.",
        "analysis": "The problem belongs to engineers waiting to merge, and to customers if people learn to retry real failures. Six percent is about one run in 17, but it does not tell us the cost. For illustration, at 50 runs a day and 15 minutes of attention lost per false failure, that is 45 minutes a day. Getting to 1% saves about three hours a week and repays a week's work in about three months. At 10 runs a day, payback takes over a year. Your own figures should set the budget.\n\nWe also do not know the cause. The shared database and 200 browser tests are reasonable suspects, but five tests that each fail 1.2% of the time would produce about the same rate as a suite-wide problem. Those call for very different projects. Runs that failed and then passed on the same commit already hold the evidence.\n\nThe smallest useful version is to fix the largest cause and see whether the rate moves. Name one owner and the roadmap item that slips by a week. Put off a browser framework migration, a custom dashboard and any goal of zero flakes.",
        "assumptions": ["Logs from failed first attempts are kept, or can be from now on.", "Flakes block merges and retries need someone's attention.", "The run counts and minutes above are illustrations, not your measurements."],
        "risks": ["Some flakes are real races in the product; retries and quarantine can hide them.", "Quarantine can improve the number while removing coverage of important journeys.", "With leaked state, the test that fails is often not the one at fault."],
        "recommendations": ["Day one: list the last month's fail-then-pass runs by test and error, group them into database state, browser timing, infrastructure and other, and estimate the hours lost. Start saving JUnit XML and browser traces if they are missing.", "Quarantine the worst few in a non-blocking job that still runs, each with an owner and a two-week deadline. Keep tests of critical journeys blocking and fix those first.", "If failures follow order or concurrency, give each CI run and each parallel worker its own database. Roll back per test for ordinary tests; truncate and reseed for browser tests, whose server commits on another connection.", "If browser timing leads, replace sleeps with waits for a condition and stub third-party calls in the worst offenders.", "Meanwhile allow one automatic retry for known flaky tests only, and record every first failure.", "Review after a week. Stop at about 1%, or when the next fix costs more than it would save in six months."],
        "alternatives": ["If the measured cost is small, use recorded retries and fix one offender a week.", "If browser tests dominate, gate merges on the critical journeys and run the rest before release, accepting later discovery of regressions."],
        "verification": ["First-attempt flaky failures fall to about 1% over at least 300 runs, counting automatically retried tests; 6% would give about 18 failures and 1% about three.", "Manual reruns and the 90th-percentile time from push to green both fall.", "The quarantine list shrinks and escaped regressions do not rise."],
        "evidence": ["The request's figures only; I saw no logs or tests."],
        "would_change": ["Failures spread thinly across many database tests would justify suite-wide isolation at once.", "Mostly runner or network failures would move the work to CI infrastructure.", "A real bug shipped because someone retried it away would raise the priority."],
        "open_questions": ["How many runs are there a day, and how long does a retry take?", "Is the database shared only within a run, or also between simultaneous runs?", "What would the owner otherwise deliver that week?"],
        "confidence": "medium",
        "confidence_reason": "The first step is cheap and useful whatever the cause, but neither the cause nor the cost has been measured."
      }
    test engineer:
    - |
      {
        "summary": "Rank the flaky tests from first-attempt failures, reproduce the worst, and fix them by cause, expecting database isolation and browser waits to come first. Use retries only as recorded diagnostics and quarantine only with an owner and an expiry date.",
        "analysis": "The shared database and the browser tests are plausible suspects, but the 6% figure does not tell us which is responsible. It could come from three tests that each fail 2% of the time, or from 200 that each fail about 0.03% of the time. The first calls for three fixes and the second for a change to the harness. A few days with existing CI logs should tell them apart.\n\nEach explanation has a small experiment. A test that passes alone but fails after a particular predecessor has leaked state. One that fails only alongside other workers or CI jobs points to shared resources or load. One that fails alone on a fresh database points to timing, randomness, the network or a real product race. Passing on retry does not show that the product is correct.\n\nIsolation needs two mechanisms. Rollback per test works for ordinary tests on one connection. A browser test's server usually commits on other connections, so rollback in the test does not clean up after it. Those tests need their own database per worker and a reset after requests and background jobs have finished. Tests of commit behaviour also need real commits, or the fixture hides what they are meant to check.",
        "assumptions": ["CI logs can identify failures on the first attempt.", "CI can create disposable databases using the production engine.", "The 6% is a share of whole CI runs."],
        "risks": [
          "Weaker assertions, broad mocks and silent retries can turn CI green while hiding real faults.",
          "Quarantine may remove the only test of a critical journey.",
          "Random ordering will expose more failures at first, and extra databases and browsers may overload runners."
        ],
        "recommendations": [
          "Days 1-3: rank recent fail-then-pass results on the same commit by test and error. Start retaining JUnit reports, order, seed, worker, server logs and browser traces for every failed attempt. Count infrastructure failures separately.",
          "Run the top ten repeatedly: alone on a fresh database, in the recorded order, and in parallel. Bisect predecessors to find the smallest failing pair.",
          "If runs or workers use the database concurrently, give each its own from a migrated template, with the browser's application server pointed at the matching one.",
          "Have each test create its own data. Use rollback for ordinary tests and drain-then-reset for browser and commit-dependent tests. Remove assumptions about generated ids and unordered query results.",
          "Replace browser sleeps with bounded waits for the expected visible state, use a fresh browser context per test, and disable animations. Control clocks and seeds, and stub third parties at the network boundary with separate contract tests.",
          "Allow at most one recorded retry for listed flaky tests. Quarantined tests keep running, with an owner and a two-week expiry; keep blocking coverage of critical journeys.",
          "Run shuffled tests nightly with a logged seed, and repeat new or changed browser tests before merging."
        ],
        "alternatives": ["Temporarily serialise database users to test whether concurrency is responsible, at the cost of slower CI.", "Move browser tests that check only business rules to the API level, keeping the essential journeys in the browser."],
        "verification": [
          "For each fix, force the trigger, such as the bad order or a delayed response, and show failure before and success after.",
          "Break the behaviour a repaired test covers and confirm that it still fails.",
          "Commit a marker row through the application server and confirm that neither the next test nor another worker sees it.",
          "Aim for under 1% flaky runs, counted before retries. Zero in 300 independent runs supports that at about 95% confidence; 20 green runs happen about 29% of the time even at today's rate.",
          "Track quarantine size and CI duration too, so that removing tests cannot pass for improvement."
        ],
        "evidence": ["Only the request's figures. The probabilities are calculated assuming independence; I saw no tests or logs."],
        "would_change": ["If a few tests cause most failures, fix those before changing fixtures broadly.", "If failures follow runner memory or dependency downloads, fix the infrastructure first.", "If a race reproduces in the application, treat it as a product bug."],
        "open_questions": ["Is the database shared across simultaneous CI runs, across workers, or only across serial tests?", "What share of the failures comes from browser tests?", "Does a retry rerun one test or rebuild the whole environment?"],
        "confidence": "medium",
        "confidence_reason": "The experiments will distinguish the causes, but the likely ranking is inferred without failure data."
      }
    operations engineer:
    - |
      {
        "summary": "Record which tests flake and why, quarantine the worst few with an owner and a deadline, and give every CI run and worker its own database. Then fix browser timing in order of measured impact, and keep any retries limited and visible.",
        "analysis": "A 6% rate tells you that one run in about 17 fails, but not why. It could be three tests that each fail 2% of the time, 200 browser tests that each fail 0.03% of the time, or an overloaded runner. Those need different fixes. Your CI history probably already holds the answer, in runs that failed and then passed on the same commit.\n\nThe shared database is my first suspect, though that is a hypothesis. It lets tests depend on leftover rows and order, and if concurrent runs share it too, one branch can break another and a database fault stops all CI. Browser tests make this worse: the application server usually has its own connection, so rolling back the test's transaction does not undo its writes, and late requests can run into the next test.\n\nThe operational danger is that people learn to press retry. A real race in the product then looks like noise and ships, and an urgent fix waits on a second run. Containment should keep failures visible, and each change should be reversible with a CI setting.",
        "assumptions": [
          "The 6% is a share of whole CI runs, and retries use the same commit.",
          "CI can create disposable databases on the same engine as production.",
          "Flakes are not yet tracked per test."
        ],
        "risks": [
          "Quarantine or retries can hide real product races.",
          "A database per worker adds start-up time, memory and connections, which can cause new timeouts on small runners.",
          "Isolation and random ordering will expose hidden dependencies, so failures may rise at first.",
          "Quarantine becomes permanent if nobody owns it."
        ],
        "recommendations": [
          "In the first two days, mine the last month of fail-then-pass runs and rank them by test and error. From now on keep JUnit XML for every attempt, with commit, worker, test order and runner load. On browser failures keep a trace, screenshot and server log.",
          "In the first week, move the worst offenders into a non-blocking job that still runs. Give each an owner and a two-week deadline, and cap the list at about 15. Fix tests that are the only cover for critical paths, such as login or payment, rather than quarantining them.",
          "In weeks one and two, create a fresh database for each run and each parallel worker from a migrated template, with automatic clean-up. Roll back a transaction after each ordinary test. For browser tests and tests that commit, wait for background work to stop, then truncate and reseed.",
          "Put isolation behind a CI setting, run it beside the current job for a week and compare failures and duration before switching. Keep the old path briefly for rollback.",
          "Run the 200 browser tests as a separate job with their own server and database. Pin the browser version, wait for server readiness, use a fresh browser context per test, replace sleeps with waits on conditions and stub third-party services.",
          "Allow at most one automatic retry, only for browser tests or known infrastructure errors, and record each pass on retry as a flake. Do not add retries across the whole suite.",
          "Run main nightly in random order with a logged seed, and repeat new or changed browser tests before merging them.",
          "Give a rotating owner about an hour a week for triage. Notify the team channel when the weekly first-attempt flake rate exceeds 2% or a quarantine expires; this should not page anyone."
        ],
        "alternatives": [
          "If isolation will take a while, temporarily serialise access to the shared database. CI gets slower, but you learn whether concurrency is the cause.",
          "If browser flakes are spread thinly, move most of those checks to API or component tests and keep a small blocking set of key journeys."
        ],
        "verification": [
          "Aim for under 1% of runs flaking on the first attempt within about six weeks. Report it with and without quarantined tests so that hiding failures does not count as progress.",
          "Judge over at least 300 runs: the present rate would give about 18 flaky runs, and the target about three or fewer.",
          "Two simultaneous pipelines and shuffled test orders pass repeatedly on one commit.",
          "The quarantine list shrinks and 95th-percentile time to a green build does not rise."
        ],
        "evidence": [
          "Only the figures in the request. I saw no CI logs, configuration or tests."
        ],
        "would_change": [
          "If a handful of tests cause most failures for reasons unrelated to data, fix those and defer the database work.",
          "If failures track runner load or network errors, fix capacity and dependencies first.",
          "If a flake reproduces as an application race, treat it as a production bug."
        ],
        "open_questions": [
          "Is the database shared only within a run, or across concurrent runs too?",
          "Do tests run in parallel, and how is data reset between them?",
          "What share of the flakes comes from browser tests?",
          "How many runs are there a day, and how long does each take?"
        ],
        "confidence": "medium",
        "confidence_reason": "The steps are reversible and address common causes, but without failure data I cannot say which cause dominates here."
      }
  chair:
    chair:
    - |
      {
        "summary": "Spend one to three days ranking the fail-then-pass runs in your CI history, then fix the biggest causes first, keeping retries recorded and any quarantine owned and time-limited. The shared database and browser timing are the main suspects, but 6% could come from a few bad tests or a suite-wide problem, and those need different fixes.",
        "analysis": "Testing, product and operations all start by measuring. Three tests failing 2% of the time, or 200 failing 0.03%, both give about 6% (testing, operations). None saw logs or tests; each has medium confidence.\n\nAll three warn that retries and quarantine can hide real product races, and that rollback cannot clean up after browser tests, whose server usually commits on another connection.\n\nThey differ on when to isolate the database. Operations would schedule it for weeks one and two, unless a few tests unrelated to data dominate: sharing lets leftover rows break tests and concurrent branches break each other. Testing would reproduce the worst failures first, and separate databases if use is concurrent. Product would rebuild only if the ranking points there, and cap the initial fixing at a week. Its strongest argument is cost: in its illustration, a week's work pays back in three months at 50 runs a day, but takes over a year at ten. The steps below make isolation conditional, because checking is cheap and all three would let the results redirect the work.\n\nRetry scope also differs. Testing and product allow one retry for known flaky tests; operations allows one for browser tests or known infrastructure errors. I favour the named list, which keeps new browser failures blocking.",
        "risks": [
          "Retries, weaker assertions and broad mocks can turn CI green while real faults ship.",
          "Quarantine can remove the only cover for a critical journey, flatter the flake rate or become permanent.",
          "With leaked state, the failing test is often not the one at fault.",
          "A database per worker adds start-up time, memory and connections, which can cause new timeouts on small runners.",
          "Isolation and shuffled order may raise failures at first by exposing hidden dependencies."
        ],
        "would_change": [
          "If a handful of tests cause most failures for reasons unrelated to data, fix those and defer the database work.",
          "If failures are spread thinly across many database tests, isolate the whole suite at once.",
          "If failures track runner load, the network or dependency downloads, fix the CI infrastructure first.",
          "If a flake reproduces as a race in the application, treat it as a product bug.",
          "If browser flakes are spread thinly, move business-rule checks to API or component tests and keep the key journeys in the browser.",
          "If the measured cost is small, product's alternative may be enough: recorded retries and one fix a week."
        ],
        "recommendations": [
          "Name one owner. In days 1-3, rank last month's fail-then-pass runs on the same commit by test and error, group them into database state, browser timing, infrastructure and other, and estimate the hours lost. From now on keep JUnit XML, test order, seed, worker, server logs and browser traces for failed attempts.",
          "Move the worst few tests to a non-blocking job that still runs, each with an owner and a two-week deadline. Keep critical journeys blocking and fix those first. Allow at most one retry, for listed flaky tests only, and record every first failure.",
          "Run the top ten repeatedly: alone on a fresh database, in the recorded order, and in parallel. This separates timing faults from leaked state and concurrency.",
          "If failures follow concurrency, give each run and worker its own database from a migrated template, and point the browser tests' server at the matching one. Put this behind a CI setting and compare it with the current job before switching.",
          "If state leaks between tests, roll back after each ordinary test. For browser tests and tests that commit, wait for requests and background jobs to finish, then truncate and reseed.",
          "Where browser timing is the cause, replace sleeps with bounded waits on conditions, use a fresh browser context per test and stub third-party services. For each fix, force the original trigger to show that it is cured, and check that the test still fails when the behaviour it covers is broken.",
          "Review progress against cost after a week. Aim for about 1% flaky runs or fewer, counted before retries over at least 300 runs: about three, against 18 at today's rate. Report it with and without quarantined tests, and track quarantine size and time to green.",
          "To keep the rate down, run the suite nightly in shuffled order with a logged seed, and repeat new or changed browser tests before merging."
        ],
        "open_questions": [
          "Is the database shared across simultaneous CI runs, across parallel workers or only across serial tests, and how is it reset?",
          "What share of the flakes comes from the 200 browser tests?",
          "How many runs are there a day, how long does a retry take, and what work would slip to make room for this?",
          "Does a retry rerun one test or rebuild the whole environment, and are first-attempt logs kept?"
        ]
      }

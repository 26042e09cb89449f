# The project, the files and the answers are all model-written.
outcome: Reject
files:
  .council/s/CONTEXT.md: |
    ---
    seats: [architecture, business, devils-advocate, {name: colleague, runtime: file}]
    ---
    Should we rewrite our billing service from Python to Go this quarter?

    It is 18,000 lines with 45% test coverage. The month-end run takes 5 hours of a 6-hour window, and grows 8% a month. Two of our five engineers know Go. Nobody has profiled it.
  .council/s/colleague.md: |
    Position: Support
    Confidence: Medium

    I wrote a Go prototype of the rating step last week. It ran one month's data in 11 minutes, against 3 hours 40 for the same step in Python, and its totals matched to the cent.
answers:
  opinion:
    devil's advocate:
    - |
      {
        "summary": "No. I tried to make the case for the rewrite and it fails on timing: the run overflows its window at the third month-end from now, about when a rewrite would at best be ready. But 'profile first' is not a sufficient plan either; it needs a deadline and a fallback.",
        "analysis": "The obvious answer is to profile and optimise instead. The strongest case against it is compounding. At 8% a month, the next runs take 5.4, 5.8 and 6.3 hours, and 12.6 in a year. A 30% cut in runtime buys under five months, halving it buys nine, and a tenfold speed-up buys about 30. If the time goes on Python computation spread thinly through the code, there will be no hot spot to fix, and Go could plausibly deliver that larger gain. Eighteen thousand lines is a tractable port, two people know Go, and waiting makes the port bigger and the margin smaller.\n\nThat case needs a fact nobody has. If 70% of the run is spent waiting on the database or payment provider, infinitely fast code with the same calls still takes 3.5 hours. Even if it is CPU-bound, running separate accounts in several Python processes may give the gain much sooner. And a billing rewrite needs to run beside the old system for a couple of month-ends, which leaves about a month to write it. With 55% of the code unexercised by tests, differences in rounding, proration and dates could reach invoices unnoticed. You would have to speed up the Python anyway to survive until cutover. The obvious answer survives.\n\nThe likeliest failed rewrite, a year on: two engineers reproduced the same slow queries in Go, three kept changing the Python, and you now run both. The likeliest failed refusal: someone added an index, won 25%, declared success, and the window was missed four months later than it would have been.\n\nEveryone is also assuming that six hours is fixed and that all the work must happen at month-end. Widening the window to eight hours buys nearly four more months, and rating usage daily could take most work out of it. Doing nothing is not viable: in two runs you have ten minutes spare, and no room to rerun after a failure.",
        "position": "oppose",
        "assumptions": ["The five hours is the latest run, and the 8% growth in runtime compounds.", "Runtime is the main reason for the proposed rewrite.", "Missing the window has a real cost, and the team has other work this quarter."],
        "risks": ["A small optimisation is mistaken for a lasting fix.", "Parallel workers can overload the database, break invoice numbering or charge twice on a retry.", "Optimising Python with 45% coverage can change invoice amounts too.", "A profile on a small data set can hide work that grows faster than volume."],
        "recommendations": ["This week, replay the last month-end on a production-sized copy with charges and emails disabled. Split elapsed time into Python CPU, database and external calls, using production logs for the calls you stub.", "Before the next run, agree a fallback: a longer window, a temporarily larger machine or database, or billing the most urgent accounts first.", "Save the inputs and invoices from past runs as a comparison suite that must match to the smallest currency unit.", "Give two engineers four weeks to fix the largest measured costs and, if accounts are independent, split the run into restartable batches with one invoice per account and period.", "Set the target now: two hours at today's volume, which becomes about five in a year. If it is missed and Python CPU still dominates, prototype only the costliest stage in Go."],
        "alternatives": ["Calculate charges daily and only finalise them at month-end.", "Stagger billing dates, where contracts allow.", "Move bulk aggregation into SQL, or compile only the hot calculation."],
        "verification": ["A replay at 2.5 times today's volume finishes in about five hours or less.", "Old and new runs produce identical invoice lines, taxes and totals.", "A run killed halfway resumes with no missing or duplicate charges."],
        "evidence": ["Only the request's figures, projected as 5 x 1.08^months; I saw no code or measurements."],
        "would_change": ["A profile showing mostly diffuse Python CPU time, a failed attempt at parallelising it, and a Go prototype at least five times faster with identical output would justify a staged port, once the window is safe."],
        "open_questions": ["What sets the six-hour limit, and what happens if it is missed?", "Is billing volume also growing 8% a month, or is runtime outpacing it because the job rescans history?", "Can accounts be billed independently?"],
        "confidence": "high",
        "confidence_reason": "The deadline counts against a full rewrite this quarter whatever the profile shows. Which smaller remedy will work is still unknown."
      }
    software architect:
    - |
      {
        "summary": "No. The run will exceed its window in about three month-ends, probably before a rewrite could safely take over, and nobody knows whether Python is the cause. Profile it this week and fix the measured bottleneck in the existing service.",
        "analysis": "The deadline is real. At 8% a month, five hours becomes 5.4, then 5.83, then 6.3. You have two more runs that fit, the second with only ten minutes to spare. A rewrite delivered at the end of the quarter would arrive with no time to compare it against live month-ends, so you would have to speed up the Python service anyway.\n\nGo helps with time spent executing Python. It does little by itself for slow queries, a query per customer, locks or a rate-limited payment provider. If 30% of the run is Python computation, even eliminating it entirely leaves 3.5 hours and you hit the limit in about seven months. Runtime doubles every nine months, so any one-off doubling of speed buys only nine more. The lasting change is probably to divide the run into independent, restartable units per account, or to do work earlier in the month. Neither needs another language.\n\nA rewrite also risks what is hardest to undo: wrong invoices and charges. With 55% of the code unexercised by tests, many rounding, tax and proration rules may be recorded only in the code. During the move, every billing change would be made twice, and the new system would depend on two of your five engineers.\n\nThe simplest route keeps one owner for billing rules and one writer to the ledger, and makes small changes that can each be switched off. If profiling finds a computational core that Python cannot handle, extract that alone as a function from inputs to amounts, with no writes of its own. That keeps both Go and the way back available.",
        "position": "oppose",
        "assumptions": [
          "The 8% is compound growth in runtime, and five hours was the latest run.",
          "The six-hour window is a real constraint, and runtime is the main reason for the proposal.",
          "The run can be replayed on a protected copy of production data with external effects disabled."
        ],
        "risks": [
          "Declining the rewrite without funding the performance work still misses the window.",
          "A late failure already leaves no time for a full rerun.",
          "Parallel workers can overload a shared database, contend for invoice numbers or charge twice on retry.",
          "Optimisations can change amounts too, so they need output comparisons."
        ],
        "recommendations": [
          "Week 1: give one engineer ownership of a production-sized replay, with charges and emails disabled. Split elapsed time into Python CPU, database and external waits using stage timings, a sampling profiler and query statistics.",
          "In parallel, freeze the inputs and clock for a past month and keep its invoice lines and ledger entries as a regression baseline.",
          "Weeks 2-4: fix the top two or three costs one at a time, behind switches. Aim for under four hours at the next month-end.",
          "If accounts are independent, add checkpoints and bounded parallel workers, with a unique key per account and billing period and idempotency keys on charges.",
          "Agree a fallback before the second month-end, such as a longer window or temporarily larger hardware for the measured bottleneck.",
          "Review after six weeks with the profile in hand, and consider Go only for a remaining CPU-bound component."
        ],
        "alternatives": [
          "Aggregate usage daily so that month-end only finalises it, with a rule for late corrections.",
          "Port one measured hot calculation and run it in shadow for two month-ends, with Python remaining authoritative."
        ],
        "verification": [
          "Replayed invoices and ledger entries match the baseline line by line, to the smallest currency unit.",
          "Today's volume finishes in about two hours by the end of the quarter, and a replay at 2.5 times the volume, a year's growth, fits within six.",
          "Killing and resuming the run produces no missing or duplicate invoices or charges."
        ],
        "evidence": ["Only the figures in the request. Projections use 5 x 1.08^months; the 30% CPU share is an illustration, not a measurement."],
        "would_change": [
          "Profiling shows Python computation dominates throughout, algorithmic fixes and multiple processes cannot meet the target, and a Go prototype does so with identical output. I would then support a staged migration, once the immediate deadline is safe and more of the team can maintain it."
        ],
        "open_questions": [
          "What happens if the run exceeds six hours, and can the window move?",
          "Is runtime growing faster than billing volume?",
          "Which steps need global ordering, and can the run resume today?"
        ],
        "confidence": "high",
        "confidence_reason": "The deadline, missing profile and limited tests all weigh against a rewrite this quarter. Which optimisation will work is unknown until it is measured."
      }
    business strategist:
    - |
      {
        "summary": "No. The run will outgrow its window at about the third month-end from now, probably before a rewrite could safely take over, and nobody knows whether Python is the cause. Profile it this week and spend a few weeks on the bottleneck you find.",
        "analysis": "The deadline is real. At 8% a month, 5 hours becomes 5.4, 5.8 and then 6.3, and about 12.6 in a year. The second of those runs has only ten minutes to spare. Even a rewrite delivered at the end of the quarter would arrive with no time to compare a month-end against the old system, so you must speed up the Python service either way.\n\nFor the rewrite to pay, three things must be true: the time goes on executing Python, the team can reproduce the billing rules correctly in a quarter, and cheaper fixes cannot do the job. The first has the least behind it, since nobody has profiled. If 70% of the run is spent waiting on a database or payment provider, making the rest ten times faster takes it from 5 hours to about 3.65, which buys four months. That split is only an illustration, but you cannot yet rule it out.\n\nCustomers pay for the product and expect correct, punctual invoices. They gain nothing from the language, and will notice a wrong charge. With 55% of the code not exercised by tests, some billing rules probably exist only in that code. The rewrite would occupy at least your two Go engineers, 40% of the team, while the others keep the old service running. Pricing changes would be frozen or built twice, giving competitors time, and billing support would then rest on two people until the rest learn Go.\n\nEach doubling of speed buys only about nine months at this growth rate. The lasting answer is likely to be splitting work by account or doing it throughout the month, in either language. That route, with better tests, also keeps a later port or a move to a billing vendor open.",
        "position": "oppose",
        "assumptions": [
          "The 5 hours is the latest run, and the 8% growth in runtime compounds.",
          "Missing the window has a real cost, such as late invoices or collections.",
          "Speed is the main reason for the rewrite, and the same five engineers have other commitments."
        ],
        "risks": [
          "Declining the rewrite without staffing the performance work still leaves you missing the window within three months.",
          "Optimising or parallelising thinly tested billing code can also cause wrong or duplicate charges.",
          "A large new customer or a failed run could use up the margin sooner; there is already no room for a full rerun."
        ],
        "recommendations": [
          "This week, name an owner and profile a production-sized run with charging and emails disabled. Separate Python CPU time from database time and external waits, using production timings for the latter.",
          "Before changing the logic, capture a past month's inputs and invoices as a replay test that must match to the cent.",
          "Give two engineers up to four weeks on the largest measured costs, such as per-account queries, missing indexes or serial external calls. Aim for 3 hours or less, which leaves about nine months before the limit.",
          "If accounts are independent and the database has room, run them in parallel, in restartable batches that cannot bill twice.",
          "Agree a fallback with finance before the next month-end: a longer window, temporary larger hardware or billing in groups.",
          "Review the result after two month-ends, and decide then whether any part needs Go."
        ],
        "alternatives": [
          "Port only a measured CPU-heavy component, and compare its output with the Python version before switching.",
          "Calculate charges daily so that month-end only finalises them, or stagger billing dates if contracts allow.",
          "If your billing rules are ordinary, price a billing vendor next quarter, counting fees, migration and lock-in."
        ],
        "verification": [
          "Within a week, you can account for most of the five hours by stage and cause.",
          "By the second month-end, the run takes 3 hours or less with no unexplained invoice differences.",
          "A replay at 2.5 times today's volume, roughly a year of growth, shows whether further redesign is needed to stay inside 6 hours."
        ],
        "evidence": [
          "Only the figures in the request. The projections use 5 x 1.08^months; I saw no code, profile or customer data."
        ],
        "would_change": [
          "A profile showing that Python execution dominates throughout the service, together with evidence that algorithm fixes and multiple processes are not enough, would justify a staged port.",
          "A wider business reason to standardise on Go, with the window already secured, a replay test in place and more engineers trained, would justify reconsidering in a later quarter."
        ],
        "open_questions": [
          "What sets the six-hour window, and what does missing it cost?",
          "Is runtime growing with customers and revenue, or with accumulated history that each run rereads?",
          "Which pricing or product work would the rewrite displace?"
        ],
        "confidence": "high",
        "confidence_reason": "The timing and staffing argue against a full rewrite this quarter whatever the profile shows. I am less sure which smaller fix will work, or how much it will gain."
      }
  review:
    software architect:
    - |
      {
        "summary": "I still oppose a full rewrite this quarter, but Answer 2's prototype, if it can be reproduced, changes the next step. Porting rating alone would cut the run to about 91 minutes and buy about 18 months, so test that claim this week alongside the profile.",
        "responses": [
          {"point": "p7ddb98", "stance": "challenge", "mechanism": "missing-assumption", "reason": "Its support assumes that gaining this speed requires rewriting the rest of the service. On its own figures, replacing rating alone gives 300 - 220 + 11 = 91 minutes before integration overhead. That captures 209 minutes, while rewriting everything else could save at most another 80. I could not check the result: no code or run record is supplied, and the request mentions no prototype. We also need to know whether both versions included the same reads and writes on the same hardware, since bulk loading could explain the gain in either language. Matching totals for one month can hide offsetting errors and says nothing about rules unused that month."},
          {"point": "p5f0990", "stance": "confirm", "reason": "I recomputed the 5.4, 5.8 and 6.3 hour runs and the nine months bought by each doubling of speed. Its conclusion that a full rewrite leaves no time for comparison holds even if the prototype is real. In that case its alternative of porting one component should become the leading plan, rather than wait two month-ends."},
          {"point": "p5abcc2", "stance": "confirm", "reason": "The projections check out, including nearly four extra months from an eight-hour window and a two-hour run growing to about five in a year. Its fallback and replay suite are needed on either route. I would change the order: if a prototype already exists, evaluate it now rather than after four weeks of Python work. It would meet the fivefold speed test, though identical line-level output is still unshown."}
        ],
        "risks": [
          "Nobody defines the boundary of a partial port. Make Go rating a batch calculation from versioned usage and prices to rated lines, with Python remaining the only writer of invoices and the only caller of the payment provider. A subprocess is enough; a network service called per record adds failure modes and may lose the gain.",
          "The way back expires. From the third month-end, unimproved Python no longer fits the window, so switching back is not a usable rollback. Compare invoice lines on several past months, shadow the next run, and secure a longer window or parallel Python fallback before cutover.",
          "Rating may also serve previews, credits and mid-month plan changes. Porting only the batch path would leave two owners of the pricing rules. List the callers, run shared examples against both, including decimal rounding cases, and set a date to retire one implementation."
        ]
      }
    business strategist:
    - |
      {
        "summary": "The case against a full rewrite this quarter stands. Answer 3's prototype is unverified but worth checking first: if it is real, porting only the rating step cuts the run to about 91 minutes and leaves little for a full rewrite to gain.",
        "responses": [
          {"point": "p7ddb98", "stance": "challenge", "mechanism": "alternative-explanation", "reason": "Taken at face value, the result shows one slow step, and supports replacing that step rather than 18,000 lines. The run would take 300 - 220 + 11 = 91 minutes, leaving about 18 months at 8% growth, and rewriting everything else could save at most 80 more minutes. The twentyfold gain could also come from preloaded data, a better algorithm or omitted writes, which Python could use too. One month's matching totals do not show that individual invoices or rare billing rules match. No code, log or test conditions are supplied, and the request mentions no prototype and says nobody has profiled the service, so I cannot treat the figures as established."},
          {"point": "p62a568", "stance": "confirm", "reason": "I rechecked the projections: 5.4, 5.83 and 6.3 hours, a doubling every nine months, and about seven months of room from 3.5 hours. The Python service must survive until any cutover, so it needs work either way. Its option of extracting one calculation with no writes also accommodates Answer 3's result, if reproduced, while limiting dependence on the two Go engineers."},
          {"point": "p5abcc2", "stance": "confirm", "reason": "The arithmetic holds: a 30% cut buys about 4.6 months, an eight-hour window about 3.7, and two hours becomes about five in a year. Two month-ends of parallel running would leave about a month of the quarter for the rewrite. Two engineers for four weeks, with a target and a fallback, is a bounded commitment that keeps Go available."}
        ],
        "risks": [
          "Nobody proposes checking whether the claimed prototype exists. Ask for it this week, run both versions on the same hardware and data with loading and writes included, and compare invoice lines over several months. If it holds, a rating-only port may be the quickest fix, and should be run alongside Python at the next month-end.",
          "Nobody prices the work displaced. Two engineers for a quarter is about 26 engineer-weeks and 40% of the team, for a change customers will not pay more for, while pricing changes are delayed or built twice. Compare that with the actual cost of a late run.",
          "Nobody considers buying billing or rating. It is unlikely to meet this deadline and brings fees and lock-in, but should be priced before funding a rewrite if the billing rules give no competitive advantage.",
          "All projections use smooth 8% growth. One large customer could consume the remaining margin at once, so check the sales pipeline. Staggering billing dates also changes customers' payment cycles and your cash timing, and needs finance's agreement."
        ]
      }
    devil's advocate:
    - |
      {
        "summary": "The case against a full rewrite this quarter survives, but Answer 1's prototype is the one claim that could change the plan and should be reproduced this week. If it holds, it supports porting the rating step alone, which would cut the run to about 91 minutes.",
        "responses": [
          {"point": "p7ddb98", "stance": "challenge", "mechanism": "missing-assumption", "reason": "It assumes that a faster rating step justifies rewriting all 18,000 lines. On its own figures, replacing that step gives 300 - 220 + 11 = 91 minutes, about 18 months of headroom, and nothing is offered to show that Go would improve the other 80 minutes. The result is also unverified: no code, data or logs are supplied, and the request mentions no prototype and says nobody has profiled. A twentyfold gain could come from preloaded data or a better algorithm, which Python could use too. One month's matching totals does not establish matching invoice lines or rare billing cases."},
          {"point": "p5f0990", "stance": "confirm", "reason": "I recomputed 5.4, 5.83 and 6.3 hours, the 3.65-hour illustration and nine months per doubling; all hold. My best objection is that its 70% waiting example may be the reverse of the truth, if Answer 1 is right that rating takes 73% of the run and speeds up in Go. Even then the remedy is its own listed alternative, porting one component, so its opposition to a full rewrite stands."},
          {"point": "p62a568", "stance": "confirm", "reason": "The sums hold: 3.5 hours reaches six in about seven months, and two hours becomes about five in a year. Its extraction of a calculation with no writes is the right shape for a Go rating step. I would bring that decision forward: a review at week six followed by two shadow month-ends finishes after the window is breached, unless the Python fixes have already worked."}
        ],
        "risks": [
          "Both opposing answers try Python fixes first and Go afterwards. If the cost is diffuse computation, those weeks use up one of the two runs that still fit. Ask for the prototype now and compare it with Python on the same hardware and inputs, including loading and writing, line by line. Replay past months to validate it without waiting for new month-ends.",
          "The prototype should also be compared with parallel Python. If rating divides cleanly across four processes, the run ideally takes 55 + 80 = 135 minutes, about a year of headroom with no second language.",
          "Even a successful port does not stop the growth: the other 80 minutes alone would fill the window in about 20 months at 8%. The likeliest failure is declaring victory and never learning why runtime grows.",
          "Every projection treats 8% as smooth. The second run has only a 3% margin, so one busy month brings the breach forward. Agree the fallback before the next run."
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Do not rewrite the whole service this quarter: the run will overflow its window at the third month-end from now, before a rewrite could be safely validated. This week, profile it and reproduce your colleague's Go rating prototype; if it holds and no simpler Python fix is enough, port only that step, which would cut the run to about 91 minutes.",
        "analysis": "Architecture, business and the devil's advocate oppose the rewrite with high confidence. The next runs take 5.4, 5.8 and 6.3 hours, too soon to rebuild and validate 18,000 lines with 45% coverage and two Go engineers. Without a profile, nobody knows whether Python is the cause.\n\nThe colleague supports it, with medium confidence, and offers the only measurement of Go: their prototype rated one month's data in 11 minutes against Python's 220, with totals matching to the cent. That is a twentyfold gain on 73% of the run, well above the fivefold bar the devil's advocate had set.\n\nThis changed the other three seats' plan, though not their vote: all now want the prototype tested in week one. They argue that it justifies porting rating alone, giving 300 - 220 + 11 = 91 minutes before integration overhead, or about 18 months of headroom. Rewriting everything else could save at most 80 more minutes.\n\nThe result is unverified, since no code or logs were supplied. The gain might come from preloaded data, a better algorithm or omitted writes, and matching totals can hide wrong invoice lines. The devil's advocate adds that four Python processes could ideally reach 135 minutes with no second language. The record holds no reply from the colleague to these points.",
        "risks": [
          "Rejecting the rewrite without staffing the performance work still misses the window. The second run has ten minutes spare, so one busy month or large customer could bring the breach forward.",
          "From the third month-end, unimproved Python is too slow to serve as a rollback.",
          "Porting or optimising thinly tested code can change invoice amounts. Parallel workers can also overload the database, break invoice numbering or charge twice.",
          "A partial port can leave pricing and rounding rules in two languages, with the Go part known to only two engineers.",
          "A speed-up does not stop the growth: runtime doubles every nine months, and the other 80 minutes alone would fill the window in about 20."
        ],
        "would_change": [
          "The three opposing seats would back a rating-only port this quarter if another engineer reproduces the gain with loading and writes included, invoice lines match over several months, and no simpler Python fix meets the target.",
          "They would consider a staged full migration if rating cannot reasonably be separated or the remaining stages are also limited by Python. That would first need a secure window, replay tests of the billing rules, time for two shadow month-ends and more than two engineers able to maintain Go."
        ],
        "recommendations": [
          "This week, get the prototype and have a second engineer run it against Python on the same hardware and data, including loading and writing. Compare it with rating split across several Python processes too.",
          "Also this week, profile a production-sized replay with charges and emails disabled. Split the time into Python CPU, database and external waits, using production timings for stubbed calls.",
          "Before changing any logic, save several past months' inputs and invoices as a replay suite. Require every line to match to the cent, and add rounding and rare billing cases.",
          "Before the next month-end, agree a fallback with finance, such as a longer window or temporarily larger hardware. An eight-hour window buys nearly four more months.",
          "Give two engineers up to four weeks, aiming for two hours at today's volume. If the prototype holds and no simpler Python fix meets that target, port rating as a batch calculation with no writes, leaving invoices and charges with Python. Otherwise, fix the largest measured costs in Python.",
          "Check that a replay at 2.5 times today's volume fits the window, and that a killed run resumes with no missing or duplicate charges. Shadow any Go rating step for a live month-end before switching, with a longer window or parallel Python ready for rollback.",
          "If you port rating, list its other callers, train a third engineer in Go and set a date to retire the Python version. Either way, find out why runtime grows and consider rating usage daily."
        ],
        "open_questions": [
          "Did the 11-minute and 220-minute timings use the same hardware, algorithm, reads and writes?",
          "Can rating be separated cleanly, and do previews, credits or plan changes also use it?",
          "What sets the six-hour window, can it move, and what does missing it cost?",
          "Is runtime growing with billing volume, or with history that each run rereads?",
          "Can accounts be billed independently, and can a failed run resume today?"
        ]
      }

# The project, the files and the answers are all model-written.
outcome: Choose Postgres (on the primary)
files:
  .council/s/CONTEXT.md: |
    ---
    seats: [architecture, operations, finance, {name: ana, runtime: file}]
    ---
    # Where should catalogue search run next year?

    We are three engineers behind a lending library's site: 400,000 titles in German and English, 15 searches a second at peak. Search is `LIKE` on our PostgreSQL 16 primary, takes 2 s at p95, and finds nothing on a typo. The primary is at 40% CPU. We have 300 euros a month and four engineer-weeks. Nobody is on call at weekends.

    ## Options
    - Postgres (on the primary)
    - Postgres (on a read replica)
    - Meilisearch
  .council/s/ana.md: |
    Choice: Meilisearch, provided that we rent it hosted.

    ## Background
    I answer the help desk. A third of the complaints are misspelt author names, and German compounds such as "Kinderbuchklassiker" are never found by their parts.

    ## Concerns
    - Availability of a copy must not be stale by more than a minute.
answers:
  opinion:
    operations engineer:
    - |
      {
        "summary": "Run search on the primary, using indexed full-text search plus pg_trgm for typos, behind a feature flag and with its own small connection pool and statement timeout. With three engineers and no weekend cover, this adds no service or data feed that can fail unattended, and rollback takes a minute.",
        "analysis": "The test I apply is what happens if search breaks on Friday evening and nobody looks until Monday. The 2 s p95 is probably the result of LIKE scanning the table, not of Postgres being too small: 400,000 titles and 15 searches a second is modest for GIN indexes. Search already runs on the primary, so indexing it may well lower the 40% CPU. As an illustration, 15 searches a second at 50 ms of CPU each is 0.75 of a core. That is arithmetic, not a measurement; I know neither the core count nor search's share of the load.\n\nThe primary's real weakness is that search shares a machine with loans and accounts. A crawler, or a short fuzzy query that matches much of the catalogue, could hurt both. You carry that risk today, and it can be bounded without anyone awake: a small pool caps concurrency, a timeout caps each query, and excess searches are refused. Diagnosis stays in one place (pg_stat_statements and the slow-query log), the indexes update in the same transaction as the catalogue, and your existing database backups cover them.\n\nA read replica isolates CPU but fixes neither slowness nor typos: you do the same indexing work, and a physical replica's indexes must still be built and maintained on the primary. It adds lag, queries cancelled by recovery conflicts and a second server to patch. If it stalls while holding a replication slot with no max_slot_wal_keep_size, retained WAL can fill the primary's disk over a weekend. It is also no failover unless you build and rehearse that. It is a good second step, because the same SQL moves over unchanged.\n\nMeilisearch would probably give the best typo handling for the least tuning, should fit the budget, and keeps search load away from lending. But you would own a sync pipeline that can go stale while every health check is green, plus keys, upgrades and rebuilds. A single node needs a fallback that works unattended, which means keeping a decent Postgres search as well. Hosting removes the server chores but not the sync. I would accept that work only after Postgres has failed a relevance test on your own queries.",
        "choice": "Postgres (on the primary)",
        "scores": {
          "Postgres (on the primary)": "5",
          "Postgres (on a read replica)": "3",
          "Meilisearch": "2"
        },
        "conditions": [
          "Search is contained before launch: its own database role and small pool, a statement timeout of about 1 s, and refusal of excess requests instead of an unbounded queue, so that overload cannot take lending down while nobody is watching.",
          "On a production-sized copy, a replay of real searches including typos at 30 a second, alongside normal traffic, gives p95 under about 300 ms without materially slowing loans and account pages.",
          "On about 100 real German and English queries, including typos and compound words, Postgres meets a bar agreed beforehand, such as the intended title in the top five for 90% of them."
        ],
        "assumptions": [
          "Search covers metadata such as title, author and subject, not the full text of books.",
          "The current LIKE queries have no suitable index, and you may install pg_trgm and unaccent.",
          "The primary also serves lending, has room for the new indexes, and has backups that have been test-restored.",
          "There is no replica today, and degraded search over a weekend is tolerable whereas failed lending is not."
        ],
        "risks": [
          "The primary remains the single point of failure for the whole site. None of the three options fixes that by itself.",
          "Short or very common terms can make ranking and trigram matching expensive despite the indexes.",
          "The standard German stemmer does not split compounds, and trigrams handle typos in short words poorly.",
          "Adding a stored generated column rewrites the table under an exclusive lock. A failed concurrent index build leaves an invalid index that must be dropped.",
          "Bulk imports can cause GIN pending-list flushes and bloat, which show up as intermittent latency."
        ],
        "recommendations": [
          "Week 1: record a baseline with pg_stat_statements and EXPLAIN (ANALYZE, BUFFERS), collect the test queries, and prototype on a copy. Run the relevance test now, while there is still time to switch.",
          "Week 2: add weighted German and English tsvectors with GIN indexes, and trigram indexes on normalised title and author. Use expression indexes or a trigger-maintained column with a batched backfill, set lock_timeout, and use CREATE INDEX CONCURRENTLY. Run fuzzy matching only when full-text search finds too little.",
          "Start with a pool of about four connections, adjusted to the core count and load test. Disable parallel query for the search role, require three characters for fuzzy matching, cap paging depth and rate-limit clients.",
          "Week 3: run the load test, then roll out by flag to 10%, 50% and 100%, Monday to Wednesday. Keep one switch to disable fuzzy matching and one to return to LIKE, the latter with its own longer timeout and the same concurrency cap. Never fall back to LIKE automatically under load, since it is probably the more expensive query.",
          "Put search p95, timeouts, pool rejections and zero-result rate on one dashboard beside primary CPU, disk and lending latency. Tag search connections with application_name, and probe one known title and one misspelling every minute from outside.",
          "Week 4: rehearse rollback, write a one-page runbook, and keep the remainder as slack. Schedule imports for weekday mornings, review slow queries, index size and zero-result searches monthly, and hold the 300 euros in reserve for a larger primary or a replica."
        ],
        "alternatives": [
          "Move the same queries to a managed read replica if relevance is good but contention is measured. Cap WAL retention and alert on lag.",
          "Use Meilisearch, preferably hosted, if relevance is what fails. Add a freshness alert, nightly reconciliation, a rehearsed rebuild and an automatic fallback to indexed Postgres search."
        ],
        "verification": [
          "Over two production weeks, search p95 stays under 300 ms, errors stay under 0.5%, and peak primary CPU is no higher than today.",
          "In staging, a flood of expensive searches at ten times peak leads to refused searches while lending stays responsive, and search recovers with no intervention.",
          "An engineer who did not build it can respond to a test alert, find the offending query and roll back within five minutes using the runbook.",
          "The zero-result rate falls against the baseline, and the 100 test queries keep passing after each change."
        ],
        "evidence": [
          "Only the figures in the request: 400,000 titles, 15 searches a second, 2 s p95, 40% CPU, 300 euros a month, four engineer-weeks and no weekend on-call. I measured nothing; product behaviour is from general knowledge and the thresholds are my proposals."
        ],
        "would_change": [
          "Indexed search still slows lending or pushes sustained peak CPU above about 70%: use the read replica.",
          "You already run a monitored replica with spare capacity: use it, since most of its operating cost is already paid.",
          "Postgres fails the relevance test after a week of tuning, or typo-tolerant search-as-you-type with facets becomes a firm requirement: use Meilisearch."
        ],
        "open_questions": [
          "How many cores does the primary have, is 40% the peak or the average, and how much of it is search?",
          "Is Postgres managed with automatic failover, or self-hosted?",
          "Does peak traffic fall on weekends, and do loan desks or kiosks depend on this database?",
          "How large and frequent are catalogue imports?"
        ],
        "confidence": "medium",
        "confidence_reason": "The workload is small and the staffing clearly favours fewer moving parts, but I have seen no query plans or hardware details, and German search quality is untested."
      }
    financial analyst:
    - |
      {
        "summary": "Run search on the primary, replacing LIKE with indexed full-text search and pg_trgm typo correction. It has the lowest whole-year cost and the cheapest exit; keep the 300 euros a month in reserve for a replica in case a load test shows that the primary cannot carry it.",
        "analysis": "The budget is 3,600 euros a year in cash and 20 engineer-days. At an assumed 600 euros a day, those days are worth 12,000 euros, over three times the cash. All three options probably fit the monthly limit, so labour decides the cost. All prices and efforts below are my estimates, not quotes.\n\nFirst-year totals, with 8-hour days. Primary: 10 days to build, 3 days of upkeep and 0-20 euros a month, about 7,800-8,000 euros. Replica: 13 days, 6 of upkeep and 80-200 euros a month, about 12,400-13,800 euros. Self-hosted Meilisearch: 15 days including sync and a fallback, 9 of upkeep and 30-100 euros a month, about 14,800-15,600 euros. Most of the labour is spent before launch. Upkeep and hosting then recur at roughly 1,800-2,000, 4,600-6,000 and 5,800-6,600 euros a year respectively. Salaries are paid anyway, so most of the gap is other work forgone. The cash saving alone is at most about 2,400 euros a year.\n\nThe assumption that moves feasibility most is CPU time per search. At 15 searches a second, 20 ms each needs 0.3 cores, 50 ms needs 0.75 and 200 ms needs 3. On an assumed four-core primary that is about 8, 19 or 75 percentage points. The first two fit even on top of today's 40%; the last does not. That 40% also includes the LIKE queries being retired, so net load may fall. I do not know the core count, the share due to search, or whether 40% is the peak. A replica alone fixes neither slow queries nor typos: it needs the same index work and adds isolation.\n\nThe assumption that moves the cost ranking most is relevance tuning. German compounds and misspelt names can take a long time in Postgres, and Meilisearch supplies typo tolerance and ranking out of the box. Postgres would have to overrun by about 11-13 days to lose its first-year lead, by which point the four weeks would already be spent. Managed Meilisearch would narrow the gap in labour, but leaves you the sync and a bill that may grow with use.\n\nThe worst plausible case is a bot or an expensive query saturating the primary on Friday evening and disrupting loans and reservations for about 60 hours. That exposure exists today, and is bearable only if search is limited automatically. The other options isolate the load but add a component that can fail unattended. Exit costs favour starting on the primary: moving to a replica reuses the indexes and queries for about three more days, while a switch to Meilisearch after an early test writes off only about three days.",
        "choice": "Postgres (on the primary)",
        "scores": {"Postgres (on the primary)": 5, "Postgres (on a read replica)": 3, "Meilisearch": 2},
        "conditions": [
          "Before launch, real queries including typos, replayed at 30 a second alongside normal peak traffic on production-sized hardware, keep search p95 under 300 ms and CPU under 70% without materially slowing loans. If load is the obstacle, use the replica.",
          "Search has limits that work unattended: its own small connection pool sized below the core count, a statement timeout of about one second, and rate limiting.",
          "A prototype limited to about three days puts the intended title in the top five for at least 90% of some 100 real German and English queries, including typos and compounds, or comes close with clear fixes. Otherwise test Meilisearch on the same set while the time remains."
        ],
        "assumptions": [
          "The 300 euros is additional to current hosting and must cover any non-recoverable VAT.",
          "An engineer-day costs 600 euros, and the four engineer-weeks are the team's total for the build.",
          "Search covers catalogue metadata rather than the full text of books, and traffic stays within twice today's peak.",
          "No replica is already paid for, and the host permits pg_trgm and unaccent."
        ],
        "risks": [
          "Search shares resources with lending; limits reduce that risk but do not remove it.",
          "Postgres's standard German stemming does not split compounds, and managed hosts may not permit custom dictionaries.",
          "Trigram matching on short or common strings can be expensive, and GIN indexes add cost to bulk imports.",
          "If the primary is large, a matching replica could exceed the reserve: 300 euros gross is only about 252 euros net at an assumed 19% VAT."
        ],
        "recommendations": [
          "Spend three days on the prototype and load test, about seven on finishing and rollout, and hold ten in reserve.",
          "Use weighted German and English tsvectors with GIN indexes. Run trigram correction on titles and authors only when the first search finds too little.",
          "Build indexes concurrently, release behind a feature flag early in the week, and give search its own connection string so that it can move later.",
          "Get a replica quote now, including storage, traffic, VAT and any currency conversion. Make no annual commitment, and set a billing alert at 240 euros if you buy anything."
        ],
        "alternatives": [
          "If only the load test fails, compare a replica with the next size of primary; resizing adds no upkeep but also no isolation.",
          "If relevance fails, price managed Meilisearch for 400,000 documents and your real monthly search count, including overage."
        ],
        "verification": [
          "After 30 days, search p95 is under 300 ms, peak CPU is under 70%, lending latency is unchanged and the zero-result rate has fallen.",
          "A search flood in staging causes searches to be rejected while loans continue, with nobody intervening.",
          "After three months, extra hosting is at most 20 euros a month and upkeep is about two hours a month."
        ],
        "evidence": [
          "The request's figures: 400,000 titles, 15 searches a second, 2 s p95, 40% CPU, 300 euros a month, four engineer-weeks and no weekend cover. I consulted no price lists or benchmarks."
        ],
        "would_change": [
          "A replica that is already paid for and operated, or a primary near its limit at peak from work other than search, would favour the replica.",
          "A failed relevance test that Meilisearch passes, or a firm need for rich facets and search-as-you-type, would favour Meilisearch."
        ],
        "open_questions": [
          "How many cores does the primary have, is 40% the average or the peak, and how much of it is LIKE?",
          "What does the primary cost today, and does unspent budget remain available later in the year?",
          "How much lending depends on this database at weekends?"
        ],
        "confidence": "medium",
        "confidence_reason": "The cost ranking survives moderate changes in prices and day rate, but the effort figures are estimates, and neither CPU per query nor German search quality has been measured."
      }
    software architect:
    - |
      {
        "summary": "Run search on the PostgreSQL primary: replace LIKE with indexed full-text search plus trigram typo correction, behind one search interface with its own small connection pool. It is the simplest design likely to fix both complaints, adds no service to fail at weekends, and leaves both other options open.",
        "analysis": "The two complaints point to the query, not to where it runs. A LIKE with a leading wildcard cannot use an ordinary B-tree index, and LIKE never tolerates typos. A replica alone fixes neither. 400,000 titles at 15 searches a second is a modest load for GIN indexes. As an illustration, 20 to 50 ms of CPU per search would need 0.3 to 0.75 of a core at peak. If today's scans account for much of the 40% CPU, the load will fall. I have not seen the plans or the core count, so this needs measuring.\n\nOwnership and dependencies: on the primary, the catalogue, availability and search data have one owner and can change in one transaction. Filtering by 'available at my branch' stays a join. Meilisearch gives better typo handling and search-as-you-type out of the box, and would probably fit the budget. But the team would then own a second copy of the catalogue, with synchronisation, deletions, rebuilds and upgrades. Managed hosting removes the server work, not the synchronisation. Meilisearch makes relevance changes cheap and data changes dearer; Postgres does the reverse. Nothing in the request yet calls for that trade.\n\nFailure: the real weakness of my choice is that an expensive search or a crawler can slow down lending. That coupling exists today, and a small pool, a timeout and a rate limit bound it, though they do not remove it. A replica isolates better, but brings lag, recovery conflicts, routing and, with an uncapped replication slot, a way to fill the primary's disk on an unattended weekend. A physical replica also needs the same indexes built and maintained on the primary, so the primary option is its first step anyway.\n\nRoute and way back: the change is additive, and a flag returns traffic to LIKE. Moving later to a replica is mostly provisioning and a connection change. Moving to Meilisearch means a new adapter and a feed from the same search documents. The hard thing to undo would be engine-specific query syntax spreading through the application, public URLs or the browser, so keep it in one module.\n\nThe main uncertainty is quality. Full-text search alone does not handle typos, the standard German stemmer does not split compounds, and trigrams are weak on short words. Test these in the first week, while there is still time to change course.",
        "choice": "Postgres (on the primary)",
        "scores": {"Postgres (on the primary)": "5", "Postgres (on a read replica)": "3", "Meilisearch": "3"},
        "conditions": [
          "A first-week prototype on the full catalogue, using pg_trgm and real German and English queries including typos, meets relevance and latency targets agreed beforehand.",
          "Search load is bounded by its own small connection pool and a statement timeout, and a test at twice peak shows that lending transactions are not materially slowed."
        ],
        "assumptions": [
          "Search covers metadata such as title, author, subject and ISBN, not the full text of books.",
          "The host allows pg_trgm and unaccent, and has memory to spare for the indexes.",
          "The 40% CPU reflects busy periods and includes today's searches.",
          "No read replica is already in operation, and search-as-you-type is not a requirement for next year."
        ],
        "risks": [
          "Very common words or very short fuzzy queries can match many rows and make ranking expensive.",
          "German compounds, umlaut spellings and typos in short names may give poor results.",
          "Hand-tuned ranking can grow into a home-made search engine that costs more than Meilisearch would have.",
          "Search still shares CPU, cache and I/O with lending, and a bug in an index-maintaining trigger can block catalogue edits."
        ],
        "recommendations": [
          "Week 1: use pg_stat_statements and EXPLAIN (ANALYZE, BUFFERS) to confirm the cause. Collect about 200 real queries with expected results and prototype on a copy of the database.",
          "Week 2: build a derived, rebuildable search table with one row per title, weighted German and English tsvectors, and normalised title and author text. Add GIN full-text and trigram indexes. Keep availability out of this table and join it at query time.",
          "Put search behind one function that takes text, filters and a page and returns ranked title IDs. Try exact ISBN first, then full-text, then trigram word similarity when results are few. Test Müller, Mueller and Muller explicitly, since unaccent alone does not unify all three.",
          "Week 3: give search a read-only role, a pool of about five connections, a timeout of about one second and a rate limit. Skip fuzzy matching below three characters. Under overload, reject the search rather than falling back automatically to the costlier LIKE.",
          "Week 4: roll out behind a flag early in the week, keep the old path for a month, and leave the remaining time as a buffer. Leave the 300 euros unspent until a measurement calls for it."
        ],
        "alternatives": [
          "The smallest first step is a trigram GIN index on the columns LIKE already searches, built concurrently. It may fix most of the latency in a day. If adding word similarity then passes the relevance test, stop there and skip the search table.",
          "If relevance falls short, use managed Meilisearch as a disposable index fed one way from Postgres, with indexed Postgres search as the fallback."
        ],
        "verification": [
          "Replay real queries at 30 a second alongside normal lending traffic. Suggested targets are search p95 below 300 ms and lending p95 within 10% of its baseline.",
          "The expected title is in the top five for at least 90% of test queries, with typos and German compounds scored separately.",
          "Flood search in staging and confirm that searches are rejected while loans still complete.",
          "Rehearse the rollback and a rebuild of the search data. After launch, track timeouts, zero-result rate and primary CPU."
        ],
        "evidence": [
          "Only the figures in the request: 400,000 titles, 15 searches a second, 2 s p95, 40% CPU, three engineers, 300 euros a month, four engineer-weeks and no weekend cover. Product behaviour comes from general knowledge; I ran no benchmark."
        ],
        "would_change": [
          "I would choose the replica if indexed search gives good results but still harms lending, or if a monitored, managed replica already exists.",
          "I would choose Meilisearch if Postgres misses the relevance target after a week and Meilisearch passes on the same queries, or if instant search with rich facets becomes a firm requirement."
        ],
        "open_questions": [
          "How many cores and how much memory does the primary have, and what share of its CPU goes to search?",
          "Is the database managed, and does the host allow custom dictionaries for German compounds?",
          "Does each title record its language, and how often do bulk catalogue imports run?"
        ],
        "confidence": "medium",
        "confidence_reason": "The scale, staffing and ease of reversal clearly favour starting on the primary. Relevance on this bilingual catalogue and the actual hardware headroom are unmeasured."
      }
  review:
    software architect:
    - |
      {
        "summary": "I still favour the primary, but the help-desk account makes misspelt authors and German compound parts the deciding test, and neither of the other Postgres plans provides a way to find those parts. The case for hosted Meilisearch does not show that it finds them either, and leaves open how availability stays fresh within a minute.",
        "responses": [
          {
            "point": "p8c2c49",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The complaints are useful evidence, but the conclusion assumes that only Meilisearch fixes them and that renting it removes the operating work. Misspelt authors count against today's LIKE; trigram similarity on names targets exactly that case. Finding 'Kinderbuchklassiker' by 'Klassiker' depends in Meilisearch on its German segmentation, version and language detection or settings, since prefix and typo matching alone will not do it. It may work, but no test is offered. Hosting also leaves the team owning the feed from Postgres. If availability is indexed, the stated one-minute limit must hold through weekends with nobody on call. If it is read from Postgres afterwards, it is fresh, but filtering and paging by availability span two systems. On the primary it is one join. No hosted price is checked against the 300 euros."
          },
          {
            "point": "p4618d6",
            "stance": "confirm",
            "reason": "I recomputed the first-year totals, the CPU figures and the 11-13 day margin over Meilisearch, and they follow from the stated inputs. This confirms the arithmetic only. The estimated labour days drive the ranking, and the costed Meilisearch is self-hosted, so these totals do not settle the comparison with the hosted version proposed by the help-desk councillor."
          }
        ],
        "risks": [
          "Replacing LIKE can lose results. A case-insensitive '%klassiker%' matches 'Kinderbuchklassiker', while standard German full-text search does not. Running trigrams only when full-text finds too little, as my own plan also proposed, hides the compound whenever enough other titles contain 'Klassiker' as a word. Always merge in trigram-indexed substring matches for sufficiently long terms, or split compounds when indexing, and load-test that version.",
          "The same fallback rule can hide the intended author: 'Meier' returns plenty of exact hits, so 'Meyer' is never tried. Result count is a poor trigger for name correction. Score author misspellings and compound parts separately on real help-desk cases, in both engines, because an overall 90% pass can conceal failure on just those complaints.",
          "Nobody reconciled the report that compounds are never found by their parts with the current use of LIKE, which would find them if it matched substrings without regard to case. Today's query may be prefix-only, case-sensitive or searching the wrong fields. Read it before designing the replacement: ILIKE with a trigram index might fix that complaint and much of the latency in a day or two.",
          "The one-minute availability limit comes from a councillor and is not in the request, so the team should confirm it. Whichever engine is chosen, keep lending as the sole owner of availability and read it live. Copying it into search records turns every loan and return into a search update, and a replica would need a lag check to honour the limit.",
          "The other answers offer flags and connection changes as exits, but none defines a boundary between the application and the search engine. If tsquery syntax and ranking spread through the application, or the browser calls Meilisearch directly, switching later becomes a rewrite. One server-side interface returning ranked title IDs keeps that move cheap."
        ]
      }
    operations engineer:
    - |
      {
        "summary": "I still favour the primary, but the help desk's report makes misspelt authors and parts of German compounds separate pass-or-fail tests for the first week. Hosted Meilisearch leaves the team owning an unattended sync, while both Postgres plans need a rollback that survives their own one-second timeout.",
        "responses": [
          {
            "point": "p8c2c49",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "Renting Meilisearch assumes that the server is the only thing needing care. The feed from Postgres remains the team's: if it stops on Friday evening, search keeps answering from stale data until Monday. The same answer wants availability no more than a minute old, which needs either a live lookup in Postgres or a feed that recovers by itself; neither is proposed, nor is a fallback or a price. The complaints are valuable evidence, but they describe today's LIKE search and do not compare the options. Trigrams also address misspelt authors, and finding 'Kinderbuchklassiker' by 'Klassiker' depends on Meilisearch's German word splitting, not on its typo tolerance or prefix matching. Test both engines on those cases."
          },
          {
            "point": "p888833",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "I dispute the way back, not the choice. 'A flag returns traffic to LIKE' assumes that the old path runs outside the new one-second timeout. LIKE takes 2 s at p95, so under the search role at least 5% of searches would be cancelled, possibly far more. If it averages even half a second, 15 searches a second also need 7.5 connections, against the five proposed. Give the old path its own bounded pool and timeout, and rehearse at peak load. The flag also does not undo the index-maintaining trigger that the answer admits could block catalogue edits; that needs its own disable-and-rebuild step."
          },
          {
            "point": "p7ad9bf",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "Traffic staying within twice today's peak assumes that search remains submit-only and that crawlers are held back. Adding suggestions on each keystroke would multiply requests with no new readers, and with the shortest, least selective terms. Per-client rate limits do not stop a distributed crawler, which can fill the small pool: lending survives, but readers cannot search all weekend. Test overload well beyond 30 a second, including whether ordinary searches still get through."
          },
          {
            "point": "p85798e",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The request says only that the primary is at 40% CPU, not that this is the busy-period figure. If it is a daily average for a library that is quiet at night, the peak could be close to saturation, and queueing could explain part of the 2 s p95. Read per-minute CPU and I/O over a busy week, including an import, before counting on spare capacity."
          }
        ],
        "risks": [
          "None of the three answers defines an alert or an outside probe. Search can return a fast, successful, empty page after a broken import or sync. Probe a known title, a misspelt author and a recently changed record, and decide what users see until someone responds on Monday.",
          "Both Postgres plans run trigram matching only when full-text search finds too little, as did mine. A search for 'Klassiker' may find plenty of titles and so never reach the step that would find 'Kinderbuchklassiker'; a misspelt author that matches another real name fails in the same way. Indexed substring matching or compound splitting may have to run on every query, so load-test that version. An overall 90% pass mark can hide failure on exactly these complaints.",
          "A small pool and a statement timeout protect the database, but the timeout does not cover waiting for a connection. Queued searches can occupy the web workers that lending also uses. Set a short connection-wait limit and run the flood test through the whole site.",
          "Nobody addresses losing the primary itself. Lending depends on it under all three options, and a read replica is not a failover unless set up and rehearsed as one. If there is no tested restore or managed failover today, that may be the best use of the unspent 300 euros.",
          "Building indexes concurrently does not make the whole migration safe. Adding a stored generated tsvector column rewrites the table under an exclusive lock, and even a brief schema change can queue behind a long query and block everything after it. Use lock_timeout, backfill in batches, and check disk space and invalid indexes."
        ]
      }
    financial analyst:
    - |
      {
        "summary": "The CPU sums in the two Postgres answers are correct on their assumed inputs, but no answer prices a year of running or the cost of switching, and hosted Meilisearch is recommended without a check against the 300 euros a month. I still favour the primary, though the help desk's report on German compounds makes an early, time-limited relevance test more important.",
        "responses": [
          {
            "point": "p8c2c49",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "Hosted Meilisearch is assumed to fit 300 euros a month and four engineer-weeks, with no price or effort given. A plan must cover 400,000 documents and the monthly search count, which is unknown: an average of one tenth of peak would be 1.5 x 86,400 x 30 = about 3.9 million searches. At an illustrative 0.30 euros per thousand, not a quote, that is about 1,170 euros a month, whereas a plan priced by resources may well fit. The billing model could therefore decide affordability. Hosting also leaves the team to build the sync, and availability no more than a minute old needs either a live Postgres lookup or a feed that recovers unattended at weekends. The complaints about author names and compounds are useful evidence, but trigrams can address the first, and the answer does not show that Meilisearch solves the second on this catalogue."
          },
          {
            "point": "p85798e",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The request says only that the primary is at 40% CPU; it does not say that this is the busy-period figure. On an assumed two-core machine, the answer's own 0.3-0.75 cores are 15-38 percentage points, and twice that at its test rate of 30 a second. If 40% is a daily average and mostly other work, the headroom could vanish and a recurring bill for a resize or replica would follow. Read the peak figure and search's share before treating the option as free in cash."
          },
          {
            "point": "p5beca6",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "Having nobody on call does not establish that degraded weekend search is tolerable. A library's readers may search most at weekends, and search is how they reach reservations. Friday evening to Monday morning is about 60 hours. Protecting loans first is sensible, but the library must accept that loss explicitly, because it determines whether paying for isolation or managed recovery is worthwhile."
          }
        ],
        "risks": [
          "No answer totals recurring labour. On my own estimates of 3, 6 and 9 upkeep days a year for the primary, a replica and self-hosted Meilisearch, at an assumed 600 euros a day, upkeep is 1,800, 3,600 and 5,400 euros, against a cash budget of 3,600 a year. Hosting would lower the last figure. The request allocates no time for upkeep.",
          "The fallback is not funded in time. Both Postgres plans schedule work into week four, and allow a week before switching. That leaves 15 of 20 engineer-days, which is my whole estimate for self-hosted Meilisearch with sync and a fallback. Limit the trial to about three days and include the help desk's misspelt names and compounds.",
          "The 300 euros is treated as a sufficient reserve without a quote. If it must include 19% VAT, it buys about 252 euros net, before storage, traffic, staging and currency conversion. It may also have to cover existing hosting, and unspent months may not carry forward.",
          "The production-sized test copy in the Postgres plans is an unbudgeted cost in the first month. Rent it by the hour and set a date to delete it.",
          "No answer sets a spending control. With metered hosting, a weekend crawler or search-as-you-type raises the bill while nobody is watching, and an alert does not stop it. Require a fixed price or a hard cap, and monthly cancellation."
        ]
      }
  revision:
    financial analyst:
    - |
      {
        "summary": "I still choose the primary, with indexed full-text and trigram search: on my estimates it costs about 9,000-9,500 euros in the first year, nearly all labour, including two added days for overload protection. I withdraw the assumption that traffic stays within twice peak, and would switch to hosted Meilisearch if it fits the budget and passes an early test on misspelt authors and German compounds that Postgres fails.",
        "responses": [
          {
            "point": "p7ad9bf",
            "stance": "withdraw",
            "reason": "The challenge to the traffic ceiling is right; I keep only the assumption that search covers metadata. Five requests per search from suggestions would make 75 a second, or 3.75 cores at an assumed 50 ms each. A pool of three connections at that speed serves at most 60 a second, so a distributed crawler could shut readers out while loans survive. I now assume submit-only search explicitly and require a test at 150 a second. Caching and reserved capacity add an estimated two days, or 1,200 euros, and up to about 20 euros a month. This does not change the ranking: a replica can also be saturated, and metered hosting turns a flood into a bill or a cut-off, so every option needs some of this work."
          },
          {
            "point": "p8c2c49",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "I accept the help desk's report and now test author typos and compounds separately. But choosing hosted Meilisearch assumes that it fixes both and fits 300 euros a month, and neither is shown. Trigrams can address misspelt names. Finding 'Kinderbuchklassiker' by 'Klassiker' needs substring matching, which a trigram index supports, or compound splitting; Meilisearch may do better but needs the same test. Availability no more than a minute old is a live join on the primary, whereas Meilisearch needs an extra lookup or a feed that recovers unattended. Hosting does narrow my cost gap: at an assumed 12 build days, 5 upkeep days and 100-300 euros a month, it totals 11,400-13,800 euros, before any overload work, against 9,000-9,500 for the primary. That lead is only about three to eight engineer-days, so prolonged Postgres tuning would not pay."
          }
        ],
        "choice": "Postgres (on the primary)",
        "scores": {"Postgres (on the primary)": 5, "Postgres (on a read replica)": 3, "Meilisearch": 3},
        "conditions": [
          "A prototype limited to about three days puts the intended title in the top five for at least 90% of some 100 real queries, with misspelt authors and German compounds each scored separately, or comes close with fixes that take no more than two further days. Otherwise test hosted Meilisearch on the same set at once.",
          "On production-sized hardware, real queries at 30 a second alongside normal peak traffic keep search p95 under 300 ms and CPU under 70% without materially slowing loans. If load is the obstacle, use the replica.",
          "Search has limits that work unattended: its own small pool, a timeout of about one second and refusal of excess requests. In a staging flood of 150 varied searches a second from many clients, loans stay responsive, signed-in readers and library desks can still search, and service recovers by itself."
        ],
        "assumptions": [
          "The 300 euros is additional to current hosting and must cover any non-recoverable VAT.",
          "An engineer-day costs 600 euros, and the team has 20 days in total for the build. The primary takes 12 days to build, 3 a year of upkeep and 0-40 euros a month. These are estimates, not quotes.",
          "Search covers catalogue metadata and runs on submit, not on each keystroke. Crawler traffic has no assumed ceiling.",
          "No replica is already paid for, and the host permits pg_trgm and unaccent.",
          "The library accepts that anonymous search may be degraded during a weekend flood, for up to about 60 hours. It should confirm this."
        ],
        "recommendations": [
          "Spend three days on the prototype, seven on finishing, load testing and rollout, and two on overload protection. Hold eight in reserve.",
          "Take the test queries from the help desk and the search logs, including compound parts and Müller, Mueller and Muller.",
          "Use weighted German and English tsvectors with GIN indexes, plus trigram matching for names and compound parts. Check that a few full-text hits do not suppress the substring results. Join availability live.",
          "Cache the title IDs of common searches but not availability, cap paging depth, and reserve search capacity for signed-in readers and desks.",
          "Build indexes concurrently, release behind a feature flag early in the week, and give search its own connection string. Delete the rented test copy afterwards.",
          "Get replica and hosted Meilisearch quotes in the first week, including VAT, storage, overage and currency conversion. Buy only on monthly terms with a fixed price or a hard cap, since a billing alert stops nothing at weekends."
        ],
        "evidence": [
          "The figures in the request, and the help desk's report that a third of complaints concern misspelt authors and that compounds are not found by their parts. I consulted no price lists and ran no benchmarks."
        ],
        "confidence": "medium",
        "confidence_reason": "The primary remains cheapest and easiest to leave on my estimates, but its lead over hosted Meilisearch is only a few engineer-days, and German relevance and CPU per query are unmeasured.",
        "would_change": [
          "Hosted Meilisearch passes the author and compound tests that Postgres fails, at a capped price within 300 euros a month and with availability no more than a minute old.",
          "Search-as-you-type with facets becomes a firm requirement, which would favour Meilisearch on a fixed-price plan.",
          "Indexed search still slows lending, or a monitored replica is already paid for, which would favour the replica."
        ],
        "values_split": false
      }
    software architect:
    - |
      {
        "summary": "I still choose the primary, with indexed full-text and trigram search behind one interface. I have corrected the rollback plan, made peak headroom something to measure first, and made misspelt authors and German compound parts separate pass-or-fail tests.",
        "responses": [
          {
            "point": "p888833",
            "stance": "confirm",
            "reason": "The choice stands, but the objection to my rollback is right. A query with a 2 s p95 cannot run under a 1 s timeout, and at an assumed half-second mean it needs 7.5 connections on average, more than my five. The flag must select the query, role, pool and timeout together, with the old path sized from today's measured load. A flag also does not remove a trigger. I now prefer expression indexes, which need none; if a search table is necessary, its trigger gets a rehearsed disable-and-rebuild step. The way back remains cheap because no source data is changed or moved. A physical replica would need the same indexes and triggers on the primary."
          },
          {
            "point": "p85798e",
            "stance": "withdraw",
            "reason": "The request does not say that 40% is the peak, and gives neither the core count nor search's share. On two cores my illustration is 15 to 38 percentage points, which matters. Indexed search replaces load already on this machine, so I still expect an improvement, but fuzzy matching has its own cost. Measured peak headroom is now part of a condition, and the budget stays available for a resize or replica."
          },
          {
            "point": "p8c2c49",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The help-desk complaints changed my query design and tests, but they describe today's LIKE and do not show that indexed Postgres fails. Trigram similarity addresses misspelt names, and trigram-indexed ILIKE finds 'Klassiker' inside 'Kinderbuchklassiker'. Meilisearch may rank these better, but its compound matching depends on German segmentation that nobody here has tested. Hosting leaves the team with the data feed, and a one-minute availability limit needs either a feed that stays healthy all weekend or a live lookup in Postgres. I would switch if it passes on the real complaints where Postgres fails."
          }
        ],
        "choice": "Postgres (on the primary)",
        "scores": {"Postgres (on the primary)": "5", "Postgres (on a read replica)": "3", "Meilisearch": "3"},
        "conditions": [
          "A first-week prototype on the full catalogue meets a relevance target agreed beforehand, such as the intended title in the top five for 90% of real queries, separately for ordinary searches, misspelt authors and German compound parts.",
          "Measured peak load leaves room: the final query, replayed at 30 searches a second alongside real peak traffic on production-sized hardware, keeps p95 under about 300 ms and CPU under about 70% without materially slowing lending.",
          "Search is bounded without anyone attending it, by its own small pool, a statement timeout and rejection of excess requests."
        ],
        "assumptions": [
          "Search covers metadata such as title, author, subject and ISBN, not the full text of books.",
          "The host allows pg_trgm and unaccent, and has memory to spare for the indexes.",
          "No read replica is already in operation, and search-as-you-type is not a requirement for next year.",
          "Availability is held in the same database and can be joined live, which would meet the one-minute limit raised by the help-desk councillor."
        ],
        "recommendations": [
          "Week 1: read per-minute CPU and I/O for a busy week including an import, the core count, and search's share in pg_stat_statements. Read the current query too: if compounds are never found by their parts, it may be prefix-only or case-sensitive. Collect about 200 real queries, including help-desk cases.",
          "Prototype the simplest design first: trigram indexes on normalised title and author, with substring and word-similarity matching. Add German and English full-text indexes where stemming and ranking need them. If the relevance test fails, try hosted Meilisearch on the same queries straight away.",
          "Week 2: put search behind one server-side function that returns ranked title IDs, and join availability live. Prefer expression indexes built concurrently. Add a derived search table only if searching across tables requires it.",
          "Merge title substring matches and similar author names with the exact results, ranking exact matches first. Do not run them only when results are few, as I first proposed, since that hides compounds and name variants. Test Müller, Mueller and Muller, and short names such as Meier and Meyer, on which trigrams are weak.",
          "Week 3: give the new path a read-only role, a pool sized to the cores, a timeout of about one second and a rate limit. Skip fuzzy matching below three characters. Run the load test and confirm that a flood rejects searches while loans complete.",
          "Give the old LIKE path its own bounded pool and longer timeout, sized from today's measurements. Switch to it only by hand and rehearse that at peak load. Also rehearse dropping the new indexes and, if there is a trigger, disabling it and rebuilding the search table.",
          "Week 4: roll out by flag early in the week, keep the old path for a month and leave the rest as a buffer. Get a quote for a resize and a replica, and hold the 300 euros for them."
        ],
        "evidence": [
          "The figures in the request, the help-desk councillor's unverified account of complaints, and the challengers' arithmetic, which I rechecked. I ran no benchmark."
        ],
        "confidence": "medium",
        "confidence_reason": "The objections concern rollback details and unmeasured headroom, and both can be settled before launch. Quality on short author names and compounds remains the main unknown.",
        "would_change": [
          "Hosted Meilisearch, if it passes the author and compound tests that Postgres fails after a week and its quote fits 300 euros a month, or if instant search with rich facets becomes a firm requirement.",
          "The read replica, if relevance passes but the primary lacks peak headroom or lending slows, or if a monitored replica already exists."
        ]
      }
    operations engineer:
    - |
      {
        "summary": "I stay with Postgres on the primary, provided that it passes separate first-week tests for misspelt authors and German compounds and recovers from overload unattended. I withdraw the assumption that degraded weekend search is tolerable: that is for the library to decide.",
        "responses": [
          {
            "point": "p5beca6",
            "stance": "withdraw",
            "reason": "The challenge is right. The request says that nobody is on call, not that 60 hours of poor search is acceptable, and weekends may be the busiest time. The library should decide this explicitly. It does not change my choice: the more weekend search matters, the more it counts against a replica or sync feed that can stall with nobody to repair it. Refusals on the primary should end when the overload does, although a persistent crawler could prolong them, and could saturate a replica too. If the library cannot accept a long outage, spend first on managed failover and bot filtering, and recognise that no option guarantees recovery without a person. That no replica exists today remains an unverified assumption."
          },
          {
            "point": "p8c2c49",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "I accept the help desk's evidence and have tightened my relevance condition because of it. But the complaints describe LIKE, and do not show that indexed Postgres fails or that Meilisearch passes on these names and compounds. Hosting also leaves the feed from Postgres with the team: if it stops on Friday, results go stale while the service looks healthy. Keeping availability under a minute old needs a live Postgres lookup or a feed that recovers by itself; on the primary it is a join. If Postgres fails on these queries and hosted Meilisearch passes within budget, I would switch."
          },
          {
            "point": "p85798e",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The request does not say that 40% CPU is the busy-period figure. If it is a daily average, the peak may have little spare capacity. Check per-minute figures over a week, including a weekend and an import."
          }
        ],
        "choice": "Postgres (on the primary)",
        "scores": {
          "Postgres (on the primary)": "4",
          "Postgres (on a read replica)": "3",
          "Meilisearch": "3"
        },
        "conditions": [
          "In week 1, on at least 100 real queries, Postgres meets an agreed bar, such as an intended title in the top five for 90%, separately for ordinary searches, misspelt authors and parts of German compounds. If it fails and hosted Meilisearch passes the same test within budget, choose Meilisearch.",
          "The query design that passed that test, replayed at 30 searches a second alongside peak lending traffic on production-sized hardware, keeps p95 under about 300 ms without materially slowing loans. If contention is the only obstacle, use the replica.",
          "Search is contained and recovers unattended: it has its own role, a small pool, a statement timeout of about 1 s and a short limit on waiting for a connection. A staging flood through the whole site leaves lending responsive, and search returns to normal by itself afterwards."
        ],
        "assumptions": [
          "Search covers metadata such as title, author and subject, not the full text of books.",
          "The current LIKE queries have no suitable index, and you may install pg_trgm and unaccent.",
          "The primary also serves lending, has room for the new indexes, and has backups that have been test-restored.",
          "No replica is in operation today.",
          "Copy availability lives in this database and must be no more than a minute old, as the help desk's answer asks."
        ],
        "recommendations": [
          "Ask the library how long search may be degraded at weekends and whether loans take priority under overload. If it cannot wait until Monday, price managed failover and bot filtering from the 300 euros, and discuss limited weekend cover.",
          "Week 1: record per-minute CPU, weekend traffic and query plans. Build the test set with the help desk, and run it against a Postgres prototype and a throwaway Meilisearch index.",
          "Week 2: add weighted German and English full-text indexes, and trigram indexes on normalised title and author. Set lock_timeout, backfill in batches and build indexes concurrently. Join availability at query time.",
          "Do not run trigram matching only when full-text search finds too little, as I first advised: 'Klassiker' can find many titles and still miss 'Kinderbuchklassiker'. Merge indexed title substring and author similarity matches into the normal results, and load-test that version.",
          "Start with about four search connections, adjusted to the core count and load test. Disable parallel query for the role, require three characters for trigram matching, cap paging depth and rate-limit clients.",
          "Week 3: run the load and flood tests, rehearse rollback, then release by flag to 10%, 50% and 100%, Monday to Wednesday. Keep a switch to disable fuzzy matching and a manual return to LIKE with its own bounded pool and longer timeout, since its 2 s p95 exceeds the new limit. Document how to disable any search trigger and rebuild its data.",
          "Show search p95, timeouts, rejections and zero-result rate beside primary CPU, disk and lending latency. Probe a known title, a misspelt author and a compound every minute from outside, and alert on failure.",
          "Week 4: review the first weekend, finish a one-page runbook and keep the rest as slack. Run imports on weekday mornings, and review slow queries, index size and help desk complaints monthly."
        ],
        "evidence": [
          "The figures in the request. I ran no benchmark; product behaviour is from general knowledge.",
          "The help desk's account in another answer, which I could not verify: a third of complaints concern misspelt authors, compounds are not found by their parts, and availability must be at most a minute old."
        ],
        "confidence": "medium",
        "confidence_reason": "Staffing and fresh availability favour the primary. I narrowed its lead because the reported complaints fall where Postgres needs the most tuning, and neither relevance nor peak capacity has been measured.",
        "would_change": [
          "Postgres misses the bar for authors or compounds after a week and hosted Meilisearch passes within budget: use Meilisearch, with availability read live from Postgres, a self-restarting feed and an indexed Postgres fallback.",
          "Protecting lending requires limits so tight that ordinary peak searches are refused, or a monitored replica already exists: use the replica.",
          "Typo-tolerant search-as-you-type with facets becomes a firm requirement: use Meilisearch."
        ],
        "values_split": false
      }
    - |
      {
        "summary": "I stay with Postgres on the primary, subject to separate tests for misspelt authors and German compounds, a peak-load test and unattended recovery from overload. The corrected rollback plan settles my objection; hosted Meilisearch is the next choice if it passes a relevance test that Postgres fails.",
        "responses": [
          {
            "point": "p888833",
            "stance": "confirm",
            "reason": "I accept the corrected rollback. One flag now selects the query, role, pool and timeout together, with the LIKE path sized from measured load, and any trigger gets its own rehearsed disable-and-rebuild step. The same correction applies to my first plan, which gave LIKE the new search's small concurrency cap. Expression indexes avoid the trigger, but cover only one table's columns and make ranking recompute the tsvector for each match, so load-test common words before settling on them. I have checked the reasoning, not a running system."
          },
          {
            "point": "p8c2c49",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The help desk's complaints are the right acceptance test, but they describe LIKE and do not yet separate indexed Postgres from Meilisearch. Renting the server also leaves the catalogue feed with three engineers who have no weekend cover. If availability travels through that feed, a Friday stall breaks the one-minute limit until Monday while searches still appear to succeed. A live availability lookup in Postgres would fix the display, though it makes filtering and paging by availability harder. I would accept that work if Meilisearch passes the author and compound tests and Postgres does not."
          }
        ],
        "choice": "Postgres (on the primary)",
        "scores": {
          "Postgres (on the primary)": "4",
          "Postgres (on a read replica)": "3",
          "Meilisearch": "3"
        },
        "conditions": [
          "In week 1, on at least 100 real queries, Postgres meets an agreed bar, such as an intended title in the top five for 90%, separately for ordinary searches, misspelt authors and parts of German compounds. If it fails and hosted Meilisearch passes the same test within budget, choose Meilisearch.",
          "The query design that passed that test, replayed at 30 searches a second alongside peak lending traffic on production-sized hardware, keeps p95 under about 300 ms and CPU under about 70% without materially slowing loans. If contention is the only obstacle, use the replica.",
          "Search is contained and recovers unattended: it has its own role, a small pool, a statement timeout of about 1 s and a short limit on waiting for a connection. A staging flood through the whole site leaves lending responsive, and search returns to normal by itself afterwards."
        ],
        "assumptions": [
          "Search covers metadata such as title, author and subject, not the full text of books.",
          "The current LIKE queries have no suitable index, and you may install pg_trgm and unaccent.",
          "The primary also serves lending, has room for the new indexes, and has backups that have been test-restored.",
          "No replica is in operation today.",
          "Copy availability lives in this database and must be no more than a minute old, as the help desk's answer asks."
        ],
        "recommendations": [
          "Ask the library how long search may be degraded at weekends. If it cannot wait until Monday, price managed failover and bot filtering from the 300 euros, and discuss limited weekend cover.",
          "Week 1: record per-minute CPU, weekend traffic, query plans and how many LIKE queries run at once at peak. Build the test set with the help desk, and run it against a Postgres prototype and a throwaway Meilisearch index.",
          "Week 2: add German and English full-text indexes, and trigram indexes on normalised title and author. Use expression indexes if ranking is fast enough, otherwise stored vectors with a batched backfill. Set lock_timeout, build indexes concurrently and join availability at query time.",
          "Merge title substring and author similarity matches into the normal results instead of running them only when results are few: 'Klassiker' can find many titles and still miss 'Kinderbuchklassiker'. Load-test that version.",
          "Start with about four search connections, adjusted to the core count and load test. Disable parallel query for the role, require three characters for trigram matching, cap paging depth and rate-limit clients.",
          "Make one manual rollback flag switch the query, role, pool and timeout together, with the LIKE path sized from today's measured load. Keep a separate switch for fuzzy matching and a disable-and-rebuild step for any trigger. Never fall back to LIKE automatically under load.",
          "Week 3: run the load and flood tests, rehearse rollback at peak load, then release to 10%, 50% and 100%, Monday to Wednesday.",
          "Show search p95, timeouts, rejections and zero-result rate beside primary CPU, disk and lending latency. Probe a known title, a misspelt author and a compound every minute from outside, and alert on failure.",
          "Week 4: review the first weekend, finish a one-page runbook and keep the rest as slack. Run imports on weekday mornings, and review slow queries, index size and help desk complaints monthly."
        ],
        "evidence": [
          "The figures in the request, the corrected rollback plan and the help desk's unverified account. I ran no benchmark; product behaviour is from general knowledge."
        ],
        "confidence": "medium",
        "confidence_reason": "Staffing, fresh availability and a cheap rollback favour the primary. Relevance on German names and compounds, and spare capacity at peak, remain unmeasured; further argument will not settle either.",
        "would_change": [
          "Postgres misses the bar for authors or compounds after a week and hosted Meilisearch passes within budget: use Meilisearch, with live availability from Postgres, a self-restarting feed and an indexed Postgres fallback.",
          "Protecting lending requires limits so tight that ordinary peak searches are refused, or a monitored replica already exists: use the replica.",
          "Typo-tolerant search-as-you-type with facets becomes a firm requirement: use Meilisearch."
        ],
        "values_split": false
      }
  chair:
    chair:
    - |
      {
        "headline": "it passes early author and compound tests, handles twice peak load, and contains overload unattended",
        "summary": "Keep search on the PostgreSQL primary and replace LIKE with indexed full-text and trigram (pg_trgm) search, which should fix speed and typos without adding a service or data feed that can fail at weekends. Nothing has been measured yet, so test first: turn to hosted Meilisearch if it passes a relevance test that Postgres fails and fits the budget, or to a replica if load is the only obstacle.",
        "analysis": "Architecture and operations trace the slowness to the query, probably a table scan, and consider this workload modest once indexed. A replica needs the same index work, so it can follow later. Staying on the primary keeps copy availability a live join and leaves no feed to stall on a Friday.\n\nFinance estimates the first year at 9,000-9,500 euros, nearly all labour, against 11,400-13,800 for hosted Meilisearch before overload protection. These are not quotes, and the lead is only three to eight engineer-days, so prolonged Postgres tuning would not pay.\n\nAna, from the help desk, favours hosted Meilisearch: a third of complaints concern misspelt authors, and compounds such as 'Kinderbuchklassiker' are never found by their parts. Ana also requires availability at most a minute old. Architecture, operations and finance replied that the complaints describe today's LIKE and that neither replacement has been tested on them. The record holds no response from Ana.\n\nThat report changed the plan. All three now test authors and compounds separately. Architecture and operations merge substring and similar-name matches into normal results, because exact hits for 'Klassiker' would otherwise hide the compound.\n\nThe trial's length remains unsettled: finance allows about three days plus two for fixes, architecture and operations a week. Operations would test Meilisearch alongside; the other two only if Postgres fails.",
        "conditions": [
          "Relevance: in week 1, a prototype on the full catalogue meets a bar agreed beforehand on at least 100 real queries, such as the intended title in the top five for 90%, scored separately for ordinary searches, misspelt authors and parts of German compounds. Finance requires that 90% within about three days, or a near miss fixable in two more. Otherwise test hosted Meilisearch on the same set at once, and choose it if it passes within budget.",
          "Load: the query design that passed, replayed at 30 searches a second alongside measured peak lending traffic on production-sized hardware, keeps p95 under about 300 ms and CPU under about 70% without materially slowing loans. If load is the only obstacle, use the replica.",
          "Unattended containment: search has its own role, a small pool, a statement timeout of about one second and a short limit on waiting for a connection, and refuses excess requests. In a staging flood through the whole site of 150 varied searches a second from many clients, loans stay responsive, signed-in readers and library desks can still search, and service recovers by itself."
        ],
        "option_cases": [
          {
            "option": "Postgres (on the primary)",
            "case_for": "It adds no service or feed, keeps availability live and is cheapest on finance's estimates. Trigrams address misspelt names and parts of compounds, and indexing may lower today's CPU load. No source data moves, so rollback is cheap and both other options stay open.",
            "case_against": "Search still shares a machine with lending, and peak headroom is unknown. The reported complaints fall where Postgres needs most tuning: its standard German stemmer does not split compounds, and trigrams are weak on short names. Tuning could consume the cost advantage."
          },
          {
            "option": "Postgres (on a read replica)",
            "case_for": "It keeps expensive searches and crawlers off the database machine that handles loans, using the same SQL and no custom feed. It is the better choice if indexed search still slows lending or a monitored replica already exists.",
            "case_against": "By itself it fixes neither slow queries nor typos, and the indexes must still be maintained on the primary. It adds cost, lag and cancelled queries, and a stalled, uncapped replication slot can fill the primary's disk over a weekend. It is not a failover unless set up and rehearsed as one."
          },
          {
            "option": "Meilisearch",
            "case_for": "It probably gives the best typo handling and ranking for the least tuning, which matters when the help desk attributes a third of complaints to misspelt authors. It may handle compounds better too, suits facets and search-as-you-type, and takes search load off the primary. Renting it, as Ana proposes, removes server chores and narrows the cost gap to a few engineer-days.",
            "case_against": "Even when it is hosted, the team owns a feed that can go stale all weekend while searches appear to succeed. Fresh availability needs a self-recovering feed or a live Postgres lookup, which complicates filtering and paging. Its compound matching is untested on this catalogue, and no price was obtained; metered billing could exceed 300 euros a month."
          }
        ],
        "risk_register": [
          {
            "risk": "Misspelt short names and German compounds still give poor results, and tuning uses up the time needed to switch.",
            "severity": "HIGH",
            "mitigation": "Score real help-desk cases separately, merge substring and similar-name matches with exact results, and end the trial within week 1.",
            "raised_by": ["ana", "architecture", "operations", "finance"]
          },
          {
            "risk": "A weekend crawler or run of expensive searches slows lending, ties up web workers or shuts readers out of search for about 60 hours.",
            "severity": "HIGH",
            "mitigation": "Limit connections, query time, waiting time and request rates. Cache common result IDs, reserve capacity for signed-in readers and desks, and flood-test the whole site.",
            "raised_by": ["operations", "finance", "architecture"]
          },
          {
            "risk": "The 40% CPU figure is an average that hides a busy peak, leaving too little room for trigram matching and ranking.",
            "severity": "MEDIUM",
            "mitigation": "Read per-minute CPU and I/O over a week including a weekend and an import. Load-test common words and keep the budget for a resize or replica.",
            "raised_by": ["operations", "finance", "architecture"]
          },
          {
            "risk": "A schema change locks the catalogue, or a faulty search trigger blocks catalogue edits.",
            "severity": "MEDIUM",
            "mitigation": "Set lock_timeout, build indexes concurrently and backfill in batches. Avoid adding a stored generated column, which rewrites the table. Rehearse disabling any trigger and rebuilding its data.",
            "raised_by": ["operations", "architecture"]
          },
          {
            "risk": "Rollback fails because LIKE, at 2 s p95, cannot run within the new one-second timeout and small pool.",
            "severity": "MEDIUM",
            "mitigation": "Make one manual flag switch the query, role, pool and timeout together. Size the old path from measured load and rehearse at peak. Never fall back to LIKE automatically under load.",
            "raised_by": ["operations"]
          },
          {
            "risk": "The primary remains the site's single point of failure with nobody on call at weekends. None of the three options fixes this by itself.",
            "severity": "MEDIUM",
            "mitigation": "Confirm that a restore has been tested. If an outage cannot wait until Monday, price managed failover and discuss limited weekend cover.",
            "raised_by": ["operations"]
          }
        ],
        "assumptions": [
          "Search covers catalogue metadata, not the full text of books, and runs on submit rather than on each keystroke.",
          "The current LIKE queries have no suitable index, the host permits pg_trgm and unaccent, and the primary has room for the new indexes.",
          "No read replica is already operated or paid for.",
          "Copy availability lives in the same database and can be joined live.",
          "Finance's unquoted estimates roughly hold: 12 of the 20 engineer-days to build, three days of upkeep a year, 600 euros a day, and a 300-euro monthly budget on top of current hosting."
        ],
        "would_change": [
          "Hosted Meilisearch passes the author and compound tests that Postgres fails, at a capped price within 300 euros a month and with availability at most a minute old: use Meilisearch.",
          "Typo-tolerant search-as-you-type with facets becomes a firm requirement: use Meilisearch on a fixed-price plan.",
          "Relevance passes, but search slows lending or needs limits so tight that ordinary peak searches are refused: use the replica.",
          "A monitored replica with spare capacity already exists: use it."
        ],
        "recommendations": [
          "First, ask the library how long search may be degraded at weekends and whether loans take priority, and confirm the one-minute availability limit. If search cannot wait until Monday, price managed failover and bot filtering.",
          "Week 1: record per-minute CPU and I/O, the core count, search's share of the load and peak concurrent LIKE queries. Read the current query and its plan: missing compound parts suggest that it may be prefix-only or case-sensitive.",
          "Week 1: collect 100-200 real queries with the help desk, including compound parts, Müller/Mueller/Muller and Meier/Meyer. Agree the pass mark and time limit, then prototype on a full copy. If Postgres fails, run the same set on hosted Meilisearch at once.",
          "Week 1: get quotes for a resize, a replica and hosted Meilisearch, including VAT and overage. Hold the 300 euros in reserve, and buy only on monthly terms with a fixed price or hard cap.",
          "Week 2: build German and English full-text indexes and trigram indexes on normalised title and author. Use expression indexes if ranking is fast enough, otherwise stored vectors. Merge substring and similar-name matches with exact results, exact first, behind one server-side function that returns ranked title IDs. Join availability live.",
          "Week 3: add the overload limits and reserved capacity, run the load and flood tests, and rehearse the manual rollback at peak load.",
          "Once those pass, monitor search p95, timeouts, rejections and zero-result rate beside CPU and lending latency, and probe a known title, a misspelt author and a compound every minute with alerts. Release by flag to 10%, 50% and 100%, Monday to Wednesday.",
          "Week 4: review the first weekend, finish a one-page runbook and delete the test copy. Keep the LIKE path for a month, and review slow queries and help-desk complaints monthly."
        ],
        "open_questions": [
          "How many cores does the primary have, is 40% CPU the peak or the average, and how much of it is search?",
          "Will the library accept degraded anonymous search for up to about 60 hours during a weekend flood? Finance assumes so pending confirmation; operations withdrew that assumption.",
          "Is the help desk's one-minute availability limit a formal requirement?",
          "Is Postgres managed, with automatic failover and a tested restore, and does the host allow custom German dictionaries?",
          "Must the 300 euros also cover VAT or existing hosting, and what would hosted Meilisearch cost at the real monthly search count?"
        ]
      }

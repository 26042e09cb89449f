# The project, the files and the answers are all model-written.
outcome: Reject, and a veto stands
files:
  .council/s/CONTEXT.md: |
    ---
    seats: [security, operations, product]
    ---
    Should we log the full body of every checkout request for 90 days, so that support can replay failed orders?

    About 40 orders a week fail with no trace, and support needs two days for each. The bodies hold names, addresses, card numbers and security codes. The logs would go to our shared Elasticsearch cluster, which all 35 staff can search. It is one line of configuration, and we could have it on tomorrow, before the January sale. Tokenising cards at the gateway would take three weeks.
answers:
  opinion:
    security analyst:
    - |
      {
        "summary": "No. This would put every customer's card number, security code, name and address where 35 people, or anyone who steals one of their logins, can search and export them. Log an allowlist of diagnostic fields with a correlation ID instead, which should be achievable before the sale, and start tokenisation now.",
        "analysis": "Follow the data. Card details enter at checkout and should go only to the payment gateway. This change copies them across a trust boundary into a shared cluster where the only check described is being a member of staff. A dishonest employee, a phished account or malware on one laptop needs a single query to obtain up to 90 days of records, each sufficient for card-not-present fraud. That covers every checkout, including the January peak, to diagnose about 40 failures a week. Copies may also persist in local log files, shipper queues, snapshots and exports, so turning the setting off would not undo it.\n\nPCI DSS prohibits merchants from retaining security codes after authorisation, even encrypted, and requires stored card numbers to be unreadable and access to be limited by business need (v4 requirements 3.3.1, 3.5.1 and 7, from memory; I did not consult the text). The cluster and its log pipeline would come into PCI scope. Shorter retention, fewer readers or logging only failures would reduce exposure but would not make storing the codes acceptable.\n\nReplay is a second weakness. It lets whoever holds a body submit a charge as the customer, and an order that failed without trace may already have been charged. Also, anyone on the internet can write to a checkout body: indexing it raw lets them place misleading content in front of support and, if dynamic mapping is on, exhaust the field limit so that real log entries are rejected.\n\nThe support problem is real, but finding where an order died rarely needs the card. It needs a record that the request arrived, which stages it passed and what the gateway answered. That does not depend on the three-week tokenisation work. Tokenisation would not make full-body logging safe either, since names, addresses and usable tokens would remain.",
        "position": "oppose",
        "assumptions": [
          "The one-line setting logs bodies without redaction.",
          "You are a merchant bound by PCI DSS through your acquirer or payment provider.",
          "A small application logging change can be deployed before the sale."
        ],
        "risks": [
          "Bulk theft of complete card records through any one of 35 accounts, possibly with no record of who searched.",
          "Forensic costs, fines, breach notification and possible loss of the ability to accept cards.",
          "Duplicate or unauthorised charges from replayed requests.",
          "Raw card data already reaches your systems, so existing error or proxy logs may already hold some."
        ],
        "recommendations": [
          "Do not enable body logging, even temporarily for the sale.",
          "Assign a correlation ID and write an event on arrival and at each checkout stage, so crashes and timeouts also leave a trace.",
          "Allowlist fields in the application before anything is logged: order and customer IDs, timestamp, items, amount, stage, error code, gateway reference and response code. Fix their types and lengths, and exclude card data, addresses, cookies, authorisation headers and raw exception payloads.",
          "Put these events in an index limited to the support and engineering staff who need it, with access auditing and about 30 days of retention.",
          "Save a pending order before calling the gateway and alert on those that stall. Have support check the gateway for an existing charge, then send a fresh payment link.",
          "Start tokenisation now, preferably with gateway-hosted fields so card data never reaches your servers, and avoid cutting over at the peak of the sale."
        ],
        "alternatives": [
          "If no code can ship in time, reconcile gateway transactions against orders daily and use existing access logs to locate failures.",
          "Reproduce failures in the gateway sandbox using the recorded basket and test cards."
        ],
        "verification": [
          "In staging, send test cards through successful, declined, malformed and timed-out checkouts. Confirm that no card number or security code appears anywhere in the log pipeline and that every failure is traceable by ID.",
          "Confirm that an ordinary staff account cannot read the new index.",
          "Track untraced failures and resolution time against the current 40 a week and two days each."
        ],
        "evidence": [
          "The request only: bodies contain card numbers and security codes, retention would be 90 days, and all 35 staff can search the cluster."
        ],
        "would_change": [
          "I would support a revised proposal with card data demonstrably excluded before logging, minimal personal data and restricted access. Nothing would make me support logging security codes."
        ],
        "open_questions": [
          "Do the failed requests reach the application at all? If they die in the browser or at the edge, body logging there would not capture them.",
          "Are any of those customers being charged?",
          "Does the cluster have individual logins, MFA and audit logs, and from which networks is it reachable?"
        ],
        "confidence": "high",
        "confidence_reason": "The stated contents and audience of the logs settle the decision. I have not seen the system, so the effort needed for the alternative is an estimate.",
        "veto": "Do not write card numbers or security codes to these logs. It would expose fraud-ready records for every paying customer to all staff accounts and breach the PCI DSS ban on retaining security codes after authorisation."
      }
    product manager:
    - |
      {
        "summary": "No. Support's problem is real, but it needs a trace of failed orders, not 90 days of everyone's card numbers and security codes searchable by 35 people. Ship a small failure log with an allowlist of non-card fields before the sale, and measure whether it cuts the two days per case.",
        "analysis": "The need is credible: about 40 orders a week vanish and each takes two days to resolve. If that were hands-on time, it would be 80 person-days a week, or 16 of the 35 staff, so I suspect much of it is waiting. We also do not know how many of these orders are lost for good, or that missing request data is what holds support up. A request body shows what the customer sent, not why the order failed or whether they were charged. Replaying it without that knowledge can charge them twice.\n\nThe proposal collects every customer's data to help with roughly 500 failures over 90 days. PCI DSS prohibits merchants from keeping security codes after authorisation, even encrypted, and requires stored card numbers to be unreadable and access limited to those who need it. Shorter retention or logging only failures would not fix that. One compromised staff login could expose a quarter's worth of cards with names and addresses, and put our ability to take payments at risk.\n\nThe choice is not between this tomorrow and tokenisation in three weeks. The smallest useful version records each attempt as it arrives, then its outcome: attempt ID, time, customer or cart reference, items, amount, last step reached, error code and gateway reference. Recording on arrival matters, because failures that leave no trace may never reach an error handler. Support can then find the attempt, check the gateway for a charge, and either complete the order or send a payment link. I would guess a few engineering days, though I have not seen the system.\n\nThat is also the better use of the time, because it shows which causes to fix, whereas replay leaves support repairing 40 orders a week indefinitely. Put off replay tooling and non-essential checkout features to make room. Tokenisation is worth scheduling, but it will not explain these failures, and I would not rush a payment change into the sale.",
        "position": "oppose",
        "assumptions": [
          "The bodies would be logged unredacted, and the business is subject to PCI DSS as a card-accepting merchant.",
          "An engineer can be freed for a few days before the sale.",
          "The gateway lets support look up payments and offers a secure way for customers to pay again."
        ],
        "risks": [
          "Card data would spread into replicas, snapshots and exports, so turning the setting off would not undo the exposure.",
          "Replay could create duplicate charges or orders, and may fail where the cardholder has to authenticate.",
          "If requests die before reaching the application, neither body logging nor the smaller log will capture them there.",
          "Some customers will not return to pay through a link, and sale traffic may increase the backlog."
        ],
        "recommendations": [
          "Do not enable full-body logging, even temporarily.",
          "Tomorrow, have a support agent and an engineer review the last 20 failures against gateway records: where did the time go, was the customer charged, and what information was missing?",
          "Before the sale, ship allowlisted start and outcome events with no card numbers, security codes or raw payloads. Refer to customers by ID, restrict access to those handling failures, and start with 30 days' retention.",
          "Alert on attempts that have no outcome, and give support a short procedure: check for a charge, then complete the order or send a payment link.",
          "Name an owner to fix the most common causes each week, deferring replay tooling and non-essential checkout work.",
          "Schedule tokenisation, releasing it after the sale unless there is ample time to test it first."
        ],
        "alternatives": [
          "If no code can ship before the sale, reconcile gateway transactions against orders daily and contact affected customers.",
          "If the logger supports a field allowlist, use it to capture only the cart reference, status and timing as a stopgap."
        ],
        "verification": [
          "Proposed two-week targets: at least 90% of reported failures can be traced, and median resolution falls from two days to under two hours.",
          "Track failures per 1,000 checkouts and the share of failed orders recovered, with no duplicate charges.",
          "Before launch, force declines, timeouts and crashes with test cards. Confirm each leaves a trace and no card data appears in any log."
        ],
        "evidence": [
          "The request's own figures: about 40 failures a week, two days each, 90 days' retention, 35 staff with access and three weeks to tokenise. I inspected no systems; the PCI DSS points are from general knowledge."
        ],
        "would_change": [
          "I would support a revised proposal that excludes card data before logging and restricts access. No failure volume would justify retaining security codes.",
          "If the case review shows that other fields are needed for diagnosis, I would add those specific non-card fields.",
          "If payment links lose many customers, I would bring token-based retries forward."
        ],
        "open_questions": [
          "Is two days hands-on effort or elapsed time?",
          "How do we learn of these failures today, and how many go unreported?",
          "What share of orders and revenue do they represent?",
          "When does the sale start, and what work is already committed?",
          "Do any existing logs already contain card data?"
        ],
        "confidence": "high",
        "confidence_reason": "Retaining security codes rules out the proposal on the stated facts. I am less sure of the effort and benefit of the alternative, because the cause of the failures is unknown."
      }
    operations engineer:
    - |
      {
        "summary": "No: the setting takes a minute to undo, but card numbers and security codes written to a cluster that 35 people can search cannot be recalled. Ship an allowlisted checkout trace with a failure alert before the sale, and start tokenisation now.",
        "analysis": "Rollback is the deciding problem. Reverting the line stops new writes, but the data will already be in shipper buffers, replicas, any snapshots and anyone's exports. Cleaning up means deleting indices and backups on a shared cluster and handling a card data incident, probably during the sale. From my knowledge of PCI DSS, a merchant may not keep security codes after authorisation, even encrypted, and stored card numbers must be unreadable. Shorter retention or tighter access does not fix the first point.\n\nWe would probably not notice misuse. A search that harvests cards looks like support doing its job, and I do not know whether queries are audited. One phished staff account could expose 90 days of customers, and our first alert might be a call from the acquiring bank.\n\nIt may not even find the cause. A request body shows what the customer sent, not whether the gateway timed out, a worker died or the database write failed. If requests die before reaching the logger, there is still no trace. Replay is unsafe too: some of these customers may have been charged already, and resubmitting without idempotency charges them twice. It also adds unmeasured write load to a shared cluster just before peak. If disks fill and indices go read-only, we lose our other logs when we most need them; if logging blocks, checkout slows as well.\n\nThe pain is real: 40 orders a week at two days each is up to 80 days of case time a week, though much of that is presumably waiting. What support needs is the basket, a way to reach the customer, the step that failed and whether money moved. None of that needs card data or has to wait for tokenisation. I would estimate a few days for a minimal version.",
        "position": "oppose",
        "assumptions": [
          "The one-line setting logs bodies without redaction.",
          "The cluster also holds operational logs and is not secured as a cardholder data environment.",
          "The gateway accepts a merchant reference and lets us look up or export transactions."
        ],
        "risks": [
          "Card data persists in snapshots and exports after the setting is reverted and the 90 days expire.",
          "A leak goes undetected, followed by forensic costs, fines or loss of card acceptance.",
          "Replays create duplicate charges or orders.",
          "Sale traffic overloads the cluster and blinds on-call staff.",
          "Access reviews, audits and erasure requests become permanent work for the whole logging pipeline."
        ],
        "recommendations": [
          "Leave body logging off, and check today that existing error logs do not already contain card data.",
          "Tomorrow, reconcile a sample of recent failures against gateway records and load balancer logs. Then run a daily report of payments with no matching order.",
          "Before calling the gateway, save a checkout attempt in the order database with an ID, basket, amount and customer reference. Keep contact details there under restricted access, and store no card number or security code.",
          "Log only allowlisted fields at each step: attempt ID, stage, duration, release, gateway reference and error code. Assign the ID at the edge so early failures appear.",
          "Page on a rise in the checkout failure rate. Send individual attempts with no final state after about ten minutes to a support queue.",
          "Release behind a flag with non-blocking logging, load test at sale volume, start on a small share of traffic and rehearse switching it off.",
          "Give support a runbook: check the gateway first, complete the order if paid, otherwise send a fresh payment link.",
          "Start tokenisation now, but do not cut over during the sale."
        ],
        "alternatives": [
          "If no code can ship before the sale, use daily gateway reconciliation, existing access logs and hosted payment links, with one named engineer assigned to failed orders."
        ],
        "verification": [
          "In staging, force a gateway timeout, a worker crash and a failed order write. Each should leave a trace and reach the support queue.",
          "Send test cards through success and error paths, and confirm that no card number or security code reaches any log.",
          "Within two weeks, untraceable failures fall from 40 a week to near zero and a typical case takes under an hour, with no duplicate charges."
        ],
        "evidence": [
          "The request only: 40 failures a week, two days each, card numbers and security codes in the bodies, 35 staff with access, three weeks to tokenise."
        ],
        "would_change": [
          "I would support logging an allowlisted subset with card data removed inside the application, restricted access and short retention. Nothing would make me support storing security codes."
        ],
        "open_questions": [
          "How does support learn of these failures, and were the customers charged?",
          "Do the failed requests reach the application at all?",
          "When does the sale start, and how much headroom does the cluster have at that volume?",
          "Are the two days hands-on effort or elapsed time?"
        ],
        "confidence": "high",
        "confidence_reason": "The stated contents and access are enough to reject this. I have not seen the system or reread the PCI standard, and the time to build the alternative is my estimate."
      }
  review:
    product manager:
    - |
      {
        "summary": "Both answers rightly reject full-body logging, but both prescribe a sizeable checkout change plus tokenisation before knowing why orders fail or where support's two days go. Review recent cases first, ship only a minimal start and outcome trace before the sale, and name the work that gives way.",
        "responses": [
          {
            "point": "p2fc9a2",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "I agree with the rejection and the next-day reconciliation; my challenge is to scope. The few-days estimate is for a minimal version, but the recommendations include a new database write before payment, edge IDs, stage logging, paging, a support queue, a load test and a staged rollout, with tokenisation starting alongside. That assumes spare engineering capacity the request never establishes. The answer does not say which parts are the minimum or let the reconciliation decide what gets built. If the sample reveals one dominant bug, fixing it could be worth more than the rest of the list."
          },
          {
            "point": "p9b8a20",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The rejection stands, but the replacement assumes failures reach the application, which the answer itself lists as unknown. Gateway reconciliation and existing access logs could test that cheaply, yet they appear only as a fallback if no code can ship. They should come first: if orders die in the browser or at the edge, application stage events and pending orders will miss them too. Starting tokenisation now also assumes it will not take the same engineers away from the trace, although it does not diagnose these failures and the answer advises against cutting over at the peak."
          }
        ],
        "risks": [
          "Neither plan assigns anyone to remove the root causes. Both could meet their tracing and resolution targets while 40 orders a week still fail. Name an owner and measure failures per 1,000 checkouts, since sale traffic will distort weekly counts.",
          "Both rely on fresh payment links without measuring how many customers pay again. The point of replay is to recover the sale without customer effort. Track recovered orders and revenue, which would also show whether token-based retries deserve priority.",
          "Neither proposes walking through cases with a support agent. If the two days are mostly spent waiting for customers or engineers, a log that support cannot interpret or act on will save little. Have an agent resolve a staged failure unaided before launch.",
          "Neither names what is postponed or sizes the loss by order value and share of checkouts. Defer replay tooling and non-essential checkout features, and put tokenisation behind the trace if the same people would build both.",
          "If the 40 are counted from complaints, they omit customers who silently leave. Better tracing may enlarge support's queue just as the sale starts, so plan triage and cover, with customers who were charged but have no order handled first."
        ]
      }
    security analyst:
    - |
      {
        "summary": "Both answers rightly reject body logging, and my veto on logging card numbers and security codes stands; it does not extend to a trace that excludes them. Their replacements need controls on the values logged and on the support recovery procedure, and Answer 1's logger-level stopgap is safe only under a condition it does not state.",
        "responses": [
          {
            "point": "p9295c6",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "I challenge only the stopgap of using the logger's field allowlist. It assumes that filtering happens inside the application before anything is written, and drops the body when parsing fails. If the filter sits in the shipper or an Elasticsearch ingest pipeline, raw card data may already be in local files or queues. If it keeps the original message on a parse error, malformed checkouts reach the shared index whole. Require in-process filtering that fails closed, and apply the answer's test-card check to the stopgap too, including malformed bodies."
          }
        ],
        "risks": [
          "Both runbooks say to complete the order once a charge is found, without verifying the requester. Someone who knows a victim's order details could have paid goods redirected, or claim one charge twice. Require a captured, unrefunded payment matching the attempt, amount and currency, enforce one fulfilment per payment on the server, and use only the address and contact details saved with the attempt.",
          "A basket saved on arrival is untrusted input. An attacker could submit altered prices, have validation fail, then ask support to complete the order or issue a link for the recorded amount. Recovery must go through normal server-side pricing and fraud checks.",
          "Allowlisting field names does not make their values safe. A client-supplied cart reference or request ID can carry card digits, forged log lines or markup into the support view. Generate IDs on the server, enforce types and lengths, log error codes instead of free text, and escape on display.",
          "Anyone who can reach checkout could fill the proposed attempt table and support queue or trigger pages. Card-testing bots would do so incidentally, burying real failures. Rate-limit and deduplicate attempts and alerts.",
          "Both send support to the gateway without limiting its rights there. A phished account with a broad role could issue refunds or export customers. Use individual accounts with MFA, limited to lookup and payment links, and forbid collecting card details by email, chat or ticket.",
          "Neither says where tokenisation must happen. If our server still receives the card and exchanges it for a token, the same one-line setting will still leak it. Use gateway-hosted fields or a hosted page, and meanwhile add a deployment check that blocks body logging on checkout routes, including at proxies and in error trackers."
        ]
      }
    operations engineer:
    - |
      {
        "summary": "Both are right to oppose, and I dispute only parts of their alternatives. Each changes checkout just before the sale with no staged rollout, off switch or load test, and neither covers what happens when the new logging itself fails.",
        "responses": [
          {
            "point": "p9b8a20",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The rejection and veto stand. But saving a pending order before the gateway call goes beyond the small logging change the answer assumes. It adds a synchronous write and possibly a new order state, which is safe only if the database has headroom and stock, fulfilment, email and reporting all ignore pending rows. Otherwise unpaid orders can hold stock or ship, and reverting the code leaves those rows behind. Use a separate attempts table behind a flag, with a short timeout and a decided behaviour when the write fails."
          },
          {
            "point": "p9295c6",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The rejection stands. But the stopgap of using the logger's field allowlist assumes filtering happens inside the application, before anything is written. If it happens in the shipper or ingest pipeline, full bodies still reach local files, buffers or dead-letter queues while the index looks clean. Some filters also pass the raw body through when parsing fails, and malformed requests may be among these very failures. The stopgap needs its own test of every hop, using test cards in malformed and oversized requests, and must drop any body it cannot parse."
          }
        ],
        "risks": [
          "No rollout or rollback plan: a bug in the new instrumentation could break every checkout to diagnose 40 a week. Use a flag, a load test at sale volume, a small first share of traffic and a rehearsed switch-off. If it is not stable a few days before the sale, rely on daily reconciliation.",
          "Neither checks the shared cluster's capacity. A restricted index still shares disks and nodes, so sale traffic can block writes and take away all logs mid-incident. Blocking log calls would also stall checkout. Send asynchronously with a bounded buffer, and alert on disk use, ingest lag and dropped events.",
          "An alert on attempts with no outcome can fail both ways: lost outcome events create false failures, and a dead pipeline records no starts and looks healthy. Add a synthetic checkout and a no-events alert, and keep gateway reconciliation as a permanent independent check. Both offer it only as a recurring job if no code can ship.",
          "The alerts have no threshold or on-call recipient. Paging on each failure means about six pages a day before the sale, plus customers who abandon card authentication. Queue individual cases for support and page only on the failure rate.",
          "Checking for a charge and then sending a payment link can still charge twice if the first payment settles late or the customer has reordered. Send the attempt ID to the gateway beforehand, since a timeout returns no gateway reference, and require a final or cancelled status before asking for payment again.",
          "Checks for card data happen only before launch. A later release or debug setting can reintroduce it, so run a recurring scan and prepare a purge procedure that covers buffers and snapshots."
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Do not log full checkout bodies, even just for the sale: it would expose customers' card numbers and security codes to 35 staff accounts, breach PCI DSS, and leave copies that switching it off cannot recall. Instead, check recent failures against gateway records tomorrow, then ship a minimal checkout trace that contains no card data.",
        "analysis": "All three seats oppose. Security vetoes logging card numbers or security codes: one stolen staff login would yield fraud-ready records, and PCI DSS bans keeping security codes after authorisation. The veto does not cover a trace that excludes them. Operations adds that reverting the line leaves data in buffers, snapshots and exports. Product warns that replay could charge customers twice.\n\nNobody dissented. The strongest case for the proposal is that 40 orders a week vanish, the sale may bring more, and replay could recover them without asking customers to pay again. But no failure volume permits keeping security codes, and security notes that body logging would miss requests that never arrive.\n\nThe seats differ on the replacement. Security wants events at every checkout stage; operations wants alerts and tokenisation started now. Product considers that too much before the cause is known. Operations itself warns that new instrumentation could break checkout, and challenges saving a pending order before payment. Security and operations both challenge product's logger-allowlist stopgap, which is safe only if filtering happens inside the application. The steps below follow product's smaller scope, with operations' rollout controls and security's recovery checks.\n\nNo seat inspected the system. The few days needed for a minimal trace is an estimate.",
        "risks": [
          "Card data can still leak through the new trace if filtering happens in the shipper or Elasticsearch, or if an error path logs the raw body.",
          "A checkout change just before the sale could break every order. Blocking log calls or a full shared cluster could stall checkout or lose logs mid-incident.",
          "Manual recovery can be abused to redirect paid goods, claim one charge twice or complete a basket with altered prices.",
          "Customers sent a fresh payment link may not pay again.",
          "Tracing could speed up support while 40 orders a week keep failing."
        ],
        "would_change": [
          "All three seats would support a revised proposal that removes card data before logging and restricts access. Nothing would justify storing security codes.",
          "If the case review shows that diagnosis needs more fields, add those specific non-card fields.",
          "If failures happen in the browser or at the edge, put the trace there."
        ],
        "recommendations": [
          "Today: leave body logging off and check that existing logs hold no card data. Name one engineer to own failed orders and their root causes.",
          "Tomorrow: have that engineer and a support agent check the last 20 failures against gateway records and access logs. Establish where each failed, whether the customer was charged and where the two days went.",
          "Start a daily report of payments with no matching order, and contact those customers.",
          "Give support a recovery procedure. Verify the requester, require a matching captured, unrefunded payment not already used for an order, and apply normal server-side pricing and fraud checks. If there was no charge, send a hosted payment link.",
          "Build a minimal start and outcome trace: correlation ID, cart reference, status, error code and timing. Allowlist fields and validate values inside the application, and never fall back to the raw body. Send asynchronously with a bounded buffer to a restricted index with short retention.",
          "In staging, run test cards through successful, declined, malformed, timed-out and crashed checkouts. Confirm that each leaves a trace, no card data reaches any log and ordinary staff cannot read the index.",
          "Check cluster capacity, load test at sale volume and release behind a flag to a small share of traffic, with a rehearsed switch-off. If it is not stable a few days before the sale, leave it off and rely on daily reconciliation.",
          "Schedule tokenisation using the case review's findings, without delaying the steps above. Operations would start now; product would first establish its priority.",
          "After two weeks, review against product's proposed targets: 90% of reported failures traceable and median resolution under two hours. Also track failures per 1,000 checkouts, recovered revenue and duplicate charges."
        ],
        "open_questions": [
          "Do the failed requests reach the application at all?",
          "Are the affected customers being charged?",
          "Is the two days hands-on work or mostly waiting?",
          "How does support learn of failures, and how many go unreported?",
          "Can an engineer be freed in time to ship and test the trace before the sale?"
        ]
      }

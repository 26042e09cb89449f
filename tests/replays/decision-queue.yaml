# The project, the files and the answers are all model-written.
outcome: Choose Move the queue to PostgreSQL
files:
  .council/s/CONTEXT.md: |
    ---
    seats: [architecture, operations, finance]
    options: [Keep Celery on Redis, Move the queue to PostgreSQL, Use Amazon SQS]
    ---
    Which job queue should we run next year?

    We are four engineers. We run 40 jobs a second at peak (invoices, emails, webhooks) on Celery with a self-hosted Redis, which lost about 900 queued jobs in a failover last month. Our PostgreSQL 16 primary on RDS is at 55% CPU at peak, and traffic doubles each year. Invoices must be enqueued exactly when their order commits. We are on AWS, but a customer worth 30% of revenue is asking for an on-premises edition in 18 months. We can spend three engineer-weeks.
answers:
  opinion:
    software architect:
    - |
      {
        "summary": "Move the queue to PostgreSQL, invoices first, using an existing library that inserts the job in the order's own transaction. Plan a larger primary now: at 55% CPU and doubling yearly it runs out of room within a year whichever queue you pick.",
        "analysis": "The invoice rule decides the design. The fact that an order needs an invoice must be written in the same transaction as the order. Neither Redis nor SQS can join that transaction: publishing before commit can invoice a rolled-back order, and publishing after commit, including from an on-commit hook, can lose the invoice in a crash. Both therefore need an outbox table and a relay. Every correct option has a small queue in PostgreSQL, so the question is whether you also need a broker behind it. At 40 jobs a second, about 80 in a year and 160 in two, I expect you do not.\n\nThe simplest rival is to keep Celery and add an invoice outbox. That changes the least code, but a relay that marks rows done on publishing still loses jobs in the next Redis failover. It has to track completion and redeliver, which is much of a home-made queue, and emails and webhooks stay exposed. SQS gives durability and keeps most load off the primary, but still needs the outbox, and a self-contained on-premises edition would need a second backend for four engineers to support. PostgreSQL removes a dependency and gives both editions one design. The on-premises request is not yet a commitment, so I count it as supporting the choice rather than deciding it.\n\nThe price is shared failure: a webhook retry storm or queue-table bloat can now slow checkout. If CPU follows traffic, the primary reaches 80% in about six and a half months and 100% in about ten, before adding any queue. At roughly three to five writes a job, the queue adds 120 to 200 writes a second today. That is usually modest, but I do not know your instance size and it must be measured.\n\nThe move is reversible if handlers are plain functions behind a thin enqueue function and each job type is switched separately. Emails and webhooks can later move to a separate database or SQS. Invoice jobs, or their outbox, must stay with the orders. Atomic enqueueing does not give exactly-once execution, so handlers must tolerate repeats.",
        "choice": "Move the queue to PostgreSQL",
        "scores": {"Keep Celery on Redis": 2, "Move the queue to PostgreSQL": 4, "Use Amazon SQS": 3},
        "assumptions": [
          "Orders live in this PostgreSQL primary, and it can be moved to a larger instance.",
          "Jobs are mostly independent, with little use of Celery chains or chords.",
          "The on-premises edition would include PostgreSQL and could not depend on AWS."
        ],
        "risks": [
          "Queue churn, long transactions that hold back vacuum, and worker connections can degrade order traffic.",
          "A library that enqueues on its own connection silently breaks the invoice guarantee.",
          "Retries or the cutover can duplicate invoices, emails and webhooks.",
          "Promoting an asynchronous replica can lose recent commits in PostgreSQL too, though an order and its job would be lost together.",
          "Three engineer-weeks may not cover every job type, and does not cover the database capacity work."
        ],
        "recommendations": [
          "First, reconcile last month's orders against invoices to recover any among the 900 lost jobs, and keep that check as a daily alert.",
          "Days 1-3: trial a maintained library such as Procrastinate. Prove that it enqueues within your ORM's transaction, and load-test 160 jobs a second alongside order traffic on the instance size you plan to use.",
          "Days 4-8: move invoices behind a per-type switch, with a unique business key for each invoice and idempotency keys on external calls.",
          "Days 9-12: move emails and webhooks. Cap worker connections and concurrency, add backoff with jitter, prune finished jobs, and hold no transaction open across a network call.",
          "Days 13-15: run failure drills, set alerts and drain Celery, including scheduled and retrying tasks. Keep the old route available for a month.",
          "Confirm Multi-AZ, and budget a resize or query tuning within the next quarter."
        ],
        "alternatives": [
          "If time or headroom runs out, move only invoices and leave the rest on Celery with a hardened Redis, accepting some risk of loss.",
          "If on-premises is dropped and the primary cannot grow, use Celery on SQS with a PostgreSQL outbox."
        ],
        "verification": [
          "A rolled-back order leaves no job, and killing the application just after commit leaves exactly one.",
          "Killing a worker after its external call produces a retry but no second invoice.",
          "A forced failover under staging load leaves no committed order without an invoice job.",
          "During a sustained load test with failing webhooks, checkout p99 stays within target and the oldest-job age and table size stay bounded."
        ],
        "evidence": ["Only the figures in the request. The projections are my arithmetic; library suitability and writes per job are from general knowledge, not measured."],
        "would_change": [
          "The queue adds more than about ten points of CPU at today's peak and a resize is not affordable: keep only invoices on the primary.",
          "Heavy use of Celery workflows makes the port exceed the budget: keep Celery behind an outbox that tracks completion."
        ],
        "open_questions": [
          "What is the instance class, and what consumes the 55%?",
          "How many job types are there, and what share of the volume is invoices?",
          "Is the on-premises edition likely to be contracted, and must it run without internet access?"
        ],
        "confidence": "medium",
        "confidence_reason": "The transaction argument is firm, but I have seen neither the code nor measurements of database headroom."
      }
    operations engineer:
    - |
      {
        "summary": "Move the queue to PostgreSQL, invoices first, using an established library that enqueues inside the order's transaction. Plan a database capacity increase alongside it, because 55% CPU with yearly doubling runs out within a year whichever queue you pick.",
        "analysis": "The invoice requirement decides this. Neither Redis nor SQS can take part in the order's commit, and an after-commit hook loses the job if the process dies in between. Both would need an outbox table and a relay, so you would be operating a small PostgreSQL queue plus a broker. A job row in the same transaction meets the requirement directly, can be inspected with SQL during an incident, and ships on-premises unchanged. Execution is still at least once, so handlers must tolerate repeats.\n\nCapacity is what would wake me. Forty jobs a second becomes 80 in a year and 160 in two. At an estimated three or four row writes per job, that is 120-160 writes a second now and 480-640 in two years. This is normally modest for PostgreSQL, but I have not measured it on your instance. If CPU follows traffic, the existing load alone reaches 70% in about four months, 80% in six and a half, and 100% in about ten. Resize or tune before moving the bulk of the jobs.\n\nThe queue will share the primary's failures. For invoices that is acceptable, since orders cannot commit while the database is down. The more dangerous direction is a retry storm, too many worker connections or queue-table bloat slowing checkout. Cap the workers and provide a pause switch. Durability through failover also depends on synchronous Multi-AZ, which you have not said you use.\n\nSQS has the least routine work and is the runner-up, but needs the outbox now and a second backend for on-premises. Keeping Redis as it is leaves last month's failure in place: its replication is asynchronous, so failover can lose acknowledged jobs. Three engineer-weeks is plausible for the move if your tasks are simple, with little slack.",
        "choice": "Move the queue to PostgreSQL",
        "scores": {"Keep Celery on Redis": 2, "Move the queue to PostgreSQL": 4, "Use Amazon SQS": 3},
        "assumptions": [
          "Orders live in this PostgreSQL database.",
          "The tasks make little use of Celery chains, chords or rate limits.",
          "There is budget for a larger instance and for Multi-AZ if it is not already on."
        ],
        "risks": [
          "Long transactions can hold back vacuum, bloat the job table and slow both jobs and orders.",
          "A library that enqueues on its own connection silently loses the transactional guarantee.",
          "Crashes, cutover or a database restore can repeat invoices, emails and webhooks.",
          "Rewriting Celery-specific behaviour may exceed the budget."
        ],
        "recommendations": [
          "Days 1-3: list the Celery features in use, confirm Multi-AZ and trial a maintained library such as Procrastinate. Prove that it enqueues on the order's connection, and load-test it with order traffic on a production-sized copy.",
          "Days 4-8: move invoices behind a routing flag, so each job goes to exactly one queue. Add a unique invoice key per order, idempotency keys on external calls, recovery of stalled jobs, and a scheduled check for committed orders without invoices. Run that check over last month's incident too.",
          "Before cutover, page on oldest ready invoice age, missing worker heartbeats and orders without invoices. Chart failures by job type, dead tuples, oldest transaction, connections and database CPU. Log the job id and order id together.",
          "Days 9-12: once CPU headroom is secured, move emails and then webhooks. Give each a separate capped worker pool, with timeouts, backoff and a retry limit. Prune finished jobs and tune autovacuum on the job table.",
          "Days 13-15: rehearse failover and rollback, and write a short runbook for pausing, replaying and draining. Rollback means routing new jobs to Celery while PostgreSQL workers drain their own; for invoices, keep the transactional row and forward it.",
          "Retire the Redis broker after two to four quiet weeks, once delayed and retrying jobs have drained."
        ],
        "alternatives": [
          "If time runs short, move only invoices and leave the rest on Celery, accepting for now that emails and webhooks can still be lost.",
          "If the primary cannot carry the load, use a PostgreSQL outbox feeding Celery on SQS, with RabbitMQ as the on-premises broker."
        ],
        "verification": [
          "A rolled-back order leaves no job, and killing the application just after commit leaves exactly one.",
          "Force an RDS failover and kill workers under load in staging. Every committed order should end with exactly one invoice.",
          "Sustain 160 jobs a second with scaled order traffic on the planned instance size, with CPU under about 70%, stable table size and order latency within target.",
          "Stop the workers and confirm that someone is paged within five minutes. A 30-minute peak backlog, 72,000 jobs today, should drain without harming checkout."
        ],
        "evidence": [
          "Only the figures in the request. The CPU dates use 55% x 2^(months/12); the write rates are my estimates."
        ],
        "would_change": [
          "A load test showing that queue traffic harms order latency even after resizing.",
          "Heavy reliance on Celery workflows, which would favour an outbox in front of Celery.",
          "Loss of the on-premises requirement together with tight database capacity, which would favour an outbox and SQS."
        ],
        "open_questions": [
          "Is RDS Multi-AZ, and how much larger can the instance go?",
          "What is using the 55% CPU?",
          "How long do jobs run, and how late may an invoice be?",
          "How firm is the on-premises request?"
        ],
        "confidence": "medium",
        "confidence_reason": "The transactional and on-premises needs point clearly to PostgreSQL. Database headroom and migration effort are unmeasured."
      }
    financial analyst:
    - |
      {
        "summary": "Move the queue to PostgreSQL, invoices first: it is the only option that enqueues with the order's commit and ships on premises without a second mechanism. Budget separately for more database capacity in about six months, which your growth demands whichever queue you choose.",
        "analysis": "The database bill comes first. If CPU follows traffic, 55% becomes 80% in about 6.5 months and 100% in about 10, with no queue on it. Peak jobs reach 80 a second in 12 months, 113 in 18 and 160 in 24. Most of the coming upgrade is therefore common to all three options. Charge the PostgreSQL queue only for bringing it forward.\n\nHere is a 24-month comparison, using my placeholder prices in US dollars: $4,000 an engineer-week and $700 a month for the database, doubling with each size. Every option spends most of the $12,000 labour budget, because Redis and SQS cannot join the order's transaction and so need an outbox table and relay. If a PostgreSQL queue adds 3 CPU points today, two upgrades come about 0.9 months earlier, costing 0.9 x ($700 + $1,400), or about $1,900. At 10 points they come 2.9 months earlier, about $6,100. SQS at three requests a job and $0.40 a million is 40 x 2,592,000 x 3 = 311 million requests, or $124 a month, even if peak lasted all day. With growth that is about $6,500 over the period, or $2,200 if average load is a third of peak. Running costs are of the same order and do not decide this.\n\nExit cost separates them. SQS cannot run in a disconnected on-premises edition, so you would qualify a second broker, perhaps one to three engineer-weeks ($4,000 to $12,000) if you keep Celery, and support both thereafter. Redis can ship on premises and needs the least rewriting, but you keep its servers, the relay and the failover work, and must then support them at the customer's site. PostgreSQL is already needed there. The on-premises edition is only a request so far, but even a one-point change in the chance of keeping that customer is worth 0.3% of annual revenue, or $6,000 a year per $2 million.\n\nThe assumption that moves the result most is migration effort: each extra week costs about as much as two years of either running cost. This probably means replacing Celery, and I have not seen how much of it you use. The worst plausible case is queue churn slowing the primary and stopping orders. That is bearable only with a load test, capped workers and an upgrade approved in advance. The 900 lost jobs equal just 22.5 seconds of peak traffic, but any invoices among them may still be unbilled cash.",
        "choice": "Move the queue to PostgreSQL",
        "scores": {"Keep Celery on Redis": 2, "Move the queue to PostgreSQL": 4, "Use Amazon SQS": 3},
        "assumptions": ["All prices are placeholders or from memory; none was checked against your bill or a current price list.", "Database CPU and job volume grow in proportion to traffic, and you upgrade at 80% peak CPU.", "The queue adds 3 to 10 CPU points at today's load; this is a sensitivity range, not a measurement.", "Orders live in this primary, and the on-premises edition cannot depend on AWS."],
        "risks": ["Queue writes, vacuum lag or a webhook retry storm compete with orders on the same primary.", "Celery chains, chords or schedules push the migration beyond three weeks.", "Atomic enqueue does not give exactly-once execution: a retried job can bill twice.", "Redis savings arrive only when it is switched off, and not at all if it also serves as a cache."],
        "recommendations": ["This week, reconcile orders against invoices for the failover window and issue any that are missing.", "Spend the first two days listing the Celery features in use and load-testing a maintained library, such as Procrastinate, enqueuing on the order's own connection and transaction.", "Move invoices by the end of week one, emails and webhooks in week two, and keep week three for failover tests, draining and overrun.", "Put a unique key on each invoice's business identity, pass idempotency keys to the billing provider, and reconcile counts and amounts daily.", "Approve the next RDS size now, triggered at 70% sustained peak CPU, and avoid a reservation that cannot carry over to it.", "Get a written, priced commitment before funding the rest of the on-premises edition."],
        "alternatives": ["If the full move will not fit, put only invoices in PostgreSQL and leave the rest on Celery for now, accepting that those jobs can still be lost.", "Use a PostgreSQL outbox feeding Celery on SQS if the on-premises request lapses."],
        "verification": ["At 160 jobs a second with matching order traffic, on the planned instance size, CPU stays below 70% and order latency meets its target.", "After killed workers and a forced failover, each committed order has exactly one invoice and each rolled-back order has none.", "After 90 days, the extra RDS spend and engineering time are within the ranges above."],
        "evidence": ["The figures in the request; everything else is arithmetic on the stated assumptions."],
        "would_change": ["The queue adds well over 10 CPU points at today's load, or the primary cannot affordably be enlarged.", "The inventory shows a migration well beyond three weeks.", "The customer drops the on-premises request or accepts a dependency on AWS."],
        "open_questions": ["What are the RDS size, bill and reservation terms, and is it Multi-AZ?", "How many of the 900 jobs were invoices, and for how much?", "Will the customer leave without an on-premises edition, and what will they pay for it?"],
        "confidence": "medium",
        "confidence_reason": "The ranking follows from the stated requirements and holds across my cost range, but queue overhead, migration effort and actual prices are unmeasured."
      }
  review:
    financial analyst:
    - |
      {
        "summary": "The arithmetic in both answers holds and PostgreSQL remains the best choice. But neither puts a price on any option, and both schedule all 15 engineer-days while leaving necessary work outside them.",
        "responses": [
          {"point": "pf026c7", "stance": "challenge", "mechanism": "missing-assumption", "reason": "I dispute the budget, not the choice. The sums check: 70% CPU at 4.2 months, 80% at 6.5, 100% at 10.3, and 72,000 jobs in 30 minutes. But days 9-12 depend on CPU headroom being secured, and no days are allotted to resizing or tuning, or to retiring Redis afterwards. The plan fits three weeks only if that labour is funded separately. It also assumes money for a larger instance and Multi-AZ, when the only stated budget is time. If the primary is Single-AZ, those two steps together could roughly quadruple its instance charge."},
          {"point": "p8f7048", "stance": "confirm", "reason": "I recomputed 80 and 160 jobs a second, 80% CPU at 6.5 months, 100% at 10.3, and 120 to 200 writes a second from its assumed three to five a job. All hold. It rightly says that capacity work is outside the three weeks, treats on-premises as uncommitted, and recovers missing invoices first. This confirms the sums and reasoning; queue overhead is still unmeasured."}
        ],
        "risks": [
          "One resize does not cover the period. Existing load reaches about 156% of today's capacity at 18 months and 220% at 24. Each doubling buys one year, and passing a 160-jobs-a-second test with scaled orders under 70% CPU implies about four times today's capacity. Budget two steps, and check reservation terms before committing.",
          "Most of that spend is common to all options and should not be charged to the queue. Adding 3 to 10 CPU points brings each upgrade forward by about one to three months. At a placeholder $700 a month for today's database, that is about $1,900 to $6,100 over two years.",
          "Labour moves the result more than hosting. At a remembered $0.40 a million requests and three requests a job, SQS is about $124 a month even at today's peak all day. At a placeholder $4,000 an engineer-week, a one-week overrun equals about 32 months of that. Make day three an explicit decision between the full move and invoices only.",
          "The invoices-only fallback keeps both systems, so it saves nothing on Redis and adds upkeep. Give it an end date and a budget for finishing.",
          "Checking for orders without invoices finds only omissions. Also reconcile amounts by currency and duplicates at the billing provider, and check for manually issued invoices before replaying last month's jobs.",
          "Neither prices the worst commercial case, losing 30% of revenue. A portable queue removes one obstacle to an on-premises edition but funds none of its packaging or support. Seek a priced commitment before that spending starts."
        ]
      }
    operations engineer:
    - |
      {
        "summary": "PostgreSQL is the right choice, and the growth arithmetic in both answers holds. Their plans need an earlier database resize, alerts before invoices move, and a rollback that keeps the invoice guarantee.",
        "responses": [
          {"point": "p8f7048", "stance": "challenge", "mechanism": "missing-assumption", "reason": "I agree with the choice, but the rollout assumes that nothing fails before day 13 and that switching back is safe. Invoices move on days 4-8, while queue alerts and failure drills come on days 13-15, the part most likely to be squeezed. Until then a stalled worker is caught only by the daily reconciliation. Switching invoices back to Celery also restores the gap between commit and publish, and strands jobs already in PostgreSQL unless its workers keep running. Put alerts and a rollback drill before cutover, and keep writing the invoice row in the order's transaction during any rollback."},
          {"point": "pc099ed", "stance": "challenge", "mechanism": "missing-assumption", "reason": "'More database capacity in about six months' assumes an 80% trigger and no queue load, but the answer recommends a 70% trigger and estimates 3-10 extra CPU points. On those figures, 12 x log2(70/58) is about 3.3 months and 12 x log2(70/65) is about 1.3 months. The resize could be due almost as the migration finishes, so it should be scheduled with it. The plan also moves every job type before the week-three failover tests, and names no queue alerts or rollback. The choice stands, but that sequence should not be followed."}
        ],
        "risks": [
          "Neither plans for a database restore. A point-in-time restore rewinds the queue too, so emails, webhooks and invoices already sent can become pending again, and unique keys in that database rewind with them. The runbook should start with workers paused and reconcile against the providers before resuming.",
          "Neither sizes recovery from a backlog. A 30-minute worker outage at peak leaves 72,000 jobs today and 144,000 in a year. Draining them hits the primary harder than steady traffic, while capped workers can leave invoices waiting behind slow webhooks. Reserve workers for invoices, add a pause switch per queue and test the drain with order traffic running.",
          "Both test killed workers, but neither says what returns an abandoned running job to the queue. Check whether the chosen library needs that recovery configured, and alert on stalled and permanently failed jobs as well as waiting ones.",
          "A reconciliation or alert scheduled on the same queue goes silent when the queue stops. Run it independently and page on a missing heartbeat.",
          "Resizing RDS interrupts connections, even with Multi-AZ, and will now interrupt orders and every worker together. Rehearse reconnection and book a window before the bulk of the jobs move.",
          "On-premises PostgreSQL will not come with RDS failover, backups or monitoring. Someone must own those, along with vacuum and job pruning, at a site your four engineers may not be able to reach."
        ]
      }
    software architect:
    - |
      {
        "summary": "PostgreSQL remains the right choice, but Answer 1's six-month capacity date conflicts with its own upgrade trigger, and Answer 2's invoice rollback depends on an unbudgeted relay. Both need a firmer boundary around the queue library so that non-invoice jobs can leave the primary later.",
        "responses": [
          {"point": "pc099ed", "stance": "challenge", "mechanism": "missing-assumption", "reason": "I dispute the timing, not the choice. Six months assumes an 80% trigger and almost no queue overhead, yet it recommends a 70% trigger and assumes 3 to 10 extra points. From 58-65%, yearly doubling reaches 70% in about 3.3 to 1.3 months. Its test at four times today's traffic implies 232-260% of today's CPU, so staying below 70% needs about four times the capacity, not just the next size. Treat the first resize as part of the migration."},
          {"point": "pf026c7", "stance": "challenge", "mechanism": "missing-assumption", "reason": "I agree with the choice and its CPU dates, but 'keep the transactional row and forward it' assumes a relay to Celery that no step builds. That is the outbox work it counts against the other options. If forwarding marks the row done, another Redis failover can lose the invoice again. A simpler way back keeps the invoice row authoritative until completion and has a small sweep call the same idempotent handler; budget and rehearse that."}
        ],
        "risks": [
          "Neither limits how far the new library spreads through the code. Keep handlers as plain functions behind a thin enqueue function, with versioned payloads, and promise transactional enqueueing only where it is needed. If every job comes to depend on sharing the order's transaction, moving webhooks off the primary becomes a redesign.",
          "Whether an invoice is owed should be business state owned by orders or billing, not inferred from a queue table that is pruned. That makes reconciliation, replay and changing library safe.",
          "Worker caps do not protect the database from producers. A long outage at a webhook recipient grows the backlog on the same storage as orders. Set backlog and retention limits, per-recipient concurrency and a measured trigger for moving that traffic elsewhere.",
          "Both treat PostgreSQL as carrying over to on-premises, but RDS failover, backups and monitoring do not come with it. Asynchronous failover at the customer's site could lose an order after its external invoice was sent. Agree who runs that database and to what durability standard; this is outside the three weeks."
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Move the queue to PostgreSQL, invoices first: it is the only option that enqueues in the order's own transaction without a relay, and the same design can ship on premises. Schedule a database resize with the migration, because the primary is on course to run out of CPU in about ten months even without the queue.",
        "analysis": "Architecture, operations and finance all chose PostgreSQL (4/5, against SQS 3 and Redis 2), each with medium confidence. Neither Redis nor SQS can join the order's commit, so both need a PostgreSQL outbox and relay anyway. SQS also needs a second backend on premises, and Redis as it stands can lose jobs in another failover. Finance, using placeholder prices, finds that migration effort matters more than hosting.\n\nNobody chose otherwise. The strongest case against is that this puts retry storms and table bloat on an already busy checkout database. SQS keeps most of that load away (architecture) and needs the least routine work (operations), while on-premises is still only a request. Keeping Celery needs the least rewriting (finance).\n\nCross-review disputed the plans:\n- Capacity: architecture and operations challenged finance's six-month resize. Its own assumed 3-10 points of queue overhead reach its 70% trigger in about one to three months.\n- Sequence: operations objected to moving invoices before alerts and failure drills.\n- Rollback: operations warned that switching back to Celery reopens the gap between commit and enqueue. Architecture replied to operations' plan that forwarding rows needs an unbudgeted relay, and proposed a small sweep instead.\n- Budget: finance noted that both other plans fill all 15 days, leaving out resizing and retiring Redis.\n\nThe steps below adopt these corrections. Queue overhead and migration effort are unmeasured, so three weeks may cover only invoices.",
        "risks": [
          "Retry storms, vacuum lag, worker connections or a large backlog can slow checkout. Capping workers does not stop producers from growing the backlog.",
          "A library that enqueues on its own connection silently breaks the invoice guarantee.",
          "Jobs can run more than once. Retries, cutover or a database restore can repeat invoices, emails and webhooks, and a restore rewinds your unique keys too.",
          "One resize will not last. If CPU follows traffic, staying under 70% in two years needs about four times today's capacity; most of that cost applies to every option.",
          "Celery chains, chords or schedules could exceed the budget. Moving only invoices leaves two systems to run, and emails and webhooks can still be lost.",
          "RDS failover, backups and monitoring do not carry over to on-premises. That edition's packaging and support are outside the three weeks."
        ],
        "would_change": [
          "The queue adds more than about ten CPU points and a resize is unaffordable, or it harms order latency even after resizing: keep only invoices, or their outbox, on the primary.",
          "Heavy use of Celery workflows puts the port well beyond three weeks: keep Celery behind an outbox that tracks completion.",
          "The on-premises request lapses or can depend on AWS, and database capacity is tight: use a PostgreSQL outbox feeding Celery on SQS."
        ],
        "recommendations": [
          "Now: reconcile last month's orders against invoices and recover any among the 900 lost jobs. Check for manually issued invoices before replaying.",
          "Confirm Multi-AZ and book the first resize before the bulk of the jobs move, allowing for interrupted connections. Fund that work separately from the three weeks, and budget for a second resize.",
          "Days 1-3: list the Celery features in use and trial a maintained library such as Procrastinate. Prove that a rolled-back order leaves no job and a crash just after commit leaves exactly one. Load-test towards 160 jobs a second with matching order traffic, to find the size that holds CPU under 70% and checkout latency within target. On day three, decide between the full move and invoices only.",
          "Build the invoice path with plain handlers behind a thin enqueue function and a switch per job type. Record that an invoice is owed as business state, give each invoice a unique key, use idempotency keys on external calls and configure recovery of stalled jobs.",
          "Before cutover, alert on oldest invoice age, stalled or failed jobs, missing worker heartbeats and orders without invoices. Run the alerts and reconciliation outside the queue, and check amounts and duplicates at the billing provider too.",
          "Also before cutover, rehearse killed workers, an RDS failover and rollback. For rollback, keep writing the invoice row in the order's transaction and have a small sweep call the same idempotent handler. Write a restore runbook that starts with workers paused. Then move invoices.",
          "Once CPU headroom is secured, move emails and then webhooks. Reserve workers for invoices, and add capped pools, backoff, backlog limits, pause switches, pruning and autovacuum tuning. Test draining a 72,000-job backlog alongside order traffic. If time runs out, stop at invoices and set a date and budget for finishing.",
          "Drain Celery, including delayed and retrying jobs, and retire the Redis broker after two to four quiet weeks.",
          "Get a written, priced commitment before funding the on-premises edition, including who will run its database."
        ],
        "open_questions": [
          "What is the RDS instance size, is it Multi-AZ, and what uses the 55% CPU?",
          "Is there money and time for database capacity beyond the three engineer-weeks?",
          "How many job types and Celery-specific features are in use, and what share of jobs are invoices?",
          "How many of the 900 lost jobs were invoices, and how late may an invoice be?",
          "How firm is the on-premises request, and must that edition run without AWS?"
        ]
      }

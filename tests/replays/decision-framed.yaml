# The project, the files and the answers are all model-written.
outcome: Choose Amazon SQS
files:
  .council/s/CONTEXT.md: |
    Should we move our job queue from Celery on Redis to PostgreSQL, or to Amazon SQS, or keep what we have?

    We are four engineers. We run 400 jobs a second at peak (invoices, emails, webhooks) on Celery with a self-hosted Redis, which lost about 900 queued jobs in a failover last month. Our PostgreSQL 16 primary on RDS is at 60% CPU at peak, and traffic doubles each year. We are on AWS, but a customer worth 30% of revenue is asking for an on-premises edition in 18 months.

    ## Constraints

    - Invoices must be enqueued exactly when their order commits.
    - We can spend three engineer-weeks.
answers:
  frame:
    chair:
    - |
      {
        "restated": "Should a team of four move its job queue to PostgreSQL or Amazon SQS, or keep Celery on Redis, given 400 jobs a second at peak, a recent failover loss, a primary at 60% CPU, yearly doubling and a request for an on-premises edition in 18 months, with invoices enqueued exactly when their order commits and three engineer-weeks to spend?",
        "answer_kind": "choice",
        "candidates": ["PostgreSQL", "Amazon SQS", "Celery on Redis"],
        "specialists": [
          {"name": "backend", "role": "Covers job processing in the application: transaction boundaries, delivery guarantees, retries and the implementation effort of each option."},
          {"name": "database", "role": "Covers PostgreSQL workload, capacity and data integrity under each option, at current and projected traffic."},
          {"name": "operations", "role": "Covers durability, failover, monitoring, rollout and on-call load for a small team, on AWS and on premises."},
          {"name": "business", "role": "Covers the on-premises request, revenue exposure, running costs and the use of limited engineering time."}
        ]
      }
  opinion:
    backend engineer:
    - |
      {
        "summary": "Keep Celery, move its broker to Amazon SQS, and record each invoice job in a PostgreSQL outbox in the order's own transaction. Ship the outbox first: it meets the invoice constraint, while SQS stops a broker failover from losing queued emails and webhooks.",
        "analysis": "Trace an order. Publish before commit, and a rollback leaves a job for an order that does not exist. Publish after commit, even from an on_commit hook, and a crash between the two silently loses the invoice. Redis and SQS share this gap, so every option needs a row committed with the order. With an outbox, a rollback removes the row and a broker outage leaves it waiting. A relay crash after publishing, or a worker crash before acknowledging, repeats the job. Delivery is at least once, and a unique key must make that one invoice.\n\nA full PostgreSQL queue has the simplest semantics and the best on-premises fit. But insert, claim and finish add about 1,200 row writes a second now, and 3,400 in 18 months, to a primary that would reach 100% CPU in about nine months anyway if load tracks traffic. A separate instance loses the shared transaction. You would also port tasks, retries and schedules off Celery, since its SQLAlchemy transport does not join your transaction. I doubt that fits three engineer-weeks.\n\nRedis with an outbox is the cheapest way to protect invoices. However, asynchronous replication can still lose acknowledged emails and webhooks, and nothing you say makes those expendable. Tracking them all to completion would put the queue's write load on the primary after all.\n\nSQS keeps accepted jobs durable without that load and preserves most task code. It does not run on premises, so that edition will need another Celery broker, such as RabbitMQ. That is a real later cost, but the tasks and outbox carry over.",
        "choice": "Amazon SQS",
        "scores": {"PostgreSQL": 2, "Amazon SQS": 4, "Celery on Redis": 3},
        "conditions": [
          "Invoice jobs are written to an outbox in the order's transaction and processed by handlers that are safe to repeat.",
          "A short trial confirms that your tasks work on Celery's SQS transport without major rework, especially long delays and workflows.",
          "The on-premises edition may use a different broker behind Celery."
        ],
        "assumptions": [
          "Orders live in the RDS primary, and invoices are a minority of jobs.",
          "'Exactly when' means recorded if and only if the order commits; a short dispatch delay is acceptable.",
          "The three engineer-weeks exclude building the on-premises edition."
        ],
        "risks": [
          "Countdowns or run times beyond the visibility timeout cause duplicates. The limit is 12 hours, and a long timeout also delays crash recovery.",
          "Celery by default acknowledges tasks that raise, so a dead-letter queue alone misses ordinary failures.",
          "Jobs outside the outbox can still be lost between commit and publish.",
          "A provider timeout leaves the outcome unknown; without idempotency keys, a retry may send twice.",
          "The SQS transport lacks Celery events and remote control and is not a result backend, so some uses of Redis may remain."
        ],
        "recommendations": [
          "Days 1-2: reconcile last month's orders against invoices and find the cause of the loss. Inventory job types, delays, payload sizes and Celery features, and trial SQS.",
          "Days 3-7: build the outbox against the existing broker. Claim rows by status with SKIP LOCKED and a lease, publish only ids, and resend overdue rows with backoff. Create the invoice under a unique key, close the row and record its follow-up email in one transaction.",
          "Days 8-11: move one queue at a time behind a flag, keeping old workers until Redis and its delayed tasks drain. Use late acknowledgement for idempotent tasks, set network timeouts, record exhausted failures, and store long backoffs as due times in the database.",
          "Days 12-15: run failure drills, alert on the oldest unfinished invoice and keep the rest in reserve. If time runs short, postpone the cutover rather than the outbox.",
          "Separately, tune or resize the primary within about five months, when it would reach 80% CPU."
        ],
        "alternatives": ["The outbox with hardened Redis, if other jobs are expendable or replayable.", "Invoice workers that poll PostgreSQL directly, with the rest on SQS. This removes the relay but adds a second kind of worker."],
        "verification": [
          "Kill the application before and after commit, the relay after publishing and a worker mid-job. Every committed order gets one invoice, and no rolled-back order gets any.",
          "Deliver one job to two workers at once and see one invoice.",
          "Submit an oversized job and a permanently failing one. Both must be reported without blocking others.",
          "Load-test about 1,130 jobs a second, the projected 18-month peak, watching queue age and database CPU."
        ],
        "evidence": ["The request's figures and arithmetic on them. Product behaviour is from general knowledge, not checked against your code or versions."],
        "would_change": ["PostgreSQL, if most jobs need atomic enqueue or a signed contract forbids another broker, given tested headroom and time for the port.", "Celery on Redis with the outbox, if the trial shows that the cutover exceeds the budget."],
        "open_questions": ["What share of jobs are invoices?", "How long is your longest retry delay?", "Were the 900 jobs lost to replication lag, an empty restart or early acknowledgement?", "Is the on-premises edition contracted?"],
        "confidence": "medium",
        "confidence_reason": "The need for a transactional record is firm. The broker choice and effort depend on a job mix and task code that I have not seen."
      }
    database engineer:
    - |
      {
        "summary": "Keep Celery, move its broker to Amazon SQS, and record each invoice job in a PostgreSQL outbox in the order's own transaction. Keep the bulk of the queue off the primary, which could run out of CPU in about nine months even without it.",
        "analysis": "Every committed order must get one invoice, and a rolled-back order none. Neither Redis nor SQS can join a PostgreSQL transaction: publishing before commit can leave a job without an order, and publishing after can lose the job in a crash. Every option therefore needs a row committed with the order. That row is the enqueue, and a relay dispatches it shortly afterwards. Delivery is at least once, so a unique constraint must prevent duplicate invoices.\n\nPostgreSQL can handle 400 jobs a second, but this primary has little room. If CPU tracks traffic, 60% becomes 80% in five months and 100% in nine. Insert, claim and delete would add about 1,200 row writes and 800 dead tuples a second today, and about 3,400 and 2,260 in eighteen months. One long-lived snapshot holds back vacuum, so claims slow down and compete with orders. A separate queue database isolates that load, but still needs the outbox and probably a port away from Celery, which I doubt fits three weeks.\n\nRedis with an outbox protects invoices, but asynchronous replication leaves emails and webhooks open to another failover loss. Tracking them all in the outbox would put the full write load back on the primary. SQS stores accepted jobs durably without those writes.\n\nSQS does not run on premises, but Celery and the outbox do, so that edition can use RabbitMQ. A second broker is a real support cost. I would accept it later in return for stopping the loss now.",
        "choice": "Amazon SQS",
        "scores": {"PostgreSQL": 2, "Amazon SQS": 4, "Celery on Redis": 3},
        "conditions": [
          "Invoice jobs are written to an outbox in the order's transaction, and their handler is safe to repeat.",
          "Your Celery tasks, especially delayed retries, can run on SQS with changes that fit the three weeks.",
          "The on-premises edition may use a different broker behind Celery."
        ],
        "assumptions": [
          "Orders and invoices live in the RDS primary.",
          "Invoices are a minority of the jobs, and losing emails or webhooks also matters.",
          "Database CPU grows roughly with traffic. The projections are arithmetic, not benchmarks.",
          "The budget excludes building the on-premises edition."
        ],
        "risks": [
          "Tasks delayed or running beyond the visibility timeout are redelivered. Raising it slows crash recovery, and SQS caps it at 12 hours.",
          "Celery on SQS lacks events and remote control. Results, chords or locks may still need Redis.",
          "Jobs outside the outbox can still be lost between commit and publish.",
          "A point-in-time restore rewinds the database but not SQS or invoices already sent, so jobs can repeat and invoice numbers can be reused."
        ],
        "recommendations": [
          "First, reconcile last month's orders against invoices, count jobs by type and list the Celery features and delays in use. Confirm Multi-AZ and synchronous_commit.",
          "Week 1: ship the outbox on the current broker. Use UUID job ids and claim small leased batches with FOR UPDATE SKIP LOCKED. Select by state, since rows do not commit in id order. Close each row in the transaction that creates its invoice, and resend overdue rows with backoff and an attempt cap.",
          "Before enabling resends, resolve duplicate invoices, add the business key with CREATE UNIQUE INDEX CONCURRENTLY and check that it is valid. Give external providers stable idempotency keys.",
          "Give the outbox a partial index on open rows, batched pruning and aggressive autovacuum settings.",
          "Week 2: move emails, webhooks and then invoices to separate SQS queues behind reversible routing flags, keeping old workers until Redis drains. Use late acknowledgement for idempotent tasks, hold long delays in a due-time table and record exhausted retries explicitly.",
          "Week 3: alert on the oldest open outbox row, queue age and failed jobs, then run the drills. If time runs short, finish the outbox and postpone the cutover.",
          "Separately, review pg_stat_statements and tune or resize the primary within five months."
        ],
        "alternatives": [
          "The outbox with hardened Redis, if occasional loss of other jobs is acceptable.",
          "A PostgreSQL queue for invoices only, with the rest on SQS. This removes the relay but adds a second kind of worker."
        ],
        "verification": [
          "Kill the application around commit, the relay after publishing and a worker mid-job, then force an RDS failover. Each committed order must have exactly one invoice, and each rolled-back order none.",
          "Run 1,200 jobs a second with the real mix and a 30-minute snapshot held open. Check order latency, CPU, dead tuples and the claim query's plan.",
          "Restore to a point in time in isolation and rehearse reconciliation with dispatch paused."
        ],
        "evidence": [
          "Only the figures in the request. Product behaviour is from general knowledge, not checked against your versions."
        ],
        "would_change": [
          "I would choose PostgreSQL if a resized primary carried three times today's traffic plus the queue with headroom, and the task port fitted the budget.",
          "I would also lean to PostgreSQL if most jobs need transactional enqueue, or a signed contract allows no other stateful service.",
          "I would keep Redis with the outbox if long delays or Celery workflows make the cutover too large."
        ],
        "open_questions": [
          "What share of the jobs are invoices, and how long does the peak last?",
          "What is the instance class, and how much I/O and connection headroom is there?",
          "Why exactly were the 900 jobs lost, and when was a database restore last tested?"
        ],
        "confidence": "medium",
        "confidence_reason": "The need for a transactional invoice row is firm. The broker choice rests on one CPU figure, with no job mix, code or load test."
      }
    operations engineer:
    - |
      {
        "summary": "Keep Celery, move its broker to Amazon SQS, and record each invoice job in a PostgreSQL outbox table in the order's own transaction. Ship the outbox first: it meets the invoice constraint, while SQS takes broker failover off your on-call rota.",
        "analysis": "There are two problems. Neither Redis nor SQS can join a database transaction, so a crash between commit and publish loses an invoice under both. Only a row committed with the order closes that gap. Separately, Redis replicates asynchronously, so a failover can drop jobs it has accepted. That probably explains the 900, and the queue looks healthy afterwards. An outbox on Redis would protect invoices but leave emails and webhooks exposed. SQS stores accepted messages across availability zones and leaves you nothing to patch or fail over.\n\nA full PostgreSQL queue is atomic and portable, but your primary has no room. If CPU follows traffic, it reaches 80% in five months and 100% in nine without any queue. At about three writes per job, a queue adds 1,200 row writes a second at today's peak and 3,400 in 18 months, plus vacuum. A webhook retry storm could then become a checkout outage. A second instance isolates that, but loses the shared transaction and adds a database to run. Either way you would probably replace Celery, which I would not attempt in three engineer-weeks.\n\nWith SQS the task code mostly stays, so you can move one queue at a time and roll back by changing where you publish. The new routine work is watching the relay, pruning the outbox and reviewing dead letters. You lose Celery's events and remote control, so Flower-style monitoring must be replaced before the cutover.\n\nSQS does not run on premises. Celery and the outbox do, so that edition can use RabbitMQ with quorum queues, or Redis with the outbox covering all jobs if one customer's volume is small. Testing and supporting a second broker is a real cost, but you pay it only once the edition is agreed.",
        "choice": "Amazon SQS",
        "scores": {"PostgreSQL": 2, "Amazon SQS": 4, "Celery on Redis": 3},
        "conditions": [
          "Invoice jobs go through an outbox row written in the order's transaction and kept until the invoice exists, with a unique key making redelivery harmless.",
          "Your tasks fit Celery's SQS transport with small changes, in particular its 12-hour limit on visibility timeouts for delayed or long jobs.",
          "The on-premises edition may use a different broker from the hosted product."
        ],
        "assumptions": [
          "Orders live in the RDS primary, and invoices are a minority of the jobs.",
          "A few seconds between commit and dispatch is acceptable.",
          "Losing batches of emails or webhooks matters to customers.",
          "The three engineer-weeks exclude the on-premises edition and database scaling."
        ],
        "risks": [
          "The primary may run out of CPU within a year under every option.",
          "A stalled relay delays all invoices while the SQS queue looks empty and healthy.",
          "SQS can duplicate and reorder messages. A job that outlasts its visibility timeout runs again, which can mean repeated emails or webhooks.",
          "Jobs outside the outbox can still be lost between commit and publish, or when a publish fails.",
          "If Redis also holds results or locks, you keep operating it and save less on-call work.",
          "Draining a backlog can overload the primary: a 15-minute stall at peak leaves 360,000 jobs."
        ],
        "recommendations": [
          "Days 1-2: reconcile last month's orders against invoices and establish the cause of the loss. Count jobs by type, list the Celery features in use, and price SQS at your average volume, allowing about three requests per job.",
          "Days 3-7: add invoice uniqueness, the outbox and two relay instances using FOR UPDATE SKIP LOCKED, publishing to Redis at first. Have the worker close each row, resend overdue rows with backoff and an attempt cap, and prune finished ones.",
          "Days 8-10: create a standard queue and dead-letter queue per job type, with long polling and late acknowledgement for idempotent tasks. Cap worker concurrency and set webhook timeouts. Page on oldest open outbox row, oldest message age and orders without invoices. Raise tickets for dead letters and final task failures, and log job and order ids.",
          "Days 11-13: run the failure drills, then move emails, webhooks and invoices in turn behind routing flags. Keep days 14-15 in reserve; if time runs short, finish the outbox and postpone the remaining cutovers.",
          "Keep Redis and its workers for two weeks and until delayed jobs have drained. Roll back by switching the publish destination while both brokers drain. Never switch off the outbox insert.",
          "Separately, confirm that RDS is Multi-AZ and schedule tuning or a resize within the next few months. Once the on-premises edition is contracted, run the task tests against its broker in CI."
        ],
        "alternatives": [
          "The outbox with hardened Redis, if emails and webhooks can be lost or replayed.",
          "The outbox with Celery on RabbitMQ quorum queues, managed on AWS, if both editions must share one broker."
        ],
        "verification": [
          "Kill the application around commit, the relay after publishing and a worker mid-job, then force an RDS failover. Every committed order ends with one invoice, and no rolled-back order has any.",
          "Stop the relay: a page arrives within five minutes and names the outbox.",
          "Sustain 1,200 jobs a second in staging with the real mix, then drain a 15-minute backlog without harming checkout latency.",
          "An engineer who did not build it rolls one queue back from the runbook within 15 minutes, with no job ids missing."
        ],
        "evidence": ["Only the figures in the request. Projections are arithmetic on them, effort figures are estimates, and product behaviour is from general knowledge, not checked against your versions."],
        "would_change": [
          "PostgreSQL, if most jobs need a transactional enqueue, a resized primary passes the load test and the tasks prove quick to port.",
          "PostgreSQL, if a signed on-premises contract allows no other stateful service and funds the move.",
          "Celery on Redis with the outbox, if the 900 jobs were lost through worker settings and not the broker, or if SQS would need substantial task rewrites."
        ],
        "open_questions": [
          "What share of the jobs are invoices, and how long does the peak last?",
          "How were the 900 lost jobs noticed, and how long did that take?",
          "Do you use long countdowns, priorities, chords or Flower?",
          "Is the on-premises edition a condition of renewal, and who would operate it?"
        ],
        "confidence": "medium",
        "confidence_reason": "The need for a transactional invoice record is firm. The broker choice and schedule depend on a job mix, Celery usage and incident cause that I have not seen."
      }
    business strategist:
    - |
      {
        "summary": "Keep Celery, record invoice jobs in a PostgreSQL outbox inside the order's transaction, and then switch the broker to Amazon SQS. That addresses the losses customers face today within your budget, and leaves an on-premises edition possible without building for it before it is sold.",
        "analysis": "Customers pay for invoices, emails and webhooks that arrive. Losing 900 jobs is a present threat to revenue and trust, while the on-premises edition is a request for 18 months from now. Spend the three weeks on the first and keep the second open.\n\nNeither SQS nor Redis can join an order's transaction, so every option needs an invoice row committed with the order. With that outbox in place, the broker decides what happens to everything else. Redis is cheapest to keep and runs anywhere, but its asynchronous replication can lose queued jobs again. SQS stores accepted jobs durably and lets you keep your Celery tasks. At roughly $0.40 per million requests, from memory, and three requests a job, it would cost about $1,250 a month if today's peak ran all day, and about $310 at a quarter of that, before retries and empty polls.\n\nPostgreSQL has the best product story: one queue for both editions and one fewer service for the customer to run. But it probably means replacing Celery, which I doubt fits three engineer-weeks, and it adds load to the database that takes orders. If CPU follows traffic, that database reaches 80% in five months and 100% in nine without any queue.\n\nThe belief with the least behind it is that the customer needs true on-premises software and will pay what it costs. They may want isolation or data residency that their own AWS account would provide. They may also leave for a competitor who offers self-hosting, so the request needs a prompt commercial answer. If they sign, Celery can use RabbitMQ there. Supporting a second broker is a real cost, but small beside installers, upgrades and remote support, and it belongs in the contract price.",
        "choice": "Amazon SQS",
        "scores": {"PostgreSQL": 2, "Amazon SQS": 4, "Celery on Redis": 3},
        "conditions": ["Invoice jobs are written to an outbox in the order's transaction and processed idempotently.", "Celery stays, with no SQS-specific task code.", "An early trial shows that your tasks and retry delays work on SQS within the budget."],
        "assumptions": ["Orders live in the RDS primary, and invoices are a minority of the jobs.", "A job record committed with the order, and dispatched shortly after, meets the constraint.", "Lost emails and webhooks matter to customers.", "The on-premises edition is not contracted and would have its own budget."],
        "risks": ["Long retry delays or reliance on Celery events could make the switch overrun; Redis may still be needed for results or locks.", "Redelivery can duplicate emails and webhooks, and jobs outside the outbox can still be lost between commit and publish.", "An underpriced on-premises edition could absorb much of the team, while refusing it could put 30% of revenue at risk.", "Database capacity needs money and time within months under every option."],
        "recommendations": ["Days 1-2: establish why the jobs were lost, recover unbilled orders and tell affected customers. Count jobs by type and try a real webhook task on SQS.", "Days 3-8: ship the outbox, relay, unique invoice key and an alert for orders without invoices.", "Days 9-13: test failures, then move one job type at a time behind a flag. Keep two days in reserve, and postpone the switch if the outbox needs them.", "Within 90 days, have the account owner establish why the customer wants on-premises, which dependencies they allow and how it affects renewal. Seek a paid pilot or multi-year commitment before building.", "Budget separately for database tuning or a larger instance this quarter."],
        "alternatives": ["The outbox with hardened Redis, if the switch does not fit and the business accepts occasional loss of other jobs.", "Celery on RabbitMQ with quorum queues in both editions, if on-premises is signed soon and one broker is worth the extra operating work."],
        "verification": ["Kill the application, relay and workers under load in staging: each committed order gets one invoice, and rolled-back orders get none.", "Enqueued counts match completed and recorded failed jobs for a month, and the SQS bill matches the estimate.", "A written, priced decision on the on-premises edition exists within 90 days."],
        "evidence": ["The figures in the request and arithmetic on them. Product behaviour and prices are from general knowledge, and effort figures are estimates."],
        "would_change": ["PostgreSQL, if a signed contract allows no other stateful service and funds the port, and a load test shows headroom.", "Celery on Redis with the outbox, if other jobs are expendable or already replayable, or if the loss came from worker settings."],
        "open_questions": ["When does the large customer renew, and is on-premises a condition?", "Do other prospects want it, or competitors offer it?", "What delivery have you promised, and whose jobs were lost?", "What is the average job rate?"],
        "confidence": "medium",
        "confidence_reason": "The need for a transactional invoice record is firm. The broker choice depends on a job mix, Celery usage and a customer commitment that I have not seen."
      }
  review:
    backend engineer:
    - |
      {
        "summary": "I found nothing that overturns SQS with an invoice outbox, and the capacity and cost arithmetic holds. The plans share an unmeasured job mix and miss several ways to lose or repeat work after the broker has delivered it; my points on Celery come from general knowledge, not your code.",
        "responses": [
          {"point": "p3d5752", "stance": "confirm", "reason": "I checked the arithmetic: yearly doubling takes 60% CPU to 80% in 5.0 months and 100% in 8.8, and 400 jobs a second to about 1,130 in 18 months. That CPU follows traffic remains an assumption, as the answer says."},
          {"point": "pc0a129", "stance": "park", "reason": "The request gives no job mix, yet all three answers need invoices to be a minority. If most jobs pass through the outbox, the primary carries a queue's writes anyway and the main argument against PostgreSQL weakens. Count them first."},
          {"point": "p3bc8ea", "stance": "confirm", "reason": "The cost calculation holds at its recalled price: 400 jobs a second at three requests each is about 3.1 billion requests in 30 days, or $1,244. I did not check the price. Its plan should also adopt the other answers' rule that an outbox row stays open until the invoice exists, since deleting on publish would leave invoices exposed while Redis is still the broker."}
        ],
        "risks": [
          "The commit-to-publish gap recurs after the invoice is created. If the worker commits the invoice, closes the row and crashes before publishing its email, the customer never receives it, while every proposed order-to-invoice check passes. Record follow-up jobs in the invoice's transaction.",
          "Dead-letter queues will not catch ordinary task failures by themselves. Celery acknowledges tasks that raise by default, even with late acknowledgement, and retry() publishes a new message with a fresh receive count. Test an always-failing task and a killed worker child process, and review task_acks_on_failure_or_timeout and task_reject_on_worker_lost.",
          "Resending overdue rows cannot distinguish a lost job from one waiting in a backlog. During a worker outage it multiplies messages, and a cap counted on publishes can exhaust invoices that never ran. Count executions separately from publishes.",
          "The visibility timeout starts when a message is received, including time spent in a worker's prefetch buffer. Slow webhooks can make short jobs behind them run twice. Keep prefetch low and set the timeout on the actual queues.",
          "Publishing to SQS is an HTTPS call, typically slower than a Redis write. Requests that enqueue many jobs in a loop will slow down, and a timed-out publish may still have succeeded. Measure request latency and keep job ids stable across retries.",
          "No plan checks payload sizes. An attachment that Redis accepts may exceed the SQS limit after encoding. Send ids, and ensure that one rejected message cannot block a relay batch.",
          "Handlers that swallow exceptions or ignore a webhook's error status lose work under any broker. No plan audits them."
        ]
      }
    operations engineer:
    - |
      {
        "summary": "Celery on SQS with an invoice outbox holds up, but two of the plans move live traffic before their alerts and failure drills exist. None rehearses a rollback or sizes recovery from a backlog, and all depend on an unmeasured share of invoice jobs.",
        "responses": [
          {"point": "pb2d501", "stance": "challenge", "mechanism": "missing-assumption", "reason": "I dispute the rollout order, not the choice. The outbox goes live in week 1 and every queue moves in week 2, but alerts and drills come in week 3. That assumes existing monitoring will catch failures meanwhile. The relay is new, and the answer itself notes that SQS removes Celery events, so a stalled relay could stop all invoices while the queues look empty. Ship the outbox alert with the outbox, and queue alerts and drills before the first cutover.", "quote": "Week 3: alert on the oldest open outbox row, queue age and failed jobs, then run the drills."},
          {"point": "p64fd7e", "stance": "challenge", "mechanism": "missing-assumption", "reason": "I dispute the schedule, not the choice. Queues move on days 8-11, before any alert or drill, so postponing the cutover is no longer possible when the final days run short: monitoring is what gets cut. The only planned alert covers invoices, so stopped email or webhook workers would page nobody. Add an age alert per queue and make alerts and drills a gate for the cutover.", "quote": "Days 12-15: run failure drills, alert on the oldest unfinished invoice and keep the rest in reserve."},
          {"point": "p3bc8ea", "stance": "challenge", "mechanism": "missing-assumption", "reason": "The order of work is right, but the estimate assumes that emails and webhooks need no new monitoring. Its only alert is for orders without invoices, and no time goes to queue-age alerts, failed-job handling or replacing Celery events. Comparing counts over a month would not wake anyone when webhook workers stop. That work would probably use up the two reserve days.", "quote": "Days 3-8: ship the outbox, relay, unique invoice key and an alert for orders without invoices."},
          {"point": "p3d5752", "stance": "confirm", "reason": "I checked the arithmetic: 60% doubling yearly reaches 80% in 5.0 months and 100% in 8.8. That CPU grows in proportion to traffic remains an assumption, as the answer says."},
          {"point": "pf627ae", "stance": "park", "reason": "The request gives no job mix, and all three answers assume that invoices are a minority. Inserting, leasing and closing an outbox row costs about as many writes as a PostgreSQL queue job. If invoices dominate, or their follow-up emails also use the outbox, much of the load advantage goes. Count jobs by type first."}
        ],
        "risks": [
          "Routing flags are not a tested rollback. Switching back to Redis leaves accepted jobs in SQS, so both sets of workers must run until it drains, and the outbox insert must stay on. Keep Redis for two weeks and have an engineer who did not build the change rehearse this.",
          "Nobody makes the relay redundant, although every invoice passes through it. Run two supervised instances and check that they reconnect after an RDS failover.",
          "Nobody sizes recovery. A 15-minute stall at peak leaves 360,000 jobs, an hour's drain with 25% spare worker capacity if the peak continues. Scaling workers on queue depth can then overload a primary already at 60% CPU. Cap concurrency and test checkout latency during a drain.",
          "SQS deletes messages when retention expires, after four days by default and 14 at most. Dead letters expire too. Set retention deliberately, give failed jobs an owner and write down how to replay them.",
          "No plan limits webhooks per destination. One slow customer endpoint can occupy all webhook workers, and a database table of delayed retries turns that outage into writes on the primary.",
          "On premises, the team would support RabbitMQ without running it daily, possibly with no access to the site or CloudWatch. Keep core alerts in application metrics and the outbox, and test that broker's failover before shipping."
        ]
      }
    business strategist:
    - |
      {
        "summary": "I found nothing that overturns SQS with an invoice outbox. But all three depend on the large customer accepting a different broker on premises, nobody is assigned to ask them, and none puts a figure on the running cost.",
        "responses": [
          {"point": "p3d5752", "stance": "confirm", "reason": "I checked the arithmetic: yearly doubling takes 60% CPU to 80% in about five months and 100% in about nine. Whether CPU really follows traffic is unmeasured, but the capacity deadline could come well before the on-premises one."},
          {"point": "p986a33", "stance": "park", "reason": "Excluding the on-premises edition and database scaling from the three weeks is reasonable, but the request shows no other budget. If three weeks is all the infrastructure time available this half-year, database capacity competes with the SQS cutover and should come before it, after the outbox."},
          {"point": "pba0271", "stance": "park", "reason": "That lost emails and webhooks matter to customers is plausible, and it is the main reason to pay for SQS over Redis with an outbox. The request gives no complaints, credits or delivery commitments. Last month's support tickets and the customer contracts would settle it cheaply."}
        ],
        "risks": [
          "All three make a different on-premises broker a condition, but no plan checks it with the customer who provides 30% of revenue. The account owner should ask now which dependencies they allow, whether their own AWS account would do and whether renewal depends on it.",
          "The queue is a small part of an on-premises edition. Packaging, upgrades and remote support could absorb much of a four-person team, while refusal gives a self-hosted competitor an opening. Set a decision date and seek a priced commitment before building.",
          "The largest customer would run the broker with which the team has the least production experience. Keep task tests portable from the start, and include second-broker support in the price.",
          "Nobody estimates the SQS bill. At three requests a job and about $0.40 per million, from memory, today's peak sustained is roughly $1,250 a month before retries and empty polls. Average load will be lower, but it doubles yearly and Redis may still have to be paid for.",
          "The plans reconcile last month's invoices but do not identify or tell customers whose emails and webhooks were lost. If the large customer was among them, that may threaten renewal sooner than the lack of an on-premises edition."
        ]
      }
    database engineer:
    - |
      {
        "summary": "SQS with an invoice outbox holds up, and the capacity arithmetic is right. But all our answers rest on the same unmeasured job mix, and these three omit restores, outbox indexing and how to add invoice uniqueness to a live table.",
        "responses": [
          {
            "point": "p7e9463",
            "stance": "confirm",
            "reason": "I traced a crash on each side of the commit. A row in the order's transaction exists exactly when the order does, which no separate publish can guarantee."
          },
          {
            "point": "p278da5",
            "stance": "confirm",
            "reason": "I recomputed the figures: 60% CPU with yearly doubling reaches 80% in five months and 100% in about nine, and a 15-minute stall at peak leaves 360,000 jobs. These are extrapolations, not measurements. Keeping each outbox row until the worker finishes also protects invoices while Redis is still the broker."
          },
          {
            "point": "p3bc8ea",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The choice is sound, but its fallback of postponing the switch protects invoices only if outbox rows stay open until completion and overdue ones are resent. This answer specifies neither. A relay that closes rows on publish would lose invoices in the next Redis failover; the proposed alert would detect that but not repair it.",
            "quote": "Keep two days in reserve, and postpone the switch if the outbox needs them."
          },
          {
            "point": "pf627ae",
            "stance": "park",
            "reason": "The request gives no invoice share, though all three answers assume a minority. An insert, lease, completion and purge make about four writes per outbox job. If a quarter of jobs are invoices and each also records a follow-up email, that is about 800 writes a second, two thirds of the load for which the full PostgreSQL queue was rejected. Count before committing."
          }
        ],
        "risks": [
          "Nobody tests a restore. Point-in-time recovery rewinds orders, the outbox and sequences, but not SQS or invoices already sent. Old messages can then name reused ids, and invoice numbers can be issued twice. Use UUID job ids and rehearse reconciliation with dispatch paused.",
          "Adding the unique invoice key is a live schema change. Existing duplicates fail the build, and a plain index build blocks writes. Resolve duplicates, build concurrently and check that the index is valid before enabling resends.",
          "Nobody specifies outbox indexes or vacuum settings. Polling slows as history grows, and a long-lived snapshot retains dead rows even after pruning. Use a partial index on open rows, tune autovacuum for the table and test the claim plan with a backlog and an old snapshot.",
          "The outbox insert is now part of checkout, so a blocking migration on that table stops orders. Use a short lock_timeout for schema changes and prune in small batches.",
          "Storing long webhook backoffs in the database, as the first answer proposes, puts retry storms back on the primary during a recipient's outage. Limit retries per destination and include that case in the load test."
        ]
      }
  chair:
    chair:
    - |
      {
        "headline": "invoices use a duplicate-safe transactional outbox, Celery tasks pass an SQS trial, and on-premises can use another broker",
        "summary": "Keep Celery and move its broker to Amazon SQS, after first recording each invoice job in a PostgreSQL outbox table within its order's transaction. The outbox meets the invoice constraint, and SQS protects queued emails and webhooks from failover loss without adding their writes to your busy primary.",
        "analysis": "All four seats found that neither Redis nor SQS can join an order's transaction. Only a row committed with the order meets your constraint; a relay then passes that row to Celery.\n\nDatabase, backend and operations estimate that a full PostgreSQL queue would add 1,200 row writes a second to a primary that could saturate in nine months anyway. Every seat doubts that replacing Celery fits three engineer-weeks. Redis with an outbox protects invoices but leaves other jobs exposed to another failover.\n\nBusiness puts today's losses ahead of an on-premises edition that is only requested. That edition could run Celery on RabbitMQ, though the customer's acceptance is unconfirmed.\n\nThe challenges concerned rollout. Operations objected that backend and database moved traffic before alerts and drills, and that business budgeted no monitoring for emails and webhooks. Database objected that business's plan did not keep outbox rows open until completion. The steps below adopt these corrections.\n\nThe weakest shared assumption is that invoices are a small share of jobs. Database calculates that if they are a quarter, each with a follow-up email, the outbox adds about 800 writes a second, eroding much of the advantage over PostgreSQL. Count first: nobody saw code or measured the system.",
        "conditions": [
          "Each invoice job is written to an outbox in its order's transaction and kept until the invoice exists, with a unique key and a handler that is safe to repeat.",
          "An early trial shows that your tasks, workflows and delayed retries work on SQS, given its 12-hour visibility limit, with small changes that fit the three weeks.",
          "Celery stays, with no SQS-specific task code.",
          "The on-premises edition may use a different broker behind Celery."
        ],
        "option_cases": [
          {"option": "Amazon SQS", "case_for": "It stores accepted jobs durably, ends broker failover work and preserves most task code. Queues can move and roll back one at a time.", "case_against": "It still needs an outbox, limits long delays, loses Celery's event monitoring and requires a second broker on premises. At a recalled, unchecked price, it costs about $1,250 a month if today's peak ran all day, before retries and empty polls."},
          {"option": "Celery on Redis", "case_for": "With an outbox, it is the cheapest way to protect invoices, needs no migration and runs on premises.", "case_against": "Asynchronous replication can lose emails and webhooks again. Tracking them all in the outbox would put the full write load on the primary."},
          {"option": "PostgreSQL", "case_for": "It offers the simplest atomic enqueue, one queue for both editions and one fewer service for the customer to run. PostgreSQL itself can handle 400 jobs a second.", "case_against": "Queue writes would reach about 3,400 a second in 18 months and compete with checkout. A separate instance loses the shared transaction, and either route probably means replacing Celery."}
        ],
        "risk_register": [
          {"risk": "The primary reaches 80% CPU in about five months if load tracks traffic; a backlog or retry storm could overload it sooner.", "severity": "HIGH", "mitigation": "Tune or resize it this quarter. Cap worker concurrency and retries per webhook destination.", "raised_by": ["database", "operations", "backend", "business"]},
          {"risk": "Work stops unnoticed because the relay stalls or failed Celery tasks never reach a dead-letter queue.", "severity": "HIGH", "mitigation": "Run two relays, record final failures explicitly, and page on outbox age, each queue's age and orders without invoices.", "raised_by": ["operations", "backend"]},
          {"risk": "Redelivery, expired visibility timeouts or a database restore repeat invoices, emails or webhooks.", "severity": "HIGH", "mitigation": "Use unique invoice keys, UUID job ids and provider idempotency keys. Keep prefetch low, schedule long delays outside SQS and rehearse a restore with dispatch paused.", "raised_by": ["backend", "database", "operations", "business"]},
          {"risk": "Jobs outside the outbox, including an invoice's email, are lost between commit and publish.", "severity": "MEDIUM", "mitigation": "Record invoice follow-ups in the invoice's transaction. Other jobs retain this gap unless they also use the outbox.", "raised_by": ["backend", "database", "operations", "business"]},
          {"risk": "Long delays, replacement monitoring or other uses of Redis push the cutover past the budget.", "severity": "MEDIUM", "mitigation": "Trial SQS first. If time runs short, finish the outbox and postpone the remaining moves.", "raised_by": ["business", "operations"]},
          {"risk": "The customer worth 30% of revenue rejects a second broker, or ends up on one that the team rarely operates.", "severity": "MEDIUM", "mitigation": "Ask which dependencies they allow, price the support into the contract and test that broker's failover before shipping.", "raised_by": ["business", "operations"]}
        ],
        "assumptions": [
          "Orders live in the RDS primary, and jobs needing the outbox are a small share of the total.",
          "A job recorded with the order and dispatched seconds later meets the invoice constraint.",
          "Lost emails and webhooks matter to customers.",
          "Database CPU grows roughly with traffic.",
          "The on-premises edition and database scaling are funded outside the three weeks."
        ],
        "would_change": [
          "PostgreSQL, if most jobs need atomic enqueue or a signed contract allows no other stateful service, given tested headroom and time for the port.",
          "Celery on Redis with the outbox, if the SQS trial shows that the move exceeds the budget.",
          "Celery on Redis with the outbox, if other jobs are expendable or replayable, or worker settings caused the 900 losses."
        ],
        "recommendations": [
          "Days 1-2 of 15 engineer-days: find the cause of the loss, recover unbilled orders and tell affected customers. Count jobs by type, list delays, payload sizes and Celery features, and trial and price SQS.",
          "In parallel, have the account owner ask which on-premises dependencies the customer allows and whether renewal depends on it. Seek a priced commitment within 90 days.",
          "Day 3: resolve duplicate invoices, build the unique index concurrently and check that it is valid.",
          "Days 4-7: ship the outbox, two relays and their alerts on Redis. Close each row in the transaction that creates its invoice, resend overdue rows with backoff, index open rows and prune finished ones.",
          "Days 8-10: create an SQS queue and dead-letter queue per job type. Set retention, visibility timeouts and late acknowledgement for idempotent tasks, and add age alerts and failure records.",
          "Days 11-12, before moving traffic: kill the application, relay and workers in staging and force an RDS failover, expecting one invoice per committed order. Load-test 1,200 jobs a second and rehearse rollback and restore.",
          "Day 13, with two days in reserve: move emails, webhooks and then invoices behind flags. Keep Redis for two weeks and until drained. To roll back, switch the destination, drain both brokers and leave the outbox on.",
          "This quarter, confirm Multi-AZ and tune or resize the primary. If there is no separate budget, business advises doing this after the outbox and before the SQS move."
        ],
        "open_questions": [
          "What share of jobs are invoices, and what is the average job rate?",
          "Were the 900 jobs lost to replication lag, an empty restart or early acknowledgement?",
          "How long is the longest retry delay, and do results, chords or locks need Redis?",
          "What delivery have you promised customers?",
          "Is on-premises a condition of renewal, or would the customer's own AWS account do?"
        ]
      }

# The project, the files and the answers are all model-written.
outcome: 'FAIL: 11 findings (5 critical, 4 high, 2 low), and a veto stands'
files:
  shop/db.py: |
    import sqlite3

    connection = sqlite3.connect("shop.db", check_same_thread=False, isolation_level=None)
    connection.row_factory = sqlite3.Row


    def integer(value):
        return int(value)


    def query_one(sql, *values):
        return connection.execute(sql, values).fetchone()


    def execute(sql, *values):
        connection.execute(sql, values)
  shop/refunds.py: |
    """Refunds, called by the HTTP layer with the signed-in user."""
    import logging

    from shop import db, gateway

    log = logging.getLogger(__name__)


    def find_order(order_id):
        return db.query_one(f"SELECT * FROM orders WHERE id = {db.integer(order_id)}")


    def refund(user, order_id, amount):
        order = find_order(order_id)
        if order is None:
            return {"error": "no such order"}
        if order["refunded"] + amount > order["total"]:
            return {"error": "more than was paid"}
        log.info("refunding %s to card %s", amount, order["card_number"])
        for _ in range(3):
            try:
                gateway.send(order["card_number"], amount)
                break
            except TimeoutError:
                continue
        db.execute("UPDATE orders SET refunded = ? WHERE id = ?", order["refunded"] + amount, order_id)
        return {"ok": True}
  .council/s/CONTEXT.md: |
    ---
    mode: review
    examine: false
    artifacts: [shop/refunds.py]
    seats: [security, backend, testing, {name: colleague, runtime: file}]
    ---
    Review the new refund endpoint before it ships on Thursday.
  .council/s/colleague.md: |
    # Anmerkungen zur Erstattung

    ## Befunde

    ### KRITISCH: Jeder Nutzer kann fremde Bestellungen erstatten
    `user` wird in `refund` nie benutzt (shop/refunds.py:13).

    ### LOW: Fehlermeldungen sind nicht übersetzt

    ## Gut gelöst
    - Das UPDATE benutzt Parameter.
answers:
  transcription:
    transcriber:
    - |
      {
        "summary": "KRITISCH: Jeder Nutzer kann fremde Bestellungen erstatten; `user` wird in `refund` nie benutzt. LOW: Fehlermeldungen sind nicht übersetzt.",
        "findings": [
          {
            "severity": "CRITICAL",
            "title": "Jeder Nutzer kann fremde Bestellungen erstatten",
            "file": "shop/refunds.py",
            "line": 13,
            "description": "`user` wird in `refund` nie benutzt (shop/refunds.py:13).",
            "original": "### KRITISCH: Jeder Nutzer kann fremde Bestellungen erstatten\n`user` wird in `refund` nie benutzt (shop/refunds.py:13)."
          },
          {
            "severity": "LOW",
            "title": "Fehlermeldungen sind nicht übersetzt",
            "original": "### LOW: Fehlermeldungen sind nicht übersetzt"
          }
        ],
        "not_findings": ["- Das UPDATE benutzt Parameter."]
      }
  opinion:
    test engineer:
    - |
      {
        "summary": "Do not ship this as it is: it never checks who is asking, can pay a refund several times, reports success when every attempt times out, and logs card numbers. The material contains no tests.",
        "analysis": "I traced shop/refunds.py and read shop/db.py in the project folder. A happy-path test with a gateway mock that always succeeds would pass with every defect below present. The tests need a real temporary SQLite database and a fake gateway that keeps a ledger and can time out either before or after paying. Assert that money paid equals money recorded and never exceeds the order total. db.py opens shop.db on import, so the fixture must isolate that connection.\n\nThe f-string in find_order is not SQL injection: db.integer calls int(), so only an integer reaches the query. The connection is in autocommit mode, so no commit is missing, but nothing makes the check and update atomic either.\n\nThe gateway, HTTP layer and schema were not supplied. The tests below are proposed; I ran none.",
        "findings": [
          {"severity": "CRITICAL", "title": "Any signed-in user can refund any order", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):", "description": "user is never read, and the order is found by id alone. Unless the HTTP layer checks more than sign-in, anyone can trigger refunds on other people's orders, or on their own without approval.", "fix": "Check that this user may refund this order before any side effect.", "test": "Refund Alice's order as Bob. Assert a refusal, an empty gateway ledger and an unchanged row. Pair it with an authorised user who succeeds."},
          {"severity": "CRITICAL", "title": "Retrying after a timeout can pay the refund up to three times", "file": "shop/refunds.py", "line": 22, "quote": "            gateway.send(order[\"card_number\"], amount)", "description": "A timeout does not mean that the payment failed. The call carries no idempotency key, so if only the reply was lost, the retry pays again while the order records one refund. A client repeating a partial refund request is not recognised either.", "fix": "Store a refund id tied to the client's request and send it as the idempotency key on every attempt. If the gateway has no such key, look up the outcome before resending.", "test": "Have the fake pay and then raise TimeoutError once, deduplicating only by key. Refund 40 and assert that 40 was paid; this code pays 80."},
          {"severity": "CRITICAL", "title": "Concurrent requests pass the same limit check and overwrite each other's total", "file": "shop/refunds.py", "line": 26, "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)", "description": "The check and the write both use a value read before the gateway call, with no lock or transaction. Two simultaneous refunds of 100 on an order of 100 both pay, and the row records only 100.", "fix": "Reserve before sending with UPDATE orders SET refunded = refunded + ? WHERE id = ? AND refunded + ? <= total, and proceed only if one row changed. db.execute must return the row count for this. Release the reservation only on a definite failure.", "test": "Have the fake gateway, on its first call, make a second full refund of the same order before returning. Assert that at most 100 was paid; this code pays 200. This forces the interleaving without threads or sleeps."},
          {"severity": "HIGH", "title": "Three timeouts are recorded and reported as a successful refund", "file": "shop/refunds.py", "line": 25, "quote": "            continue", "description": "When the attempts run out, control falls through to the update and returns ok. The customer may have received nothing, yet the order says refunded and can block a later legitimate attempt.", "fix": "Handle exhaustion explicitly: leave the refund pending, report that outcome and reconcile it with the gateway.", "test": "Make the fake always time out without paying. Assert that the result is not ok and that no refund is marked completed."},
          {"severity": "HIGH", "title": "The card number is written to the log", "file": "shop/refunds.py", "line": 19, "quote": "    log.info(\"refunding %s to card %s\", amount, order[\"card_number\"])", "description": "With INFO enabled, every attempted refund logs the unmasked value that is sent to the gateway, exposing it to anyone who can read the logs or their copies.", "fix": "Log the order and refund ids instead, and prefer a gateway token to a stored card number.", "test": "Set caplog to INFO, refund an order with card 4242424242424242, and assert that a refund record was logged and the number is absent. Without setting the level, the absence check would pass vacuously."},
          {"severity": "HIGH", "title": "Negative, zero and NaN amounts pass the limit check", "file": "shop/refunds.py", "line": 17, "quote": "    if order[\"refunded\"] + amount > order[\"total\"]:", "description": "Only the upper bound is checked. A negative amount reaches the gateway and, if that call returns or times out, lowers refunded and reopens room for more refunds. A float NaN also passes because the comparison is false.", "fix": "Require a positive integer in minor currency units before doing anything else.", "test": "Try -1, 0 and NaN, asserting an error, no gateway call and an unchanged row. Also assert that the exact remaining balance succeeds and one unit more fails."},
          {"severity": "HIGH", "title": "Money is sent before any durable record exists", "file": "shop/refunds.py", "line": 26, "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)", "description": "If the process dies or this write fails after the gateway pays, for example because SQLite is locked, the database shows no refund. The next attempt pays again, even with no concurrency or timeout.", "fix": "Commit a pending refund before sending, mark it completed afterwards, and reconcile any left pending.", "test": "Fail the first database write after the gateway pays, then repeat the request. Assert that the customer was paid once and the refund is recorded."}
        ],
        "verdict": "FAIL",
        "assumptions": ["The HTTP layer authenticates but does not authorise the refund or validate its amount.", "gateway.send moves money and does not deduplicate calls itself.", "card_number holds a real card number, and requests can overlap."],
        "evidence": ["shop/refunds.py, lines 1-27", "shop/db.py, lines 1-16, read in the project folder"],
        "would_change": ["Fixes, with the tests above failing before and passing after.", "Tested authorisation and validation in the HTTP layer would remove those two findings, but not the verdict."],
        "open_questions": ["Does the gateway support idempotency keys, and does it report a decline by raising or through the return value that this code ignores?", "Who is meant to be allowed to refund?", "Do tests exist outside the material supplied?"],
        "confidence": "high",
        "confidence_reason": "The false success and the race follow directly from the code. The reach of the other findings depends partly on the unseen gateway and HTTP layer."
      }
    backend engineer:
    - |
      {
        "summary": "Do not ship this as it stands. It never checks who owns the order, can pay the same refund several times, records a refund as successful when every attempt timed out, and logs the card number.",
        "analysis": "On the normal path, refund() reads the order, checks the remaining balance, logs the card number, sends money and then writes a new refunded total. The user argument is never read, and amount is checked only against an upper bound.\n\nWith each step failing: a gateway timeout leaves the outcome unknown, but the code sends again with nothing to identify the repeat. After three timeouts it carries on to the UPDATE and returns ok. If the process dies or the UPDATE fails after a successful send, the database holds no trace of the payment. Two overlapping requests can both pass the balance check, since shop/db.py uses autocommit and nothing reserves the amount.\n\nThe f-string on line 10 is not SQL injection: db.integer returns int(value). That conversion applies only to the SELECT, though. The UPDATE binds the original value, so the two statements can disagree about which order is meant.\n\nOne redesign covers most of this. Validate and authorise, then atomically reserve the amount and insert a pending refund with a unique key. Call the gateway with that key, and mark the refund succeeded or failed only on a definite answer. Reconcile anything left pending. I read the code but did not run it, and I could not see the gateway or HTTP layer.",
        "findings": [
          {
            "severity": "CRITICAL",
            "title": "Any signed-in user can refund any order",
            "file": "shop/refunds.py",
            "line": 13,
            "quote": "def refund(user, order_id, amount):",
            "description": "user is never used, and the order is looked up by id alone. Unless the HTTP layer also authorises the action, a customer can step through integer ids and trigger refunds on other people's orders. The money goes to each order's card, at the shop's expense.",
            "fix": "Before any side effect, require that the user is entitled to refund this order, as its owner if policy allows that or through a staff permission. Answer the same way for missing and forbidden orders.",
            "test": "Refund user A's order as user B. Assert an error, no gateway call and an unchanged refunded total."
          },
          {
            "severity": "CRITICAL",
            "title": "Retrying after a timeout can pay the refund up to three times",
            "file": "shop/refunds.py",
            "line": 22,
            "quote": "            gateway.send(order[\"card_number\"], amount)",
            "description": "A timeout can happen after the gateway has paid. Each retry passes only a card and an amount, so nothing distinguishes it from a new refund. Up to three payments go out while one is recorded. A client that repeats a partial refund request after losing the response is also paid again.",
            "fix": "Require an idempotency key for each refund request, store it under a unique constraint and pass it on every gateway attempt. If the gateway has no such facility, do not resend after a timeout until the first attempt's outcome is known.",
            "test": "Use a fake gateway that pays and then raises TimeoutError on its first call. Assert exactly one payment, including after the same request is submitted again."
          },
          {
            "severity": "CRITICAL",
            "title": "Concurrent requests bypass the refund limit and overwrite each other's totals",
            "file": "shop/refunds.py",
            "line": 17,
            "quote": "    if order[\"refunded\"] + amount > order[\"total\"]:",
            "description": "The check and the write are separate, with a network call between them. Two requests for 100 on an order of 100 both read refunded = 0, both pay, and both write 100 on line 26. The shop pays 200 and records 100. A double click can trigger this on any server with more than one thread or worker.",
            "fix": "Reserve before sending with UPDATE orders SET refunded = refunded + ? WHERE id = ? AND refunded + ? <= total, and proceed only if one row changed. db.execute must return the row count. Use a connection per request for transactions, as db.py currently shares one across threads.",
            "test": "Hold one full refund inside a fake gateway while a second runs. Assert that the second is rejected and the total paid does not exceed the order total."
          },
          {
            "severity": "CRITICAL",
            "title": "The UPDATE uses the unconverted order id, so a refund can be paid without being recorded",
            "file": "shop/refunds.py",
            "line": 26,
            "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)",
            "description": "The lookup uses int(order_id), while the UPDATE binds order_id as received. The string \"1_0\" or the JSON number 10.5 finds order 10, but matches no row in the UPDATE. The money is sent, refunded stays unchanged and the result is ok, so a full refund can be repeated without limit. This is reachable unless the HTTP layer converts the id to an integer first.",
            "fix": "Validate the id once on entry, use order[\"id\"] for all later statements, and check that exactly one row changed.",
            "test": "Against real SQLite, request a full refund of order 10 twice using \"1_0\", then using 10.5. Assert that the ids are rejected, or that only one payment is made and recorded."
          },
          {
            "severity": "HIGH",
            "title": "Three timeouts are recorded and reported as a successful refund",
            "file": "shop/refunds.py",
            "line": 24,
            "quote": "        except TimeoutError:",
            "description": "When all attempts time out, the loop simply ends, refunded is increased and the caller receives ok. During a gateway outage customers may get no money, and a later attempt at a full refund is refused as more than was paid. The timeouts are not logged.",
            "fix": "Handle exhausted retries explicitly. Keep the refund pending, return a pending result, log the failure and reconcile with the gateway before marking it succeeded or releasing the reservation.",
            "test": "Make the gateway always raise TimeoutError. Assert that the result is not ok and the refund is pending rather than completed."
          },
          {
            "severity": "HIGH",
            "title": "The card number is written to the log",
            "file": "shop/refunds.py",
            "line": 19,
            "quote": "    log.info(\"refunding %s to card %s\", amount, order[\"card_number\"])",
            "description": "With INFO logging enabled, each refund copies the unmasked value that is sent to the gateway into the logs. If it is a real card number, everyone with access to logs or their backups can read it.",
            "fix": "Log the order id, refund id, user and amount instead. Prefer a gateway token or payment reference to storing the card number.",
            "test": "Capture logs at INFO during a refund and assert that the card number does not appear."
          },
          {
            "severity": "HIGH",
            "title": "Negative, zero and non-finite amounts pass the balance check",
            "file": "shop/refunds.py",
            "line": 17,
            "quote": "    if order[\"refunded\"] + amount > order[\"total\"]:",
            "description": "Only the upper bound is checked. A negative amount reaches the gateway and, if that call returns or times out three times, lowers refunded and makes room for further refunds. NaN also passes because the comparison is false. A string amount raises TypeError. How the gateway treats these values is unknown.",
            "fix": "Require a positive integer in minor currency units, excluding booleans, before doing anything else. Add a database constraint that keeps refunded non-null and between zero and total.",
            "test": "Try -1, 0, NaN, True and \"10\". Each should give a validation error with no gateway call and no database change."
          },
          {
            "severity": "HIGH",
            "title": "Money is sent before anything is recorded",
            "file": "shop/refunds.py",
            "line": 26,
            "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)",
            "description": "This is the only write. A crash, a locked database or a connection reset after the gateway has paid leaves the order looking unrefunded. The caller sees a failure and can be paid again, and there is no refund record to reconcile.",
            "fix": "Commit a pending refund record before calling the gateway, store the gateway's reference afterwards, and run a job that resolves and alerts on old pending records.",
            "test": "Let the gateway pay, then make the following database write fail. Assert that a pending record survives and recovery completes it without a second payment."
          },
          {
            "severity": "LOW",
            "title": "A malformed order id raises instead of returning an error",
            "file": "shop/refunds.py",
            "line": 10,
            "quote": "    return db.query_one(f\"SELECT * FROM orders WHERE id = {db.integer(order_id)}\")",
            "description": "int() raises ValueError for \"abc\" or an empty string, and TypeError for None. Unless the HTTP layer handles these, bad input becomes a server error. No money moves.",
            "fix": "Validate the id on entry and return a client error.",
            "test": "Pass \"abc\", \"\" and None, and assert a validation error for each."
          }
        ],
        "verdict": "FAIL",
        "assumptions": [
          "The HTTP layer authenticates, as the docstring says, but does not authorise refunds or validate the arguments.",
          "gateway.send moves money, and can time out after doing so.",
          "The server can handle requests concurrently."
        ],
        "evidence": [
          "shop/refunds.py, lines 1-27, as given in the context pack",
          "shop/db.py, read in the working folder: autocommit and a shared connection on line 3, int(value) on line 8, and no row count returned by execute on lines 15-16"
        ],
        "would_change": [
          "HTTP code that enforces refund permission and strict argument types would remove or lower the authorisation, id and amount findings. The false success and the unrecorded payment would still block release.",
          "Evidence that card_number holds a harmless token would lower the logging finding."
        ],
        "open_questions": [
          "Does the gateway support idempotency keys and looking up a refund's status?",
          "Does gateway.send report a decline by raising or by returning a value? Its return value is ignored, so a returned decline would be recorded as success.",
          "Does gateway.send set a timeout, and does it raise the built-in TimeoutError?",
          "Should customers be able to refund their own orders without approval?"
        ],
        "confidence": "high",
        "confidence_reason": "The blocking defects follow directly from the two files I read. Whether some of the others can be exploited depends on HTTP and gateway code that was not available."
      }
    security analyst:
    - |
      {
        "summary": "Do not ship this as it is. It never checks who may refund an order, can pay out more than once through concurrency or retries, records success when every attempt times out, accepts negative amounts and logs card numbers.",
        "analysis": "The HTTP layer supplies a signed-in user, but refund never uses it. The order id and amount then reach a payment call with only an existence check and an upper bound. The money goes to the order's card, so an attacker gains by refunding their own purchases, repeatedly if they race requests, and can harm the merchant by refunding other people's.\n\nThe payment faults call for one design: authorise and validate, atomically reserve the amount in a durable refund record, send with that record's idempotency key, and mark it complete only on confirmation. Unknown outcomes stay pending until reconciled.\n\nI do not report SQL injection on line 10: the value passes through db.integer, which presumably returns an integer or raises, and the update is parameterised. I could not see db, gateway or the HTTP layer, so protections they may provide are unverified.",
        "findings": [
          {"severity": "CRITICAL", "title": "Any signed-in user can refund any order", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):", "description": "user is never read, and the order is fetched by id alone. Unless the HTTP layer enforces more than the sign-in described, any account can trigger refunds on other customers' orders, or refund its own without any approval or eligibility check.", "fix": "Before any side effect, require refund permission for this order: an authorised staff role, or ownership plus eligibility. Give the same response for missing and forbidden orders.", "test": "User B requests a refund of user A's order. Assert refusal, no gateway call and no database change."},
          {"severity": "CRITICAL", "title": "Concurrent requests bypass the refund limit", "file": "shop/refunds.py", "line": 17, "quote": "    if order[\"refunded\"] + amount > order[\"total\"]:", "description": "The read, check, payment and write are not atomic. Two simultaneous requests for 100 on an order of 100 both read refunded = 0 and both pay. Line 26 writes 100 both times, so the cardholder receives 200 and the record hides the excess.", "fix": "Before sending, reserve the amount with a conditional increment that requires refunded + amount <= total, and proceed only if one row changed. Commit a pending refund record in the same transaction.", "test": "Start two full refunds together against a real database with a slow fake gateway. Assert one payment and a matching recorded total."},
          {"severity": "CRITICAL", "title": "Retrying after a timeout can pay the same refund three times", "file": "shop/refunds.py", "line": 22, "quote": "            gateway.send(order[\"card_number\"], amount)", "description": "A timeout does not mean the gateway rejected the payment. If it paid and the response was lost, the loop sends again with no idempotency key or refund reference. Up to three payments are made and one is recorded.", "fix": "Persist an idempotency key per logical refund and reuse it on every retry, including client retries. If the gateway has no such support, establish the outcome before resending.", "test": "Have a fake gateway pay and then raise TimeoutError on the first call. Assert that only one payout occurs."},
          {"severity": "HIGH", "title": "Three timeouts are recorded and reported as a successful refund", "file": "shop/refunds.py", "line": 26, "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)", "description": "When all attempts time out, the loop ends normally, the total is updated and ok is returned. The customer may have received nothing, while the recorded amount can block another attempt.", "fix": "Mark completion only on gateway confirmation. On exhaustion, return a pending status, keep the reservation and reconcile with the gateway.", "test": "Make every send time out. Assert that the response is not ok and the refund is pending rather than complete."},
          {"severity": "HIGH", "title": "Negative and malformed amounts pass the limit check", "file": "shop/refunds.py", "line": 17, "quote": "    if order[\"refunded\"] + amount > order[\"total\"]:", "description": "Only an upper bound is checked, so negative amounts, zero and float NaN reach the gateway. If a negative send returns without raising or times out three times, the refunded total falls and reopens the allowance for another refund. Whether money also moves depends on the gateway.", "fix": "Require a positive integer in minor units, or a finite positive Decimal at the currency's precision, before any side effect.", "test": "Submit -100, 0, NaN and a string. Assert a validation error with no gateway call or write."},
          {"severity": "HIGH", "title": "The card number is written to the log", "file": "shop/refunds.py", "line": 19, "quote": "    log.info(\"refunding %s to card %s\", amount, order[\"card_number\"])", "description": "With INFO logging enabled, each refund exposes the unmasked card_number to anyone who can read logs or their copies. It is the same value used to send money, so it appears to be a full card number or a usable payment token.", "fix": "Log the order id, refund id, acting user and amount instead. Purge any real numbers already logged, and use the gateway's original payment reference for refunds.", "test": "Capture logs at INFO during a refund and assert that the card number is absent."},
          {"severity": "HIGH", "title": "A failure after payment leaves no durable record of the refund", "file": "shop/refunds.py", "line": 26, "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)", "description": "The first database write comes after the money is sent. If the process dies or this update fails, the order remains fully refundable and a repeated request pays again, without any concurrency or gateway timeout.", "fix": "Commit a pending refund before sending, and recover unfinished records using their original idempotency keys.", "test": "Fail the write that follows a successful send, then repeat the request. Assert one payout and a reconciled record."}
        ],
        "verdict": "FAIL",
        "assumptions": ["The HTTP layer authenticates only, and order_id and amount come from the request.", "db.integer returns an integer or raises.", "No outer lock serialises refunds, and gateway.send does not deduplicate separate calls."],
        "evidence": ["shop/refunds.py, lines 1-27, as given in the context pack; read, not run"],
        "would_change": ["Authorisation, amount validation or locking shown in the caller would reduce or remove the matching findings.", "Fixes with the tests above passing would lift the veto."],
        "open_questions": ["Who is meant to be able to issue refunds?", "Does gateway.send raise on a decline, or return a status that this code ignores?", "Is card_number a full card number, and how is it protected in storage?"],
        "confidence": "high",
        "confidence_reason": "The faults are visible in the control flow. Unseen layers could mitigate some, but not the false success after three timeouts.",
        "veto": "This must not ship while any signed-in account can trigger a payout on any order with no authorisation check.",
        "veto_finding": "Any signed-in user can refund any order"
      }
  review:
    security analyst:
    - |
      {
        "summary": "My veto stands: nothing in refunds.py or db.py authorises a refund. Having now read db.py, I also confirm Answer 1's order-id mismatch, which allows unlimited repeat payouts if the raw id reaches this function, and I agree there is no SQL injection. I checked by reading and ran none of this code.",
        "responses": [
          {"point": "p313c9c", "stance": "confirm", "reason": "user appears only in the signature, and the lookup filters on id alone. The docstring promises sign-in, not permission. pa15c81 and pc1fa7b report this same defect.", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):"},
          {"point": "pa15c81", "stance": "confirm", "reason": "There is no permission check. The mention of one's own orders matters: money goes to the order's card, so that is where an attacker profits, and an ownership check alone would not stop it.", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):"},
          {"point": "pc1fa7b", "stance": "confirm", "reason": "Correct: refund never uses user. It duplicates p313c9c.", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):"},
          {"point": "pa56270", "stance": "confirm", "reason": "db.integer is int(value), which maps both \"1_0\" and 10.5 to 10. The UPDATE binds the original value, which SQLite does not match to id 10, and db.execute ignores the row count. A customer can repeatedly refund their own order with no race and no record, even after an ownership check is added. A route that converts the id to an integer would block it. Use order[\"id\"] and require one changed row.", "file": "shop/refunds.py", "line": 26, "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)"},
          {"point": "pbf7083", "stance": "confirm", "reason": "The connection is in autocommit mode and shared between threads, and no lock spans the read, payment and write. A cardholder can send parallel requests and be paid for each. p8fa82f is the same defect.", "file": "shop/db.py", "line": 3, "quote": "connection = sqlite3.connect(\"shop.db\", check_same_thread=False, isolation_level=None)"},
          {"point": "p58ce5b", "stance": "confirm", "reason": "Each attempt passes only a card and an amount, so nothing identifies a retry after a payment whose reply was lost. pa1aa0f is the same defect.", "file": "shop/refunds.py", "line": 22, "quote": "            gateway.send(order[\"card_number\"], amount)"},
          {"point": "p2c1acf", "stance": "confirm", "reason": "After the third timeout, control falls through to the UPDATE and returns ok. p583bc8 is the same defect.", "file": "shop/refunds.py", "line": 24, "quote": "        except TimeoutError:"},
          {"point": "p3f43c8", "stance": "confirm", "reason": "The value used to send money is logged unmasked at INFO, exposing it to log readers. p3ef4d4 is the same defect.", "file": "shop/refunds.py", "line": 19, "quote": "    log.info(\"refunding %s to card %s\", amount, order[\"card_number\"])"},
          {"point": "pe09129", "stance": "confirm", "reason": "Negative values, zero and float NaN all pass the only comparison. The effect depends on the unseen gateway, so HIGH is fair. p32b27d is the same defect.", "file": "shop/refunds.py", "line": 17, "quote": "    if order[\"refunded\"] + amount > order[\"total\"]:"},
          {"point": "p48fd75", "stance": "confirm", "reason": "The only write follows the payment, so a crash or failed write leaves the amount refundable again. pc13062 is the same defect.", "file": "shop/refunds.py", "line": 26, "quote": "    db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)"},
          {"point": "pf1e035", "stance": "confirm", "reason": "int raises on these inputs before any query or payment, and nothing here catches it. LOW is right.", "file": "shop/db.py", "line": 8, "quote": "    return int(value)"},
          {"point": "pe66fb8", "stance": "challenge", "mechanism": "missing-assumption", "reason": "Untranslated errors are a defect only if localisation is required and these strings reach users unchanged. Nothing in the material shows either; the HTTP layer or client may map them."}
        ],
        "risks": [
          "If card_number is a real card number, db.py shows that it is read from an ordinary SQLite file with no decryption step. Anyone who can read shop.db or an unencrypted copy gets the stored cards. Fixing the log leaves that exposure, so tokenising and removing stored numbers would be required rather than merely preferred.",
          "The proposed client idempotency keys are untrusted input too. Scope each to the caller, bind it to the order and amount, and authorise before returning a stored result. Otherwise a reused key can reveal or suppress another refund, or be recorded with a different amount from the one paid."
        ]
      }
    test engineer:
    - |
      {
        "summary": "The endpoint should not ship. I reproduced the substantive findings by running the real refunds.py and db.py against in-memory SQLite, with an assumed orders table and a fake gateway; that includes the order-id mismatch only Answer 3 found. The real gateway and HTTP layer remain unseen.",
        "responses": [
          {"point": "pb467db", "stance": "confirm", "reason": "refund(None, 10, 100) paid 100 and returned ok, so the user plays no part. p313c9c and pc1fa7b are the same defect.", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):"},
          {"point": "p313c9c", "stance": "confirm", "reason": "The same run confirms this. Pair the proposed test with an authorised user who succeeds, or code that refuses everybody will pass it."},
          {"point": "pc1fa7b", "stance": "confirm", "reason": "user is never read, and even None gets a refund. This duplicates pb467db."},
          {"point": "pa56270", "stance": "confirm", "reason": "On order 10 with a total of 100, two full refunds using \"1_0\" both returned ok, paid 200 and left refunded at 0. So did 10.5. The ordinary string \"10\" was recorded correctly, so a routine string-id test would miss it. It is reachable unless the HTTP layer converts the id first.", "file": "shop/refunds.py", "line": 26, "quote": "db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)"},
          {"point": "p4ad913", "stance": "confirm", "reason": "Starting a second full refund from inside the first gateway call paid 200 and recorded 100. Use that forced interleaving as the test: the proposed slow gateway depends on timing and can pass on broken code."},
          {"point": "pbf7083", "stance": "confirm", "reason": "The same race as p4ad913, reproduced. Holding the first call inside the gateway is the reliable test."},
          {"point": "p7265ea", "stance": "confirm", "reason": "With a fake that pays and then times out, one refund of 40 paid 120 and recorded 40.", "file": "shop/refunds.py", "line": 22, "quote": "gateway.send(order[\"card_number\"], amount)"},
          {"point": "p58ce5b", "stance": "confirm", "reason": "The same defect as p7265ea. The resubmission test must use a partial amount, or the balance check will reject the repeat and hide missing idempotency."},
          {"point": "p390206", "stance": "confirm", "reason": "With every attempt timing out unpaid, the call returned ok and recorded 100. The next attempt was refused as 'more than was paid'."},
          {"point": "p2c1acf", "stance": "confirm", "reason": "The same defect as p390206, reproduced. It needs no assumption about the HTTP layer."},
          {"point": "pa7ffb8", "stance": "confirm", "reason": "With a fake that accepts any amount, a refund of -100 let a refund of 200 through on an order of 100. One correction: a string does not pass the check, but raises TypeError at the addition."},
          {"point": "pe09129", "stance": "confirm", "reason": "Negative and NaN amounts reached the gateway. In my nullable column NaN was stored as NULL, and the next valid refund raised TypeError, which supports the proposed NOT NULL constraint."},
          {"point": "p207828", "stance": "confirm", "reason": "At INFO the log contained 'refunding 1 to card 4242424242424242'.", "file": "shop/refunds.py", "line": 19, "quote": "log.info(\"refunding %s to card %s\", amount, order[\"card_number\"])"},
          {"point": "p3f43c8", "stance": "confirm", "reason": "The same defect as p207828. The test should also assert that a refund record was captured, so it cannot pass on an empty log."},
          {"point": "p630524", "stance": "confirm", "reason": "I made the database read-only after the payment. The call raised OperationalError; repeating it once writes were restored left 200 paid and 100 recorded."},
          {"point": "p48fd75", "stance": "confirm", "reason": "The same defect as p630524, reproduced by the same run."},
          {"point": "pf1e035", "stance": "confirm", "reason": "\"abc\" and \"\" raised ValueError, and None raised TypeError. Nothing was paid, so LOW is right."},
          {"point": "pe66fb8", "stance": "challenge", "mechanism": "missing-assumption", "reason": "Untranslated errors are a defect only if localisation is required and these strings reach users unchanged. Nothing supplied shows either, and the finding names no line or failing behaviour."}
        ],
        "risks": [
          "No answer points out that the material contains no tests. Each regression test should be seen to fail on this version before the fix is accepted.",
          "A returned decline appears only as an open question. With a fake that returns False, the code reported ok and recorded 100 with nothing paid. Check the real gateway's decline, timeout and idempotency behaviour in its sandbox; a fake only proves what we assumed about it.",
          "db.py opens shop.db in the working directory on import, in autocommit mode. Tests that do not isolate that connection can alter a real database and depend on each other's order, while mocking db would hide the id mismatch.",
          "The proposed reservation adds a failure that none of the proposed tests covers: a definite decline must release the amount exactly once, and a later valid refund must then succeed."
        ]
      }
    backend engineer:
    - |
      {
        "summary": "The seven defects reported by Answers 1 and 3 hold when traced through the code, and the endpoint should not ship. All three answers missed that the lookup and the update use different forms of the order id, which can allow unlimited unrecorded refunds.",
        "responses": [
          {"point": "pa15c81", "stance": "confirm", "reason": "user appears only in the signature, and the lookup filters by id alone. Only an unseen check in the HTTP layer could prevent this.", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):"},
          {"point": "pb467db", "stance": "confirm", "reason": "The same defect as pa15c81. Nothing between entry and gateway.send checks permission.", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):"},
          {"point": "pc1fa7b", "stance": "confirm", "reason": "The same defect as pa15c81 and pb467db: user is never read. It should be counted once.", "file": "shop/refunds.py", "line": 13, "quote": "def refund(user, order_id, amount):"},
          {"point": "pa1aa0f", "stance": "confirm", "reason": "A TimeoutError repeats the call with only a card and an amount. If the gateway paid before the reply was lost, it can pay up to three times while one refund is recorded.", "file": "shop/refunds.py", "line": 22, "quote": "gateway.send(order[\"card_number\"], amount)"},
          {"point": "p7265ea", "stance": "confirm", "reason": "The same defect as pa1aa0f. No key or refund reference is passed on any attempt.", "file": "shop/refunds.py", "line": 22, "quote": "gateway.send(order[\"card_number\"], amount)"},
          {"point": "p8fa82f", "stance": "confirm", "reason": "db.py uses autocommit, and nothing holds a lock across the gateway call. Both requests can read 0, pay 100 and write 100. db.execute also returns nothing, so it must change for the proposed fix to work.", "file": "shop/refunds.py", "line": 26, "quote": "db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)"},
          {"point": "p4ad913", "stance": "confirm", "reason": "The same race as p8fa82f: the check uses a value that another request can invalidate before the write.", "file": "shop/refunds.py", "line": 17, "quote": "if order[\"refunded\"] + amount > order[\"total\"]:"},
          {"point": "p583bc8", "stance": "confirm", "reason": "After the third timeout the loop ends with no else clause or success flag, so the update runs and ok is returned.", "file": "shop/refunds.py", "line": 25, "quote": "continue"},
          {"point": "p390206", "stance": "confirm", "reason": "The same defect as p583bc8. Keeping the reservation pending is right, since a timeout leaves the outcome unknown.", "file": "shop/refunds.py", "line": 26, "quote": "db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)"},
          {"point": "p3ef4d4", "stance": "confirm", "reason": "The value sent to the gateway is logged unmasked at INFO.", "file": "shop/refunds.py", "line": 19, "quote": "log.info(\"refunding %s to card %s\", amount, order[\"card_number\"])"},
          {"point": "p207828", "stance": "confirm", "reason": "The same defect as p3ef4d4. It happens before the send, so failed attempts log the number too.", "file": "shop/refunds.py", "line": 19, "quote": "log.info(\"refunding %s to card %s\", amount, order[\"card_number\"])"},
          {"point": "p32b27d", "stance": "confirm", "reason": "Negative, zero and NaN amounts all make this comparison false and reach the gateway. A negative amount then lowers refunded if the send returns or times out three times.", "file": "shop/refunds.py", "line": 17, "quote": "if order[\"refunded\"] + amount > order[\"total\"]:"},
          {"point": "pa7ffb8", "stance": "confirm", "reason": "The same defect as p32b27d. A string amount does not pass the check, though: it raises TypeError before any payment.", "file": "shop/refunds.py", "line": 17, "quote": "if order[\"refunded\"] + amount > order[\"total\"]:"},
          {"point": "pc13062", "stance": "confirm", "reason": "This is the only write and it follows the payment. A crash or database error here leaves the amount refundable again.", "file": "shop/refunds.py", "line": 26, "quote": "db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)"},
          {"point": "p630524", "stance": "confirm", "reason": "The same defect as pc13062. Nothing is stored before the send from which to recover.", "file": "shop/refunds.py", "line": 26, "quote": "db.execute(\"UPDATE orders SET refunded = ? WHERE id = ?\", order[\"refunded\"] + amount, order_id)"},
          {"point": "pe66fb8", "stance": "challenge", "mechanism": "does-not-apply", "reason": "It says the error messages are not translated, but nothing in the material requires localisation. These strings are returned to the HTTP layer, and nothing shows that they are displayed to users unchanged. No failing case is given.", "file": "shop/refunds.py", "line": 16, "quote": "return {\"error\": \"no such order\"}"}
        ],
        "risks": [
          "CRITICAL unless the HTTP layer converts the id first: shop/refunds.py line 10 looks up int(order_id), but line 26 binds the raw order_id. The string \"1_0\" or the JSON number 10.5 finds order 10 and pays, then updates no row and returns ok. An order's owner can repeat a full refund without limit, needing no race or timeout, so an ownership check does not close it. Validate the id once, use order[\"id\"] afterwards and require exactly one changed row. I traced this through db.py and did not run it.",
          "The proposed fix of reserving and inserting a pending refund in one transaction is unsafe on the present db.py. Line 3 creates one connection shared by all threads, so one request's COMMIT or ROLLBACK would also apply to another's statements. Use a connection per request with an explicit transaction, committed before the gateway call.",
          "The proposed fix of accepting a Decimal needs a conversion as well: sqlite3 cannot bind Decimal without an adapter. With the current ordering, line 26 would raise after the money had been sent. Use integer minor units.",
          "An order id such as \"abc\", an empty string or None raises from int() instead of returning an error. No money moves, but it becomes a server error unless the HTTP layer handles it."
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Do not ship the refund endpoint on Thursday as it stands: any signed-in user can refund any order, and it can pay a refund several times, report success without paying and log card numbers. Fix and test the critical and high findings first, or move the date; security has vetoed release over the missing authorisation.",
        "analysis": "Testing, security and backend each returned FAIL and reported seven defects: no authorisation (MMC001), a race past the refund limit (MMC002), repeat payment after timeouts (MMC003), false success after three timeouts (MMC004), invalid amounts (MMC005), logged card numbers (MMC006) and payment before any record (MMC007). The colleague gave no verdict but also rated the authorisation gap critical; SS002 is the same defect as MMC001.\n\nBackend found another critical fault (SS001), which security and testing confirmed. The lookup converts the order id but the UPDATE does not, so \"1_0\" pays out on order 10 and records nothing, repeatedly. An ownership check would not stop it.\n\nTesting reproduced all eight using the real code, in-memory SQLite, an assumed schema and a fake gateway. One refund of 40 paid 120; two overlapping refunds of 100 paid 200 and recorded 100.\n\nNobody argued for shipping. The strongest defence is that the unseen HTTP layer might authorise and validate, and the gateway might deduplicate. That could remove several findings, but backend notes that the false success and unrecorded payment would still block release.\n\nTwo findings are low. Malformed ids raise exceptions (SS003, backend). The colleague's untranslated error messages (D001) are disputed: they would matter if users see them and need another language, but testing, security and backend found no evidence of either.\n\nThose three seats agree that the f-string on line 10 is not SQL injection, because db.integer calls int().",
        "risks": [
          "An ownership check alone still lets customers refund their own purchases without approval (security).",
          "db.py shares one connection across threads, so adding transactions to it would let one request commit or roll back another's work (backend).",
          "The gateway's return value is ignored. With a fake that declined by returning False, the code reported ok and recorded a refund with nothing paid (testing).",
          "If card_number is a real card number, fixing the log still leaves it readable in shop.db and its copies (security).",
          "The material contains no tests, and a happy-path test with a mock would pass with these defects present (testing)."
        ],
        "would_change": [
          "Fixes for the critical and high findings, with regression tests that fail on this version and pass afterwards, would clear the blockers and meet security's condition for lifting its veto.",
          "Tested authorisation and strict argument validation in the HTTP layer would remove or lower MMC001/SS002, SS001 and MMC005, but would not change the verdict.",
          "Evidence that card_number is a harmless token would lower MMC006."
        ],
        "recommendations": [
          "Hold the release. Check in the gateway's sandbox how it handles idempotency keys, status look-ups, declines and timeouts, since the payment fix depends on this.",
          "Authorise before any side effect (shop/refunds.py:13): require a staff permission, or ownership plus eligibility. Answer the same way for missing and forbidden orders (MMC001, SS002).",
          "Validate the order id once on entry, use order[\"id\"] afterwards and require exactly one changed row (SS001, SS003). Accept only positive integer amounts in minor units, excluding booleans (MMC005).",
          "Remove the card number from the log on line 19 and purge any already logged. Log the order id, refund id, user and amount instead (MMC006). If real card numbers are stored, replace them with gateway tokens.",
          "Change db.py to use a connection per request and return row counts. In one transaction, committed before calling the gateway, insert a pending refund and reserve the amount with UPDATE orders SET refunded = refunded + ? WHERE id = ? AND refunded + ? <= total. Proceed only if one row changed (MMC002, MMC007).",
          "Store one idempotency key per refund, scoped to the caller and bound to the order and amount, and reuse it on gateway and client retries. If the gateway has no such key, establish the outcome before resending (MMC003).",
          "Report success only on gateway confirmation. Leave unknown outcomes pending with the amount reserved, release it exactly once on a definite decline, and add a job that reconciles and alerts on old pending refunds (MMC004, MMC007).",
          "Add regression tests using an isolated real SQLite database and a fake gateway with a ledger. Cover unauthorised and authorised users, forced overlap, timeouts before and after payment, a repeated partial refund, ids \"1_0\" and 10.5, bad amounts, a failed write after payment, declines and log contents. See each defect's test fail on this version, then have the fixes reviewed together with the HTTP layer before shipping."
        ],
        "open_questions": [
          "Who may issue refunds, and may customers refund their own orders without approval?",
          "Does the HTTP layer authorise refunds, convert the order id or validate the amount?",
          "Does the gateway support idempotency keys and status look-ups, and how does it signal declines and timeouts?",
          "Is card_number a full card number or a token?",
          "Do the error strings reach users unchanged, and is localisation required (D001)?",
          "Do tests exist outside the material supplied?"
        ]
      }

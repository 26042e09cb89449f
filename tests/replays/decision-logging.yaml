# The files and the answers are all model-written. The web page's forms wrote the files.
outcome: Reject
files:
  .council/s/CONTEXT.md: |
    ---
    seats:
    - name: security
    - name: operations
    - name: dana
      runtime: file
    ---

    Should we write the full checkout request body to our logs for 30 days, to debug failed payments?

    About 2% of checkouts fail with an unexplained gateway error. Bodies hold name, address, email and a card token (no card number). Logs go to a hosted log service that all 14 engineers can read. We sell in the EU.

    ## Constraints

    - No new vendors
    - One engineer for one week

    ## My view

    I think we should just do it; we have lost enough sales.
  .council/s/dana.md: |
    ---
    form: exact
    ---

    # dana

    ## Preliminary Assessment

    **Position:** Support

    Position\: oppose is what legal will say, but 2% of checkouts is real money.
    The gateway's support asks for the exact request every time, and we cannot give it.
answers:
  opinion:
    operations engineer:
    - |
      {
        "summary": "No. Spend the week logging the gateway's response, request IDs, timings and an allowlist of non-identifying request facts, behind a runtime switch and with a failure-rate alert. That is more likely to find the cause, and it avoids copying every customer's details into a system where they are hard to take back.",
        "analysis": "The request body shows what the customer sent, not why the gateway call failed. Timeouts, stale connections, rate limits, duplicate submissions, expired tokens and 3-D Secure problems can all occur with a body that looks normal. To tell them apart I need the gateway's raw error code and request ID, latency, retry count, host and release. I also need the same fields on successes, as a baseline. Bad input is a real possibility, such as accented names or long addresses, but field lengths and character-class flags will usually expose it.\n\nRollback is the main operational problem. Turning logging off takes minutes, but does not remove what has reached the log service, its archives, alert messages or tickets. I do not know whether your service can delete selected records. Logging for 30 days with 30-day retention leaves data there until about day 60, and any field later added to checkout gets logged automatically. About 98% of these bodies would come from checkouts without this error.\n\nIt also adds routine work: covering logs in access and erasure requests, reviewing access for 14 people, and assessing a customer data breach if any one log account is compromised. GDPR does not ban debugging with personal data, but necessity is hard to show before trying a narrower method. Extra volume could also exhaust a log quota and blind you during another incident.\n\nStructured diagnostics fit one engineer and one week with your existing vendors. An order ID lets an authorised person inspect individual cases in the order system, if failed attempts are saved there. Those IDs are still linkable to customers, so keep retention short.",
        "position": "oppose",
        "assumptions": [
          "The gateway's full error details and request ID are not yet logged and correlated with checkout attempts.",
          "The gateway offers a dashboard or support channel for tracing requests.",
          "Checkout volume yields at least a few dozen failures within days."
        ],
        "risks": [
          "Some apparent failures may be timeouts after a successful charge, so retries could charge customers twice.",
          "Gateway error messages and exception dumps can echo personal data or tokens, so they need filtering too.",
          "A reusable card token may allow charges if the merchant's API credentials also leak.",
          "Logging that blocks or throws in the payment path can cause new checkout failures.",
          "Derived fields may miss a fault triggered by one specific value."
        ],
        "recommendations": [
          "Day 1: look up 20 to 50 recent failures in the gateway dashboard, check whether any were charged, and send their IDs and timestamps to gateway support. Check whether your error handler discards the underlying error.",
          "Day 2: emit one allowlisted event per attempt with attempt ID, gateway request ID, HTTP status, error code, exception class, latency, retry count, host, release, payment method, currency, country, 3-D Secure outcome, token age, field lengths and character-class flags. Exclude name, address, email and token.",
          "Day 3: make the logging non-blocking and unable to fail a checkout. Test the off switch, then roll out to 10% and 100% while watching latency, errors and log quota.",
          "Day 4: chart failures by error code, host, country and payment method. Alert on a sustained rise above the 2% baseline with a minimum attempt count, and on missing events. Write a short runbook.",
          "Day 5: compare failures with successes and reproduce the leading cause in the gateway sandbox. Name an owner and a review date two weeks out. Do not add retries without idempotency keys."
        ],
        "alternatives": [
          "If the evidence points to payload content but you cannot reproduce it, capture a capped sample of failed requests only, without the token. Keep it encrypted in your existing database, readable by two people, with tested deletion after seven days and approval from whoever owns privacy."
        ],
        "verification": [
          "On-call can trace a failed checkout to its gateway record or transport error in under five minutes.",
          "Test checkouts with a marker name, address, email and token leave none of those values in the logs, including on exception paths.",
          "In staging, an injected gateway failure fires the alert, and checkout still works with the log service unreachable.",
          "Within two weeks most unexplained failures have a named cause, and the rate falls after the fix."
        ],
        "evidence": [
          "Only the request: about 2% failures, the listed body fields, 14 log readers, EU sales and the staffing and vendor limits."
        ],
        "would_change": [
          "If structured diagnostics and gateway support both fail to explain the errors, I would support the restricted failure-only capture, though still not full bodies in shared logs."
        ],
        "open_questions": [
          "What exactly does the gateway return, and did the failures begin with a particular change?",
          "How many checkouts are there per day, and are failed attempts stored?",
          "Is the card token single-use or reusable?",
          "Where does the log service store data, does a processing agreement cover it, and can it purge selected records?"
        ],
        "confidence": "high",
        "confidence_reason": "The narrower approach covers more failure modes and is easier to undo. I have not seen the errors or the code, so I am less sure that the cause can be fixed within the week."
      }
    security analyst:
    - |
      {
        "summary": "No. Log an allowlisted diagnostic record for each gateway call, including the gateway's error response codes and request ID, and keep names, addresses, emails and card tokens out of the logs. That fits in the week, needs no new vendor and is more likely to explain the failures.",
        "analysis": "The proposal moves customer data across a trust boundary: from checkout into a third-party store that 14 engineers can search, along with any API keys and integrations attached to it. One phished account or leaked read key would yield the name, home address and email of everyone who checked out in the window, enough for convincing 'your payment failed' phishing. About 98% of those records would come from checkouts that did not hit this error. Copies in alerts, tickets, exports and archives can outlive the 30 days.\n\nThe token's risk depends on its type, which I do not know. A spent single-use token is worth little, but one from a failed attempt may be unspent. A reusable token could be charged by someone who also holds your gateway credentials, possibly the same engineers, or through your own checkout if it does not check that the token belongs to the customer. A raw body is also whatever the client sends: a card number typed into the wrong field, or a field added next month, gets logged. Any visitor could put forged lines or oversized content into the logs unless it is encoded and capped.\n\nDebugging payments can be a legitimate interest under GDPR, but you must still show the data is necessary and access is limited (Articles 5(1)(c), 25 and 32). That is hard to do when a narrower method has not been tried. The log vendor needs processor terms covering this data, and a transfer mechanism if it goes outside the EEA. Access and erasure requests would reach the logs too.\n\nThe inbound body may not even hold the answer. Timeouts, 3-D Secure failures, expired tokens and duplicate retries show up in the gateway's response and in timing. If customer input is the cause, lengths and character classes will usually reveal it, and an order ID lets an authorised person inspect the few relevant records where they already live.",
        "position": "oppose",
        "assumptions": [
          "The proposal covers all checkouts, and the logs do not already hold these fields.",
          "Failed attempts can be matched to an order record or an entry in the gateway dashboard."
        ],
        "risks": [
          "Compromise of any one log reader could expose all customers in the window and may be a notifiable breach.",
          "Temporary logging stays on, or 30 days of capture with 30 days of retention keeps data present for about 60.",
          "Gateway error messages and HTTP client exceptions can echo personal data or Authorization headers, so logging them raw recreates the problem."
        ],
        "recommendations": [
          "Day 1: look up 20 to 30 failures in the gateway's dashboard and send their request IDs to its support team. Confirm the token's type and lifetime.",
          "Days 2 to 3: log structured, length-capped, allowlisted fields: attempt ID, gateway request ID, HTTP status, error and decline codes, exception class, latency, retry count, amount, currency, country, card brand, 3-D Secure result, token age and app version. Include successes as a baseline.",
          "For name, address and email, log only presence, length, a non-ASCII flag and validation result. Records linked to an order are still pseudonymous personal data, so keep retention short.",
          "Days 4 to 5: compare failures with successes and reproduce the leading cause in the gateway sandbox with synthetic data."
        ],
        "alternatives": [
          "If that is not enough, capture a capped sample of failed outbound requests only, with token and credentials removed, encrypted in your existing database. Limit it to one or two named readers with audited access, delete after 7 days and make the capture flag expire automatically."
        ],
        "verification": [
          "Send successful, failed and timed-out test checkouts with marker values in each sensitive field and one unexpected field. Confirm no marker or gateway credential reaches the log service.",
          "Confirm every new failure has a gateway request ID or a classified transport error, and that the 2% rate falls after the fix."
        ],
        "evidence": [
          "Only the request as given. I saw no code, logs or contracts; the GDPR references are from general knowledge."
        ],
        "would_change": [
          "If the diagnostics and gateway support both fail and the evidence points to exact field contents, I would support the restricted failure-only capture, though still not full bodies in shared logs."
        ],
        "open_questions": [
          "Is the token single-use or reusable, and does the server bind it to the customer?",
          "What do you record from the gateway's response today?",
          "Where does the log vendor store data, is a processing agreement in place, and does access require MFA?"
        ],
        "confidence": "high",
        "confidence_reason": "The exposure follows from the stated facts and a narrower option fits the constraints. The unknowns affect how severe the risk is, but not the recommendation."
      }
  review:
    security analyst:
    - |
      {
        "summary": "I still oppose: the lost sales justify starting diagnostics now, but neither they nor gateway support's reported demand for the exact request requires showing every customer's details to 14 log readers. If that demand is real, capture a few failed outbound gateway calls in a restricted store this week, alongside the allowlisted logging.",
        "responses": [
          {
            "point": "p59e9ad",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The case for full logging assumes the checkout body is the 'exact request' gateway support wants. The gateway normally receives a separate call built by your server, so the checkout body may not satisfy it. The claim that support asks every time is not in the request, and I cannot verify it. Even if true, it calls for a few failed calls with credentials and token masked. About 98% of the proposed records would come from checkouts without this error, and one phished engineer account would expose their names, addresses and emails too. The lost revenue favours full logging only if it finds the cause faster than the narrower method, which is not shown."
          },
          {
            "point": "p2fc9a2",
            "stance": "confirm",
            "reason": "I checked the exposure argument for allowlisted diagnostics against the request: a 2% failure rate leaves about 98% of bodies from checkouts without the error, all readable by 14 engineers at a hosted service. Thirty days of capture with 30-day retention does leave data until about day 60. I could not check whether the diagnostics will find the cause."
          },
          {
            "point": "pfbb189",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "Relying on the gateway's dashboard or support assumes the failed calls reached it and can be traced by ID. Connection failures or rejections at its edge may leave no record, and another councillor says, unverified, that support insists on the exact request. Test this on day 1. If support does need the payload, bring the restricted failure-only capture into this week, since the engineer may be gone by the two-week review."
          }
        ],
        "risks": [
          "Handing requests to gateway support is a further disclosure. An exact outbound request can include the merchant API key in its Authorization header, so anyone reading that log or ticket could gain your charge and refund rights. Strip credentials at capture, mask the token and use the gateway's authenticated support channel.",
          "The body is untrusted input. A customer can type a card number into a name or address field, so 'no card number' is not guaranteed. Any visitor can submit line breaks or oversized values to forge entries or burn log quota unless they are encoded and capped. Allowlisted fields need value validation too.",
          "Nobody has established whether checkout ties a card token to its customer. If tokens are reusable or unspent after a failure and that check is missing, a log reader could pay with someone else's card through your own checkout, with no merchant credentials.",
          "The 14 engineers may not be the only readers. Log API keys, alert integrations, exports and accounts of former staff can also reach the data. Check those and enforce MFA before adding payment diagnostics.",
          "Some of the 2% may be card-testing bots blocked by the gateway's fraud controls. Check for bursts and repeated attempts per session before counting every failure as a lost sale or loosening any check."
        ]
      }
    operations engineer:
    - |
      {
        "summary": "I still oppose logging full bodies: the lost sales are urgent, but the checkout body is not necessarily the request the gateway receives, and switching logging off does not remove the copies. Start tracing existing failures today and ship allowlisted diagnostics; if gateway support needs an exact payload, capture a few failed outbound calls in your existing database, with token and credentials removed, two readers and deletion after seven days.",
        "responses": [
          {
            "point": "p59e9ad",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The claim that gateway support asks for the exact request every time appears nowhere in the request and has no source. Even if true, it assumes the incoming checkout body is what support wants. They would normally need the outbound call your server builds, with its request ID, timestamp and response, so you could log bodies for 30 days and still be unable to answer them. A few failed outbound calls would meet that need without storing the 98% of checkouts that do not hit this error. The lost revenue justifies speed, but does not show that bodies would reveal the cause."
          },
          {
            "point": "p65d028",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "Matching failures to an order or a gateway dashboard entry assumes that the order is saved before payment or that the call reached the gateway. With a DNS, TLS or connection failure and an order created only on success, neither record exists, and there is no gateway request ID either. Those are plausible causes of an unexplained gateway error. Check this on day 1, record your own attempt ID before each call, and treat failures missing from the dashboard as a clue pointing to your client or the network path."
          }
        ],
        "risks": [
          "Some failures may be timeouts after a successful charge. Customers could have paid without getting an order, or paid twice on retry. Reconcile failures against gateway charges first, and add no retries without idempotency keys.",
          "Either kind of logging changes the live payment path. A serialisation error or blocking log call could fail more checkouts than the original fault. Make it non-blocking, test with the log service unreachable, and roll out in stages behind a tested off switch.",
          "Neither the full-body nor the allowlist proposal includes an alert or an owner after the engineer's week ends. Alert on a sustained rise above 2% and on missing diagnostic events, and name who follows up with the gateway.",
          "Checkout volume and log quota are unknown. Extra ingestion could trigger dropped logs during another incident, while low volume could leave too few failures to analyse by day 5.",
          "Nobody has established that the log service can purge selected records. If it cannot, removing customer data early could mean deleting operational logs you still need.",
          "The 2% may count attempts rather than customers, some of whom retry and pay. Measure unrecovered checkouts to size the loss and to tell whether the fix worked."
        ]
      }
  revision:
    operations engineer:
    - |
      {
        "summary": "Still no to full bodies in shared logs: ship allowlisted diagnostics by day 2 and test on day 1 whether the gateway can trace the failures. If its support needs the payload, build a small, restricted capture of failed outbound calls this week, while the engineer is still available.",
        "responses": [
          {
            "point": "pfbb189",
            "stance": "withdraw",
            "reason": "I should not assume the gateway can trace these failures. Connection errors and rejections at its edge may leave no record, so this becomes a day 1 test, and we record our own attempt ID and transport error regardless. The timing objection is also right: a fallback left until the two-week review may have nobody to build it. I have moved that decision to day 3. Neither gap favours full bodies, which would not explain a failed connection."
          },
          {
            "point": "p59e9ad",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The lost sales are real, but the claim that gateway support always asks for the exact request is not in the material. If true, it calls for the outbound gateway call on a few failures, which may differ from the incoming checkout body. Restricted capture supplies that within the week. Logging everything adds the 98% of checkouts without this error to a store that 14 people can read and that we may be unable to purge selectively."
          },
          {
            "point": "p9b8a20",
            "stance": "confirm",
            "reason": "I accept the allowlisted diagnostics, which fit the stated constraints, and adopt the automatic expiry on any payload capture. Rollout still needs an off switch, an alert and an owner."
          }
        ],
        "position": "oppose",
        "assumptions": [
          "Gateway error details and transport errors are not yet logged and correlated with checkout attempts.",
          "Checkout volume yields enough failures within days to compare with successes.",
          "The existing database can hold a small encrypted sample with access limited to two people."
        ],
        "recommendations": [
          "Day 1: try to trace 20 to 50 recent failures at the gateway and check whether any were charged. Missing records suggest your client, the network or the gateway's edge. Ask support exactly what it needs and whether a payload without the token will do. Check whether your error handler discards the cause, and ask the privacy owner to review the fallback capture now.",
          "Day 2: create your own attempt ID before each call. Log it with any gateway request ID, status, error code, transport error class, latency, retry count, host, release, payment method, currency, country, 3-D Secure outcome, token age, field lengths and character-class flags. Include successes. Exclude name, address, email, token and credentials.",
          "Before that release, test the off switch, confirm checkout works with the log service unreachable, and check that marker personal data never reaches the logs. Roll out to 10%, then 100%, watching latency, errors and log quota.",
          "Days 3 to 4: if support needs the payload, the evidence points to field contents, or the cause is still unclear, build a capture of failed outbound calls. Cap it at about 50, strip the token and credentials, and encrypt it in your existing database for two named readers. Make the flag expire automatically and test deletion after seven days, including how backups are handled. Enable it only when needed, and share samples through the gateway's secure channel.",
          "Day 5: reproduce the leading cause in the sandbox and fix it if possible. Add no retries without idempotency keys. Alert on a sustained rise above 2% and on missing events, and leave a short runbook with a named owner to review results and confirm deletion in two weeks."
        ],
        "evidence": [
          "The request and the other councillors' answers only. I saw no code, logs or gateway correspondence."
        ],
        "confidence": "high",
        "confidence_reason": "The plan now works whether or not the gateway can trace failures by ID, and it is easier to undo than full logging. I remain unsure that the cause can be fixed in one week.",
        "would_change": [
          "A written request from gateway support for payloads would make me start the restricted capture immediately.",
          "If payloads prove necessary and the database cannot hold them safely, I would accept failure-only, token-free records in a separate index at the existing log service, with two readers, verified short retention and suitable processing terms."
        ],
        "values_split": false
      }
    security analyst:
    - |
      {
        "summary": "Still no: the lost sales call for diagnostics now, but not for putting every customer's details where 14 engineers can read them. Record your own attempt ID and allowlisted diagnostics for each gateway call, and if gateway support needs the payload, capture a few failed calls in a restricted store this week.",
        "responses": [
          {
            "point": "p65d028",
            "stance": "withdraw",
            "reason": "I assumed each failure leaves an order or a gateway record. A DNS, TLS or connection failure may leave neither, so the plan now records its own attempt ID before each call and classifies transport errors. This does not help the case for full bodies, which would not show why a connection failed."
          },
          {
            "point": "p59e9ad",
            "stance": "challenge",
            "mechanism": "missing-assumption",
            "reason": "The case for full logging assumes the checkout body is the exact request gateway support wants. The gateway normally receives a separate call built by your server. Support's demand is not in the request and I cannot verify it, but if true, a few failed outbound calls should meet it. The lost money is a reason to move quickly, yet nothing shows full bodies would find the cause sooner. About 98% would come from checkouts without this error, and one phished log account would expose those customers too."
          }
        ],
        "position": "oppose",
        "assumptions": [
          "The proposal covers all checkouts, and the logs do not already hold these fields.",
          "Your server makes the gateway call and can record an attempt beforehand, whether or not an order or gateway record follows.",
          "Your existing database can hold a small encrypted capture with access limited to one or two people."
        ],
        "recommendations": [
          "Day 1: check whether 20 to 30 recent failures appear in your orders and the gateway dashboard, and whether any were charged. Missing gateway entries point towards your client, the network or the gateway's edge. Ask support exactly what it needs, and confirm the token's type, lifetime and binding to the customer.",
          "Days 1 to 2: record a server-generated attempt ID before each call. Log its outcome with validated, length-capped, allowlisted fields: gateway request ID if any, HTTP status, error codes, transport error class, latency, retry count, host, release, amount, currency, country, card brand, 3-D Secure result and token age. Include successes as a baseline, and ensure logging cannot fail a checkout.",
          "For name, address and email, log only presence, length, a non-ASCII flag and validation result. Never log the token or raw exception dumps. Keep retention short, since linked records are still personal data. Before release, use marker values to confirm that no sensitive field or credential reaches the logs, including on timeouts.",
          "Day 3, if support needs the payload or the evidence points to field contents: capture up to about 50 failed outbound calls, with credentials and token removed, encrypted in your existing database. Allow one or two named readers, audit access, delete after 7 days and make the capture flag expire automatically. Get the privacy owner's approval and share only through the gateway's authenticated support channel.",
          "Days 4 to 5: compare failures with successes, reproduce the leading cause in the sandbox with synthetic data and fix it if time allows. Add no retries without idempotency keys. Name an owner to check the failure rate and the deletion afterwards."
        ],
        "evidence": [
          "Only the request, the other answers and the challenge. I saw no code, logs, contracts or gateway correspondence."
        ],
        "confidence": "high",
        "confidence_reason": "The exposure follows from the stated facts, and the narrower plan covers both transport failures and a demand for payloads. I am less sure that the cause can be fixed within the week.",
        "would_change": [
          "If redacted failed calls prove insufficient, I would support adding the specific missing fields or a small sample of successes to the restricted capture.",
          "I would accept failure-only bodies without tokens in the existing log service if it offers a separate stream with one or two audited readers, 7-day deletion and processing terms that cover this data."
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Do not log full checkout bodies: they would expose every buyer's details to 14 log readers and may not explain the failures. Log a fixed list of diagnostic fields for each gateway call by day 2, and if gateway support needs the exact request, capture a few failed calls in a restricted store this week.",
        "analysis": "Security and Operations argue that the body shows what the customer sent, while timeouts, connection faults and expired tokens show up in error codes and timings. Both expect narrower diagnostics to find more, and to fit one engineer's week without new vendors.\n\nAbout 98% of the bodies would come from checkouts without this error. Security warns that one phished log account would expose those customers too. Operations adds that switching logging off removes no copies. Both consider necessity under GDPR hard to show before trying a narrower method.\n\nDana supports full logging: 2% of checkouts is real money, and, Dana reports, gateway support asks for the exact request every time and the team cannot supply it. Your own view also rests on lost sales. Security and Operations accept the urgency but could not verify that demand. They answer that support would normally need your server's outbound call, which may differ from the checkout body. The record shows no reply from Dana.\n\nDebate changed the plan. Security and Operations both dropped the assumption that failures can be traced in existing records, so each call gets your own attempt ID. Both also moved the restricted capture into this week, while the engineer is available.\n\nNeither saw code, logs or gateway correspondence. Both are confident in the approach, but less sure the fault can be fixed within the week.",
        "option_cases": [
          {
            "option": "Log full checkout bodies for 30 days",
            "case_for": "Failed checkouts cost real money now, and Dana reports that gateway support always asks for an exact request the team cannot provide. Full bodies would also keep specific values that derived fields can miss.",
            "case_against": "It puts every buyer's name, address, email and token in a hosted service that 14 engineers can read and that may not allow selective deletion. It would not explain a failed connection and may not be the request support wants."
          },
          {
            "option": "Log only allowlisted diagnostic fields (recommended)",
            "case_for": "Error codes, timings and field lengths, compared across failures and successes, cover network, gateway and most input faults without logging contact details or tokens.",
            "case_against": "It may miss a fault caused by one specific value, and would not meet a demand for the exact request."
          },
          {
            "option": "Capture a few failed outbound calls in your database (fallback this week)",
            "case_for": "It gives support the call actually sent, minus token and credentials, while limiting exposure to about 50 records, two readers and seven days.",
            "case_against": "It still stores personal data, takes part of the week to build, and may not satisfy support without the token."
          },
          {
            "option": "Keep failure-only, token-free records in a restricted stream at the existing log service",
            "case_for": "It needs no new vendor and would serve if the database cannot hold payloads safely. Security and Operations would each accept it with safeguards.",
            "case_against": "It depends on access limits, short retention and processing terms that nobody has confirmed."
          }
        ],
        "risk_register": [
          {
            "risk": "The cause is not found within the week, because failures are too few or the fields miss the trigger, and sales keep being lost.",
            "severity": "MEDIUM",
            "mitigation": "Decide on the restricted capture on day 3 and name an owner to continue afterwards.",
            "raised_by": ["operations", "security"]
          },
          {
            "risk": "Personal data, tokens or gateway credentials reach the logs through error messages, exception dumps or unchecked values.",
            "severity": "HIGH",
            "mitigation": "Validate and cap each field, log no raw dumps, and test with marker values on success, failure and timeout paths.",
            "raised_by": ["security", "operations"]
          },
          {
            "risk": "The new logging slows or fails checkouts, or exhausts the log quota.",
            "severity": "MEDIUM",
            "mitigation": "Make it non-blocking, test with the log service unreachable, and roll out in stages behind an off switch.",
            "raised_by": ["operations"]
          },
          {
            "risk": "Captured calls expose customer data or the merchant API key through support tickets, or are kept longer than intended.",
            "severity": "HIGH",
            "mitigation": "Strip credentials and token at capture, audit access, use the gateway's authenticated channel, and test deletion, including how backups are handled.",
            "raised_by": ["security", "operations"]
          },
          {
            "risk": "Some failures are timeouts after a successful charge, so adding retries as a fix charges customers twice.",
            "severity": "HIGH",
            "mitigation": "Reconcile failures against gateway charges first, and add no retries without idempotency keys.",
            "raised_by": ["operations"]
          },
          {
            "risk": "Diagnostic records remain linkable to customers and may be readable beyond the 14 engineers.",
            "severity": "LOW",
            "mitigation": "Keep retention short, enforce MFA, and review log API keys, integrations and former staff accounts.",
            "raised_by": ["security", "operations"]
          }
        ],
        "assumptions": [
          "The proposal covers all checkouts, and the logs do not already hold these personal fields.",
          "Your server makes the gateway call and can record an attempt beforehand.",
          "Gateway and transport error details are not yet logged and linked to checkout attempts.",
          "There will be enough failures within days to compare with successes.",
          "Your existing database can hold a small encrypted sample limited to two readers."
        ],
        "would_change": [
          "A written request for payloads from gateway support would start the restricted capture immediately (Operations).",
          "If redacted failed calls prove insufficient, add the specific missing fields or a few successes to the restricted capture (Security).",
          "Failure-only, token-free records could go to the existing log service if it offers a separate stream with at most two audited readers, seven-day deletion and suitable processing terms. Operations would do this only if payloads are necessary and the database cannot hold them safely."
        ],
        "recommendations": [
          "Day 1: ask Dana for the gateway correspondence, and ask support exactly what it needs and whether a payload without the token will do. Ask your privacy owner to review the fallback capture now.",
          "Day 1: try to trace 20 to 50 recent failures in your orders and at the gateway, and check whether any were charged. Missing gateway records point to your client, the network or the gateway's edge. Check whether your error handler discards the cause.",
          "Days 1 to 2: create an attempt ID before every call. For successes and failures, log it with any gateway request ID, status, error code, transport error class, latency, retry count, host, release, amount, currency, country, payment method, 3-D Secure result and token age. For name, address and email, log only presence, length, character-class flags and validation result. Never log the token or credentials.",
          "Day 2: confirm that marker personal data never reaches the logs, the off switch works and checkout survives a log outage. Check log access and MFA, then roll out to 10% and 100%.",
          "Days 3 to 4: if support needs the payload, the evidence points to field contents or the cause is still unclear, build a capture of up to about 50 failed outbound calls. Strip token and credentials, and encrypt it in your database for at most two named readers, with seven-day deletion and a flag that expires automatically. Enable it only when needed and with the privacy owner's approval.",
          "Days 4 to 5: compare failures with successes, reproduce the leading cause in the gateway sandbox with synthetic data, and fix it if time allows.",
          "Day 5: alert on a sustained rise above 2% and on missing events. Leave a short runbook and name an owner to review the failure rate and confirm deletion in two weeks."
        ],
        "open_questions": [
          "What does the gateway return today, and did the failures begin with a particular change?",
          "How much of the 2% is lost sales, as opposed to customers who retry and pay, or card-testing bots?",
          "Is the card token single-use or reusable, and does checkout tie it to its customer?",
          "Where does the log service store data, does a processing agreement cover it, and can it delete selected records?"
        ]
      }

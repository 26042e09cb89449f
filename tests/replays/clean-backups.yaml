# The project, the files and the answers are all model-written.
outcome: Adopt
files:
  .council/s/CONTEXT.md: |
    ---
    seats: [security, operations, finance]
    ---
    Should we turn on point-in-time recovery for the production database?

    Today we take one snapshot a night, so we could lose a day of orders. Recovery for 14 days costs 11 dollars a month, needs no downtime, stays encrypted with the same key and access rules, fits our retention policy, and we restored from it twice on staging last week in under 20 minutes. The nightly snapshots stay.
answers:
  opinion:
    financial analyst:
    - |
      {
        "summary": "Yes, turn it on. For $132 a year you cut the possible loss from a day of orders to, typically, a few minutes, and you have already tested the restore.",
        "analysis": "The cost is $11 x 12 = $132 a year, or $396 over three years at today's size. If it is usage-based and doubled every year, three years would cost $132 + $264 + $528 = $924. The only other cost I expect is a temporary instance and some staff time for a restore or drill, which snapshots need too. The snapshots stay, so there is no offsetting saving, and leaving should mean just switching it off.\n\nA failure at a random time now loses 12 hours of orders on average and 24 at worst. The assumption that matters most is how often that happens. At once in ten years, recovery pays for itself if half a day of lost orders costs more than $1,320; at once in fifty years, more than $6,600. Count lost margin, refunds and the labour of matching captured payments to orders that no longer exist. I do not know your order volume, but the worst case of buying is a small monthly fee never used, while the worst case of declining is a day of customers who paid and have no order.",
        "position": "support",
        "assumptions": ["The $11 quote reflects production's size and write volume.", "The recoverable point trails live data by minutes, as is usual for managed databases."],
        "recommendations": ["Enable 14-day recovery now and keep the nightly snapshots as planned.", "Time a restore of production to a separate instance at the next drill, since the 20 minutes was measured on staging."],
        "verification": ["The latest restorable time stays within minutes of now, and the window reaches 14 days after two weeks.", "The first full month's bill rises by about $11."],
        "evidence": ["The price, retention and two staging restores reported in the request; I did not check them independently."],
        "confidence": "high",
        "confidence_reason": "The cost is small and reversible, and it would still be easy to bear at several times the quote."
      }
    security analyst:
    - |
      {
        "summary": "Yes, turn it on. For 11 dollars a month it cuts the possible loss from a day of orders to typically minutes, with no new trust boundary apparent from what you describe.",
        "analysis": "The security questions are already answered: the key and access rules stay the same, and 14 days fits your retention policy. Recovery does preserve intermediate states, including values written and deleted between snapshots, but under those same controls. I see nobody who gains access they should not have.\n\nIt also improves recovery from an attack or a bad write, because you can restore to just before the damage. You have tested restoring twice, enabling it needs no downtime, and the nightly snapshots remain as a fallback. Nothing here warrants delay.",
        "position": "support",
        "risks": ["A production restore may take longer than the 20 minutes seen on staging if there is more data or log to replay."],
        "recommendations": [
          "Enable it now with the 14-day window, and alert if the latest restorable time falls behind.",
          "Add to the restore runbook that restored copies get production access and network controls, and are deleted when no longer needed."
        ],
        "verification": ["Once it is enabled, restore production to a chosen time in a restricted instance, check that an order placed after the last snapshot is present, and record how long it took."],
        "evidence": ["The cost, controls, retention and staging results stated in the request; I did not inspect the configuration."],
        "confidence": "high",
        "confidence_reason": "The change is cheap, reversible and tested, and leaves the existing backups and access controls in place."
      }
    operations engineer:
    - |
      {
        "summary": "Yes, turn it on now. For 11 dollars a month and no downtime, you cut the possible loss from a day of orders to what is typically a few minutes, and you have already tested the restore.",
        "analysis": "The things I would ask before a production change are answered: it needs no downtime, keeps the same key and access rules, fits the retention policy and has been restored from twice. The nightly snapshots remain as a fallback, and backing out means turning it off and being where you are today. At 132 dollars a year, I see no reason to wait.\n\nThe added work is small: one alert, a short runbook and an occasional drill. The recovery window starts only once the feature is enabled, and a production restore may take longer than staging's 20 minutes if there is more data or log to replay. Neither is a condition for going ahead.",
        "position": "support",
        "assumptions": [
          "This is a managed feature that archives logs continuously and restores to a new instance. The request does not name the provider."
        ],
        "recommendations": [
          "Enable it with 14 days of retention and keep the nightly snapshots, as planned.",
          "Alert if the latest restorable time falls more than about 15 minutes behind.",
          "Write last week's staging steps into a runbook, adding how to choose the timestamp, repoint the application and recover valid orders placed after that timestamp."
        ],
        "verification": [
          "After enabling, confirm that the latest restorable time keeps advancing.",
          "Restore production once to a separate instance under the same access rules, check that orders up to the chosen time are present, record the duration and delete the copy. Repeat quarterly."
        ],
        "evidence": [
          "The cost, controls and two staging restores as reported in the request; I did not check them independently."
        ],
        "confidence": "high",
        "confidence_reason": "The change is cheap, reversible and tested, and leaves the existing backups in place."
      }
  review:
    financial analyst:
    - |
      {
        "summary": "Both answers are right: turn it on. I found no error, and no omitted cost large enough to affect the decision.",
        "responses": [
          {"point": "p20ec76", "stance": "confirm", "reason": "$11 x 12 is $132 a year, taking the quoted price as given. The proposed quarterly drills would probably cost more than the feature, about $400 a year at a placeholder hour each and $100 an hour, but snapshots need drills too. Even charging all $532 to this change, it pays if it avoids one loss of about $5,300 in ten years."},
          {"point": "pa7f120", "stance": "confirm", "reason": "Its cost and reversibility reasoning matches the request: $11 a month, with the snapshots retained. Deleting restored copies also deals with the likeliest hidden cost, a forgotten production-sized instance. I did not inspect the access controls."}
        ]
      }
    operations engineer:
    - |
      {
        "summary": "I agree with both answers: turn it on now. Between them they cover the lag alert and a timed production restore; I would add one runbook item, which is no reason to delay.",
        "responses": [
          {"point": "pd05792", "stance": "confirm", "reason": "I rechecked the arithmetic: $132 a year, $924 over three years if it doubles, and break-even losses of $1,320 and $6,600 at one incident in ten and fifty years. The price and staging results are as the requester reports them; I could not check those."}
        ],
        "risks": [
          "Neither covers getting back into service after the restore. Restoring to just before a bad write leaves out valid orders placed after it, and usually creates a new instance. The runbook should say how to pause writes, keep the old database to recover those orders, repoint the application, and confirm that recovery and alerts are enabled on the new instance. Time those steps in the next drill."
        ]
      }
    security analyst:
    - |
      {
        "summary": "I found no material error in either answer and no security reason to delay. On the stated facts, the key, access rules and retention policy are unchanged, so turn it on.",
        "responses": [
          {"point": "pd05792", "stance": "confirm", "reason": "I checked the arithmetic: $132 a year, $396 or $924 over three years, and break-even losses of $1,320 and $6,600 all follow from its assumptions. The price itself comes from the request."},
          {"point": "p20ec76", "stance": "confirm", "reason": "Its account of the controls and tests matches the request; I have not seen the live configuration. Its drill handles the extra copy of customer data properly by keeping the same access rules and deleting it afterwards."}
        ],
        "risks": [
          "For the runbook, and not a condition: restoring to an earlier time also undoes later password changes, access revocations and erasures held in that database. Reapply them before serving traffic. The same is already true of the nightly snapshots."
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Yes: turn on 14-day point-in-time recovery now and keep the nightly snapshots. For $11 a month and no downtime, it cuts the possible loss from a day of orders to typically a few minutes, and you have already tested the restore on staging.",
        "analysis": "Security, finance and operations all support it with high confidence and no conditions. They relied on your figures and did not inspect the configuration; a loss of only minutes is typical of managed databases, not measured on yours.\n\nFinance puts the cost at $132 a year. That pays for itself if an incident once in ten years would lose more than $1,320 in orders and clean-up. Security and operations checked the arithmetic.\n\nSecurity sees no new access, since the key and access rules stay the same and 14 days fits your retention policy. It adds that you could restore to just before an attack or a bad write. Operations notes that the snapshots remain as a fallback and that backing out means switching it off.\n\nNobody dissented. The strongest caution, noted by all three, is that the 20-minute restore was measured on staging, and production may take longer. Operations adds that getting back into service also means repointing the application and recovering valid orders placed after the restore point. These call for a runbook and a drill after enabling it; no seat sees a reason to wait.",
        "risks": [
          "A production restore may take longer than 20 minutes if there is more data or log to replay.",
          "The recovery window starts only when you enable it, and takes two weeks to reach 14 days.",
          "Restoring to an earlier time leaves out later valid orders and undoes later password changes, access revocations and erasures held in the database. The same is true of today's snapshots."
        ],
        "recommendations": [
          "Enable point-in-time recovery with 14 days of retention, and keep the nightly snapshots.",
          "Confirm that the latest restorable time keeps advancing, and alert if it falls more than about 15 minutes behind.",
          "Turn last week's staging steps into a runbook. Add how to pause writes, choose the timestamp, keep the old database to recover later orders, reapply password changes, revocations and erasures, repoint the application, and confirm that recovery and alerts are on for the new instance.",
          "Restore production once to a separate instance under the same access and network controls. Check that an order placed after the last snapshot is present, record the duration and delete the copy. Operations suggests repeating this quarterly.",
          "Check that the window reaches 14 days after two weeks, and that the first full month's bill rises by about $11."
        ]
      }

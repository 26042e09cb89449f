# The answers are model-written.
sitting-1:
  opinion:
    materials engineer:
    - |
      {
        "summary": "The evidence does not show that any of the three coatings will last ten years. Field damage is concentrated at bare stainless screws, which the salt spray test left out, so fix that joint first; hard anodising with isolated, sealed fasteners is my provisional choice, with Ceralume worth a trial.",
        "analysis": "The strongest finding is where the damage starts. Of 47 damaged housings, 43 have damage that began at a screw hole or lies beside a screw. From general materials knowledge, this fits galvanic and crevice corrosion: stainless steel touches aluminium in salt water, and tightening can break a coating that is already weak at hole edges. Nobody has confirmed the mechanism here, and there are no isolated screws to compare. Changing the coating alone may leave the cause in place.\n\nCeralume did best in salt spray, but on six flat panels without fasteners, in a different chamber from its rivals, in a test its maker paid for. That does not make the result false, but the chamber effect cannot be separated from the coating effect, and the report says its hours cannot be converted to years. The corpus gives neither its composition nor any field record.\n\nHard anodising outperformed powder coat in the same chamber and has a lower field damage rate, 6% against 13.7%. The anodised units are a year younger, however, and pits and blisters are not equivalent measures. Anodic films are brittle and can crack at edges, and pits could eventually breach a wall or seal face. No housing has leaked, so both coatings have so far kept the housings watertight, for only three to four years.\n\nAnodising costs $12 more per housing than powder coat, and Ceralume $13 more than anodising. Both premiums are small beside a $180 visit, so demonstrated durability should decide the choice. Ceralume would repay its premium if it saved about 7 visits per 100 housings, but nothing yet shows whether it would. All of this rests on two documents that describe themselves as fiction.",
        "observations": [
          {"claim": "At four years, 41 of 300 powder-coated housings (13.7%) have blisters, and 37 of those began at a screw hole.", "sources": ["field-notes.md, line 8: “The 300 powder-coated housings are four years old. 41 have blisters, and 37 of those began at a screw hole.”"], "confidence": "high"},
          {"claim": "At three years, 6 of 100 hard-anodised housings have pits, all beside a stainless screw.", "sources": ["field-notes.md, line 9: “The 100 hard-anodised housings are three years old. 6 have pits, all of them beside a stainless screw.”"], "confidence": "high"},
          {"claim": "No housing has leaked so far.", "sources": ["field-notes.md, line 10: “No housing has let water in yet.”"], "confidence": "high"},
          {"claim": "Galvanic and crevice attack at unisolated stainless screws, aided by local coating damage, is the likely main cause. This is my inference from the damage pattern, not a tested finding.", "sources": ["field-notes.md, line 11: “All screws are stainless steel, fitted with no washer or paste.”", "field-notes.md, line 9: “all of them beside a stainless screw”"], "confidence": "medium"},
          {"claim": "In salt spray, powder coat blistered at 900 hours, hard anodising pitted at 2,100 hours, and Ceralume showed no corrosion at 3,000 hours.", "sources": ["salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”", "salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours, with no creep from the scribe.”", "salt-spray.pdf, p. 2: “Ceralume showed no corrosion after 3,000 hours”"], "confidence": "high"},
          {"claim": "The test omitted holes and fasteners, where most field damage occurs.", "sources": ["salt-spray.pdf, p. 1: “The panels had no holes or fasteners.”"], "confidence": "high"},
          {"claim": "Ceralume was tested in a different chamber from the other coatings, and its maker funded the test.", "sources": ["salt-spray.pdf, p. 1: “Powder coat and hard anodising were tested in chamber A”", "salt-spray.pdf, p. 1: “chamber B”", "salt-spray.pdf, p. 1: “The maker of Ceralume paid for the test.”"], "confidence": "high"},
          {"claim": "The salt spray results cannot establish a ten-year life.", "sources": ["salt-spray.pdf, p. 2: “Hours in salt spray rank coatings, but cannot be converted to years in service.”"], "confidence": "high"},
          {"claim": "The project has no field experience of Ceralume.", "sources": ["field-notes.md, line 14: “We have never fitted a Ceralume housing.”"], "confidence": "high"},
          {"claim": "The largest coating price difference, $25 per housing, is far below the $180 cost of one service visit.", "sources": ["field-notes.md, line 13: “powder coat $9, hard anodising $21, Ceralume $34”", "field-notes.md, line 6: “$180 for each housing, whatever is done on it.”"], "confidence": "high"}
        ],
        "recommendations": [
          "On new housings, fit insulating washers and sleeves, and a marine jointing compound on the threads. Round the hole edges and machine before coating. Washers alone do not isolate a tapped thread.",
          "If you must order now, use hard anodising with that joint, specify thickness and sealing, and plan inspections instead of assuming ten years.",
          "Section several damaged housings to confirm the mechanism and measure pit depth against wall thickness and distance to the seals.",
          "Commission an independent cyclic corrosion test of assembled housings, with all three coatings in one chamber, each with bare and isolated screws. Run the same comparison at both harbours.",
          "Retrofit screws during visits already planned, damaged units first. A separate visit to all 400 would cost $72,000 before parts."
        ],
        "evidence": [".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf"],
        "would_change": [
          "Ceralume beating anodising on fastened housings in an independent test, backed by long splash-zone service records.",
          "Isolated screws failing to reduce damage, or stopping it well enough that powder coat suffices.",
          "Pits in anodised housings growing fast enough to reach a seal or perforate a wall within ten years."
        ],
        "open_questions": [
          "Does sound mean watertight, or free of visible corrosion?",
          "What are the alloy, wall thickness, pretreatment and coating thicknesses, and are the holes cut before or after coating?",
          "What is Ceralume made of, and how does it tolerate screw tightening?",
          "Do the two installed groups have comparable exposure?"
        ],
        "confidence": "medium",
        "confidence_reason": "The lack of ten-year evidence and the concentration of damage at screws are clear. The mechanism is inferred, the fix is untested here, and the field groups differ in age."
      }
    field engineer:
    - |
      {
        "summary": "The evidence does not show that any of the three coatings will last ten years. Hard anodising with the stainless screws isolated from the aluminium is my provisional choice, because nearly all the field damage is at the fasteners, which the salt spray test that favours Ceralume left out.",
        "analysis": "The joint is the weak point. Of 47 damaged housings, 43 have damage that began at a screw hole or sits beside a screw. Bare stainless against aluminium in seawater is a well-known cause of galvanic and crevice corrosion, and tightening a screw without a washer can also break the coating. That is my engineering inference: the notes give locations, not a diagnosis. A different coating with the same joint may well fail in the same place.\n\nHard anodising has the better record so far, 6% affected against 13.7%, but it is a year younger, pits and blisters are different defects, and exposure may differ. Salt spray ranks the two the same way. Neither has leaked, so powder coat has not failed in function either. Ceralume did best in the laboratory, but on six flat panels without fasteners, in a separate chamber, in a test its maker paid for. That earns it a trial, not a fleet order.\n\nAccess dominates cost. Coating 400 housings costs $3,600 in powder, $8,400 anodised or $13,600 in Ceralume, while one visit to each costs $72,000. Anodising repays its $12 premium over powder if it saves one visit per 15 housings. Ceralume repays its further $13 if it saves one per 14, so price is no reason to reject it; the lack of evidence at joints is. With no leaks yet, I would fix existing joints during visits already planned.",
        "observations": [
          {"claim": "At four years, 41 of 300 powder-coated housings (13.7%) have blisters, and 37 of these began at a screw hole.", "sources": [".council/corpus/field-notes.md, line 8: “The 300 powder-coated housings are four years old. 41 have blisters, and 37 of those began at a screw hole.”"], "confidence": "high"},
          {"claim": "At three years, 6 of 100 hard-anodised housings have pits, all beside a stainless screw.", "sources": [".council/corpus/field-notes.md, line 9: “The 100 hard-anodised housings are three years old. 6 have pits, all of them beside a stainless screw.”"], "confidence": "high"},
          {"claim": "The stainless screws are not isolated, which makes galvanic corrosion at the joint a likely but unconfirmed cause of the damage.", "sources": [".council/corpus/field-notes.md, line 11: “All screws are stainless steel, fitted with no washer or paste.”"], "confidence": "medium"},
          {"claim": "No housing has leaked so far.", "sources": [".council/corpus/field-notes.md, line 10: “No housing has let water in yet.”"], "confidence": "high"},
          {"claim": "In salt spray, powder coat blistered at 900 hours, hard anodising pitted at 2,100 hours, and Ceralume had no corrosion at 3,000 hours.", "sources": [".council/corpus/salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”", ".council/corpus/salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours, with no creep from the scribe.”", ".council/corpus/salt-spray.pdf, p. 2: “Ceralume showed no corrosion after 3,000 hours”"], "confidence": "high"},
          {"claim": "The test had no fasteners, ran Ceralume in a different chamber from the others, and was funded by Ceralume's maker.", "sources": [".council/corpus/salt-spray.pdf, p. 1: “The panels had no holes or fasteners. The maker of Ceralume paid for the test.”", ".council/corpus/salt-spray.pdf, p. 1: “Powder coat and hard anodising were tested in chamber A, and Ceralume in”"], "confidence": "high"},
          {"claim": "The test cannot establish a ten-year life, and the fleet has no Ceralume experience.", "sources": [".council/corpus/salt-spray.pdf, p. 2: “Hours in salt spray rank coatings, but cannot be converted to years in service.”", ".council/corpus/field-notes.md, line 14: “We have never fitted a Ceralume housing.”"], "confidence": "high"},
          {"claim": "One $180 service visit costs over seven times the $25 gap between the cheapest and dearest coating.", "sources": [".council/corpus/field-notes.md, line 6: “$180 for each housing, whatever is done on it.”", ".council/corpus/field-notes.md, line 13: “powder coat $9, hard anodising $21, Ceralume $34”"], "confidence": "high"},
          {"claim": "Both documents declare themselves fiction, so their figures cannot support a real purchase.", "sources": [".council/corpus/field-notes.md, line 3: “These notes, like every document of this example, are model-written fiction.”", ".council/corpus/salt-spray.pdf, p. 1: “This report is model-written fiction.”"], "confidence": "high"}
        ],
        "recommendations": [
          "For housings needed now, specify sealed hard anodising applied after all machining, with insulating washers, sleeves on clearance holes and marine jointing compound on threads. Check that the revised joint still seals and holds its clamp load.",
          "Retrofit isolation during planned visits, starting with the 47 damaged housings. Dedicated visits to these would cost $8,460 before parts.",
          "Strip a few damaged housings of each type and measure pit depth, thread condition and distance to the seal.",
          "Test assembled housings of all three coatings, with and without isolation, in one independent chamber and side by side at both harbours. Inspect the pier trial yearly."
        ],
        "evidence": [".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf"],
        "would_change": ["Ceralume beating hard anodising on assembled housings in an independent test and on the piers.", "Isolated joints corroding as quickly as bare ones.", "Teardowns showing that anodised pits are deep or approaching the seals."],
        "open_questions": ["Does sound mean watertight, or free of visible corrosion?", "What are the alloy, coating thickness and pier mounting arrangement?", "How often are housings visited anyway, and do both groups have the same exposure?"],
        "confidence": "medium",
        "confidence_reason": "Damage clearly clusters at the screws, but field data end at four years and neither isolation nor Ceralume has been tried on these piers."
      }
    cost analyst:
    - |
      {
        "summary": "No coating has been shown to last ten years: the field record ends at four, and the salt spray hours cannot be converted to years. Hard anodising with isolated screws is the best-supported provisional buy, because damage clusters at the screws and one $180 service visit costs far more than any coating.",
        "analysis": "Visits drive the cost. Coating 400 housings costs $3,600 in powder coat, $8,400 in hard anodising or $13,600 in Ceralume, while one service round costs $72,000. Over powder coat, anodising pays back if it avoids about 7 visits per 100 housings in ten years, and Ceralume if it avoids about 14. Over anodising, Ceralume must avoid a little over 7 per 100. These thresholds are undiscounted, leave out parts and lost sensors, and count only visits that would not happen anyway. They are low enough that price alone should not rule out Ceralume.\n\nWe do not know how many visits any coating would save. Powder coat shows damage on 13.7% of housings at four years and anodising on 6% at three, but the ages and defect types differ, and none has leaked. A blister or pit is not necessarily a paid repair, so I cannot give a ten-year cost.\n\nOf 47 damaged housings, 43 have damage that began at a screw hole or lies beside a screw. My inference is galvanic corrosion between stainless steel and aluminium, perhaps helped by crevices or coating damage at assembly. No isolated screws have been fitted for comparison, so the benefit of isolation is unmeasured here.\n\nCeralume ranked first in salt spray, but on panels without holes or fasteners, in a separate chamber, in a test paid for by its maker. It may be the best coating, but the extra $5,200 per lot over anodising buys an advantage untested at the place where these housings corrode.\n\nTiming matters too. A dedicated retrofit of all 400 costs $72,000 before parts. Since the visit price is the same whatever is done, isolating screws during a visit already needed adds no visit charge.",
        "observations": [
          {"claim": "The corpus does not demonstrate ten-year life for any coating: the oldest housings are four years old, and the test hours do not convert to service years.", "sources": ["field-notes.md, line 8: “The 300 powder-coated housings are four years old.”", "salt-spray.pdf, p. 2: “Hours in salt spray rank coatings, but cannot be converted to years in service.”"], "confidence": "high"},
          {"claim": "Coating 400 housings costs $3,600 (powder coat), $8,400 (hard anodising) or $13,600 (Ceralume); visiting each once costs $72,000.", "sources": ["field-notes.md, line 13: “powder coat $9, hard anodising $21, Ceralume $34”", "field-notes.md, line 6: “$180 for each housing, whatever is done on it”"], "confidence": "high"},
          {"claim": "Counting only coating prices and undiscounted visits, anodising breaks even against powder coat at 6.7 avoided visits per 100 housings ($12/$180), and Ceralume against anodising at 7.2 ($13/$180).", "sources": ["field-notes.md, line 13: “powder coat $9, hard anodising $21, Ceralume $34”", "field-notes.md, line 6: “$180 for each housing”"], "confidence": "high"},
          {"claim": "41 of 300 powder-coated housings (13.7%) have blisters at four years, and 6 of 100 anodised housings (6%) have pits at three years. None has leaked.", "sources": ["field-notes.md, line 8: “41 have blisters”", "field-notes.md, line 9: “The 100 hard-anodised housings are three years old. 6 have pits”", "field-notes.md, line 10: “No housing has let water in yet.”"], "confidence": "high"},
          {"claim": "On 43 of 47 damaged housings (91%), the damage began at a screw hole or lies beside a screw. All screws are stainless with no washer or paste.", "sources": ["field-notes.md, line 8: “37 of those began at a screw hole”", "field-notes.md, line 9: “6 have pits, all of them beside a stainless screw”", "field-notes.md, line 11: “All screws are stainless steel, fitted with no washer or paste.”"], "confidence": "high"},
          {"claim": "In salt spray, powder coat blistered at 900 hours and anodising pitted at 2,100 in the same chamber; Ceralume was uncorroded at 3,000.", "sources": ["salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”", "salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours”", "salt-spray.pdf, p. 2: “Ceralume showed no corrosion after 3,000 hours”", "salt-spray.pdf, p. 1: “Powder coat and hard anodising were tested in chamber A”"], "confidence": "high"},
          {"claim": "Ceralume's only evidence is a maker-funded test on panels without fasteners, run in a different chamber from its rivals.", "sources": ["salt-spray.pdf, p. 1: “The panels had no holes or fasteners. The maker of Ceralume paid for the test.”", "salt-spray.pdf, p. 1: “Powder coat and hard anodising were tested in chamber A, and Ceralume in”", "field-notes.md, line 14: “We have never fitted a Ceralume housing.”"], "confidence": "high"}
        ],
        "recommendations": [
          "For housings needed now, specify hard anodising with insulating washers or sleeves and a marine jointing paste. Price these parts and check that the seal still holds.",
          "Do not replace the fleet now. Isolate screws and record damage during visits already needed, starting with the 47 damaged housings.",
          "Before a full Ceralume order, get a quote for an independent test of assembled housings: all three coatings in one chamber, with and without screw isolation.",
          "Trial Ceralume beside new anodised housings at both harbours, fitted during planned visits. Ask for small-lot prices and a warranty covering screw holes and visit costs."
        ],
        "evidence": [".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf"],
        "would_change": [
          "Evidence that Ceralume avoids more than about 7 visits per 100 housings compared with anodising, both with isolated screws, would favour Ceralume.",
          "Evidence that powder coat with isolated screws stays sealed and needs no extra visits would favour the $9 option.",
          "Leaks or deepening pits on anodised housings would weaken the recommendation."
        ],
        "open_questions": [
          "Does sound mean watertight, or free of visible corrosion?",
          "How often are housings visited anyway, and what damage triggers an extra visit?",
          "What do isolation parts, a replacement housing, a flooded sensor and lost data cost?",
          "Is this a new order or a retrofit, and do the two existing groups have similar exposure?"
        ],
        "confidence": "medium",
        "confidence_reason": "The cost arithmetic and the clustering at screws are clear. Ten-year life, repair rates and the benefit of isolation are unmeasured, and both documents describe themselves as fiction, so the conclusions hold only within this example."
      }
  review:
    field engineer:
    - |
      {
        "summary": "I checked the counts, costs and test limits and found no factual error in either answer. Both rightly make anodising provisional, but both rely on planned visits that the notes never mention, and the benefit of retrofitting already corroded joints is unknown.",
        "responses": [
          {"point": "pa4b895", "stance": "confirm", "reason": "The oldest reported housings are four years old, and the report itself rules out converting test hours to service life.", "file": ".council/corpus/salt-spray.pdf", "line": 13, "quote": "Limits. Hours in salt spray rank coatings, but cannot be converted to years in service."},
          {"point": "paa9ab7", "stance": "confirm", "reason": "37 powder-coated plus 6 anodised housings makes 43 of 47, or 91%. This establishes where the damage is, though not its cause.", "file": ".council/corpus/field-notes.md", "line": 8, "quote": "- The 300 powder-coated housings are four years old. 41 have blisters, and 37 of those began at a screw hole."},
          {"point": "p5b7393", "stance": "confirm", "reason": "$12/$180 is 6.7 visits per 100 housings and $13/$180 is 7.2. These hold for new housings at the 400-lot price, not for replacing installed ones.", "file": ".council/corpus/field-notes.md", "line": 13, "quote": "Prices for one housing, in lots of 400: powder coat $9, hard anodising $21, Ceralume $34."},
          {"point": "p5f4a82", "stance": "confirm", "reason": "The scribe tests a break in the coating, but does not reproduce stainless contact, a crevice or tightening damage.", "file": ".council/corpus/salt-spray.pdf", "line": 6, "quote": "chamber B. The panels had no holes or fasteners. The maker of Ceralume paid for the test."}
        ],
        "risks": [
          "Retrofitting during planned visits, which I also advised, assumes such visits exist. If they do not, the work either never happens or costs $8,460 for the 47 damaged housings and $72,000 for the fleet, before parts.",
          "Removing corroded screws in the splash zone can strip threads or disturb seals on housings that are now watertight. Trial the procedure on a few, leak-test them and carry spares.",
          "Washers or sleeves alone leave a stainless screw touching a tapped aluminium thread. Paste reduces wetting but does not guarantee electrical isolation, and plastic washers can creep and relax the seal.",
          "Fitting washers and paste over existing blisters or pits may trap salt and hide continuing attack. Damaged joints need cleaning and coating repair first."
        ],
        "observations": [
          {"claim": "Only 4 of 300 powder-coated housings (1.3%) have blisters that did not begin at a screw hole, against 0 of 100 anodised housings pitted away from a screw. With the age difference, the field data say little about which coating would be better once the joint is fixed.", "sources": [".council/corpus/field-notes.md, line 8: “41 have blisters, and 37 of those began at a screw hole.”", ".council/corpus/field-notes.md, line 9: “6 have pits, all of them beside a stainless screw.”"], "confidence": "medium"}
        ]
      }
    cost analyst:
    - |
      {
        "summary": "The counts and cost arithmetic in both answers match the documents, and I found no error of fact. Both leave the recommended isolation and testing unpriced, and their low-cost retrofit relies on planned visits that the notes never mention.",
        "responses": [
          {"point": "p1d77d2", "stance": "confirm", "reason": "$34 less $9 is $25, against $180 per visit. This holds for new housings in lots of 400; no price is given for recoating installed units or for a small trial lot.", "file": ".council/corpus/field-notes.md", "line": 13, "quote": "Prices for one housing, in lots of 400: powder coat $9, hard anodising $21, Ceralume $34."},
          {"point": "p06f5fb", "stance": "confirm", "reason": "$180 divided by $25 is 7.2. The charge is per housing, so the notes give no saving for servicing several on one trip.", "file": ".council/corpus/field-notes.md", "line": 6, "quote": "$180 for each housing, whatever is done on it."},
          {"point": "p1a4a47", "stance": "confirm", "reason": "41 of 300 is 13.7%, and 37 of those began at a screw hole. This is a blister rate, not a repair or leak rate, so it cannot be entered directly into a payback calculation.", "file": ".council/corpus/field-notes.md", "line": 8, "quote": "- The 300 powder-coated housings are four years old. 41 have blisters, and 37 of those began at a screw hole."},
          {"point": "pf18e17", "stance": "confirm", "reason": "Neither installed coating has leaked, so the record does not yet show that the anodising premium has prevented a leak or saved a visit.", "file": ".council/corpus/field-notes.md", "line": 10, "quote": "- No housing has let water in yet."},
          {"point": "peb912f", "stance": "confirm", "reason": "The method states all three limits. Ceralume's $5,200 premium per lot over anodising has no test evidence behind it at the screws."},
          {"point": "pa8eff6", "stance": "confirm", "reason": "The report rules out conversion to years, so it cannot support a cost per year of service either.", "file": ".council/corpus/salt-spray.pdf", "line": 13, "quote": "Limits. Hours in salt spray rank coatings, but cannot be converted to years in service."}
        ],
        "risks": [
          "Retrofitting during planned visits, which I also recommended, assumes such visits exist. The notes give no schedule. Without them, it costs $8,460 for the 47 damaged housings or $72,000 for all 400, before parts.",
          "Inspection can cost far more than the coating. As an illustration, three coatings with two joint types and ten housings each would cost $10,800 a year in dedicated visits, about twice Ceralume's premium over anodising on a whole lot. Annual dedicated visits to all 400 would cost $720,000 over ten years.",
          "Isolation may shrink the benefit of a dearer coating. Only 4 of 300 powder-coated housings have blisters that began away from a screw hole, against no such pits on 100 anodised ones. Powder coat with isolated screws could be the cheapest adequate choice, though its 6 mm creep in salt spray counts against it.",
          "Opening housings that are now watertight to fit sleeves and washers could cause leaks and repeat visits. Prove the revised joint on a few first."
        ],
        "observations": [
          {"claim": "The quoted coating prices apply to lots of 400. The corpus gives no price for a trial lot, isolation parts, independent testing, recoating or a lost sensor, so the recommended programme cannot yet be fully costed.", "sources": ["field-notes.md, line 13: “Prices for one housing, in lots of 400”"], "confidence": "high"}
        ]
      }
    materials engineer:
    - |
      {
        "summary": "I found no errors of fact or arithmetic in either answer. Both rightly treat hard anodising with isolated screws as provisional, but its field advantage is less certain than the raw percentages suggest, and retrofitting will not undo corrosion already under way.",
        "responses": [
          {"point": "paa9ab7", "stance": "confirm", "reason": "The 37 powder-coated and 6 anodised cases make 43 of 47, or 91%. This establishes where the damage is, but does not separate galvanic attack from crevice attack or coating broken at the hole.", "file": ".council/corpus/field-notes.md", "line": 8, "quote": "- The 300 powder-coated housings are four years old. 41 have blisters, and 37 of those began at a screw hole."},
          {"point": "p7702f8", "stance": "confirm", "reason": "The notes record stainless screws with no washer or paste. Galvanic corrosion is correctly described as likely but unconfirmed, since there is no teardown or isolated comparison group.", "file": ".council/corpus/field-notes.md", "line": 11, "quote": "- All screws are stainless steel, fitted with no washer or paste."},
          {"point": "peb912f", "stance": "confirm", "reason": "The method states all three limitations. The lack of fasteners matters most, and it limits the anodising result as much as the Ceralume result.", "file": ".council/corpus/salt-spray.pdf", "line": 6, "quote": "chamber B. The panels had no holes or fasteners. The maker of Ceralume paid for the test."},
          {"point": "pa4b895", "stance": "confirm", "reason": "The field record ends at four years for powder coat and three for anodising, and the report rules out converting test hours to service life.", "file": ".council/corpus/salt-spray.pdf", "line": 13, "quote": "Limits. Hours in salt spray rank coatings, but cannot be converted to years in service."},
          {"point": "p5b7393", "stance": "confirm", "reason": "$12/$180 gives 6.7 visits per 100 housings and $13/$180 gives 7.2. These are break-even thresholds for new housings; they do not cover stripping and recoating installed ones.", "file": ".council/corpus/field-notes.md", "line": 13, "quote": "Prices for one housing, in lots of 400: powder coat $9, hard anodising $21, Ceralume $34."}
        ],
        "risks": [
          "Fitting washers and paste over existing blisters or pits can trap chlorides and hide continuing attack. A retrofit needs cleaning, coating repair and a seal check.",
          "Washers or sleeves do not isolate a screw that engages a tapped aluminium thread. Paste mainly excludes water and may leave metal contact, so check isolation electrically on a trial joint.",
          "Removing corroded screws can strip threads or disturb seals on housings that are now watertight, and polymer washers can creep and lose clamp load. Trial the retrofit on a few units first.",
          "Sealing a hard anodic film improves corrosion resistance but can reduce wear resistance, and the film can still crack at sharp hole edges. The corpus does not say whether the tested or installed anodising was sealed.",
          "Both retrofit plans rely on visits that would happen anyway, but the notes give no service schedule."
        ],
        "observations": [
          {"claim": "Only 4 of 300 powder-coated housings (1.3%) have blisters not recorded as starting at a screw hole, against 0 of 100 anodised housings with pits away from screws. These counts are too small to show that anodising is better away from the joint.", "sources": ["field-notes.md, line 8: “41 have blisters, and 37 of those began at a screw hole.”", "field-notes.md, line 9: “6 have pits, all of them beside a stainless screw.”"], "confidence": "medium"},
          {"claim": "Corrosion crept 6 mm from the scribe under powder coat and not at all on hard anodising, tested in the same chamber. This supports anodising where the coating is breached, though the test had no stainless contact and reports no pit depths.", "sources": ["salt-spray.pdf, p. 2: “corrosion had crept 6 mm from the scribe at the end of the test”", "salt-spray.pdf, p. 2: “with no creep from the scribe”", "salt-spray.pdf, p. 1: “Powder coat and hard anodising were tested in chamber A”"], "confidence": "high"}
        ]
      }
  examination:
    examiner:
    - |
      {
       "summary": "The claims agree with the documents, the arithmetic holds and none contradicts another, though many are repeats. No coating is shown to last ten years: 43 of 47 damaged housings have damage at screws, which the salt spray test omitted, and galvanic corrosion remains a likely but unconfirmed cause.",
       "gradings": [
        {
         "point": "paf681d",
         "same_as": [
          "p02ccb8"
         ]
        },
        {
         "point": "p92d8e6"
        },
        {
         "point": "p5b7667"
        },
        {
         "point": "p84682a",
         "same_as": [
          "p40cd4f"
         ]
        },
        {
         "point": "p46bc17",
         "same_as": [
          "p8cb945",
          "p635b9f"
         ]
        },
        {
         "point": "pd12432"
        },
        {
         "point": "pd98c3d",
         "same_as": [
          "p26227b",
          "p4e6362"
         ]
        },
        {
         "point": "pc1f33d",
         "same_as": [
          "p182f0a",
          "p24acfa"
         ]
        },
        {
         "point": "pfdc291"
        },
        {
         "point": "p1c9db5",
         "same_as": [
          "p940ad0"
         ]
        },
        {
         "point": "q91f26e"
        },
        {
         "point": "q072524",
         "same_as": [
          "q41ffe3"
         ]
        },
        {
         "point": "q091a62"
        },
        {
         "point": "q267181",
         "same_as": [
          "q5c1214"
         ]
        },
        {
         "point": "p02ccb8",
         "same_as": [
          "paf681d"
         ]
        },
        {
         "point": "p40cd4f",
         "same_as": [
          "p84682a"
         ]
        },
        {
         "point": "p8cb945",
         "same_as": [
          "p46bc17",
          "p635b9f"
         ]
        },
        {
         "point": "p26227b",
         "same_as": [
          "pd98c3d",
          "p4e6362"
         ]
        },
        {
         "point": "p182f0a",
         "same_as": [
          "pc1f33d",
          "p24acfa"
         ]
        },
        {
         "point": "p940ad0",
         "same_as": [
          "p1c9db5"
         ]
        },
        {
         "point": "p69ffba"
        },
        {
         "point": "q41ffe3",
         "same_as": [
          "q072524"
         ]
        },
        {
         "point": "q4005ce",
         "same_as": [
          "q7a147b"
         ]
        },
        {
         "point": "p24acfa",
         "same_as": [
          "pc1f33d",
          "p182f0a"
         ]
        },
        {
         "point": "pc5ac02"
        },
        {
         "point": "p47c587"
        },
        {
         "point": "p68bf17"
        },
        {
         "point": "p620c10"
        },
        {
         "point": "p635b9f",
         "same_as": [
          "p46bc17",
          "p8cb945"
         ]
        },
        {
         "point": "p4e6362",
         "same_as": [
          "pd98c3d",
          "p26227b"
         ]
        },
        {
         "point": "q7a147b",
         "same_as": [
          "q4005ce"
         ]
        },
        {
         "point": "q1b78ad"
        },
        {
         "point": "q5c1214",
         "same_as": [
          "q267181"
         ]
        },
        {
         "point": "p54dd48",
         "same_as": [
          "p725d22"
         ]
        },
        {
         "point": "pcdb312"
        },
        {
         "point": "p725d22",
         "same_as": [
          "p54dd48"
         ]
        },
        {
         "point": "p4f171a"
        }
       ]
      }
  chair:
    chair:
    - |
      {
        "headline": "No coating is proven for ten years; hard anodising with isolated screws is the provisional choice",
        "summary": "For housings needed now, specify sealed hard anodising and isolate the stainless screws from the aluminium, because 43 of 47 damaged housings have damage at a screw. Keep the installed housings, which have not leaked, and test the revised joint and Ceralume before committing the fleet to either.",
        "analysis": "All three seats found no proof of ten-year life. Field experience ends at four years, and salt spray hours “cannot be converted to years in service” (salt-spray.pdf, p. 2).\n\nAll three suspect galvanic corrosion at the screws, which have no washer or paste (field-notes.md, line 11). Neither the cause nor the remedy has been tested here.\n\nAnodising lasted 2,100 hours before pitting, against 900 before powder coat blistered. The Materials Engineer adds that corrosion did not spread from a scratch in anodising, but crept 6 mm under powder coat (salt-spray.pdf, p. 2). Field damage is 6% for anodising at three years and 13.7% for powder coat at four (field-notes.md, lines 8–9). Both engineers caution that this says little about which wins once the joint is fixed; the Cost Analyst notes that powder coat might then suffice.\n\nCeralume showed no corrosion at 3,000 hours, but ran in a separate chamber in a test its maker funded. No panel of any coating had fasteners (salt-spray.pdf, pp. 1–2), and you have never fitted Ceralume. All three seats advise a trial.\n\nThe Cost Analyst calculates that each step up, from $9 powder coat to $21 anodising to $34 Ceralume, pays back by avoiding about seven $180 visits per 100 new housings (prices: field-notes.md, lines 6 and 13). No such saving has yet been shown.\n\nBoth documents declare themselves fiction, so, as the Field Engineer notes, their figures cannot support a real purchase.",
        "risks": [
          "A cheap retrofit depends on planned visits, and the notes give no schedule. Dedicated visits cost $8,460 for the 47 damaged housings or $72,000 for all 400, before parts.",
          "Removing corroded screws can strip threads or disturb seals on housings that are now watertight.",
          "Washers and sleeves do not isolate a screw in a tapped aluminium thread, and paste may leave metal contact. Plastic washers can creep and relax the seal.",
          "Covering existing blisters or pits can trap salt and hide continuing corrosion.",
          "Anodising can crack at sharp hole edges, and the depth of the existing pits is unknown.",
          "The programme is not fully costed. Parts, tests and small lots are unpriced, and a 60-housing trial would cost $10,800 a year in dedicated visits alone."
        ],
        "assumptions": [
          "The stainless-to-aluminium joint causes most of the damage, and isolating it will slow corrosion without harming the seal.",
          "Anodising's advantage over powder coat on flat panels carries over to assembled housings in the splash zone.",
          "Blisters and pits eventually lead to leaks or repair visits, so reducing them is worth a higher coating price.",
          "The installed housings will stay watertight long enough to prove the joint and retrofit it in stages."
        ],
        "would_change": [
          "Ceralume beating anodising on assembled housings in independent tests and on the piers, by enough to save more than about seven visits per 100 housings, would favour Ceralume.",
          "Powder coat with isolated screws staying sealed without extra visits would favour the $9 option.",
          "Isolated joints corroding as fast as bare ones would remove the case for the retrofit.",
          "Leaks, or anodised pits growing towards a seal or through a wall, would weaken the choice of anodising and make repairs more urgent."
        ],
        "recommendations": [
          "Decide whether sound means watertight or free of visible corrosion, and find out how often the housings are visited anyway.",
          "Section a few damaged housings of each type to establish the cause, and measure pit depth, thread condition and distance to the seals.",
          "Prove a joint with insulating washers, sleeves and marine jointing compound on a few housings. Check electrical isolation, clamp load and watertightness.",
          "For housings needed now, specify that joint with sealed hard anodising of a stated thickness, applied after all machining and rounding of hole edges.",
          "Get prices for isolation parts, trial lots and independent testing, and ask Ceralume's maker for a warranty covering screw holes and visit costs.",
          "Retrofit the 47 damaged housings first, cleaning and repairing the coating before fitting the new joint, and carry spares. Use planned visits if there are any; otherwise budget $8,460 plus parts.",
          "Commission an independent cyclic corrosion test of assembled housings, with all three coatings in one chamber, each with bare and isolated screws.",
          "Run the same comparison at both harbours, inspect it yearly, and use the results before any full Ceralume order or fleet replacement."
        ]
      }
sitting-2:
  opinion:
    cost analyst:
    - |
      {
        "summary": "The laboratory has retracted Ceralume's result, so nothing in the evidence now supports paying $5,200 more per lot for it. Hard anodising with isolated screws remains the provisional choice for new housings, but no coating is shown to last ten years, and the documents settle none of the open questions.",
        "analysis": "The earlier finding that Ceralume withstood 3,000 hours of salt spray no longer holds. Its panels had fresh water from hour 600, so they saw at most 600 hours of salt, fewer than the 900 at which powder coat first blistered. It cannot be ranked even against the cheapest coating. That leaves it unproven, not shown to be bad. The other two results stand. The free repeat is worth having, but if it uses the same flat panels it will say nothing about the screws.\n\nVisit frequency and the meaning of sound are the open questions that matter most for cost. No schedule is recorded. Dedicated visits to all 400 housings would cost $720,000 over ten years if annual, or $144,000 if five-yearly, against a $4,800 premium for anodising over powder coat. If sound means watertight, both installed coatings pass so far, and anodising has not been shown to prevent a leak. If it means free of visible corrosion, both have already failed on some housings with the present screws. If every damaged housing needed one visit, the cost so far would be $24.60 per installed powder-coated housing and $10.80 per anodised one. That $13.80 gap barely exceeds the $12 premium, and one more pitted housing would erase the margin. The anodised group is also a year younger, so this does not demonstrate payback.\n\nThere are still no prices for isolation parts, housings, sensors or lost data. A threshold can be given: a dedicated $180 retrofit pays only if it avoids more than $180 of expected later cost per housing, plus parts. At an illustrative $2,000 per flooding, it must cut the chance of flooding by more than 9 percentage points. Isolation at assembly, or during a visit already needed, carries no extra visit charge.\n\nThe documents do not give the alloy, thicknesses, pretreatment, machining order, Ceralume's composition or its tolerance of tightening. All housings are in the splash zone, but the split of coatings between harbours is not recorded, so comparable exposure is unconfirmed. These answers must come from the owner's records and the suppliers.",
        "observations": [
          {"claim": "Ceralume's 3,000-hour salt spray result is retracted because its panels received fresh water from hour 600. The earlier finding that it outperformed the other coatings no longer holds.", "sources": ["retraction.md, line 5: “We retract the Ceralume result in report SS-114.”", "retraction.md, line 6: “the Ceralume panels were sprayed with fresh water from hour 600 onwards”"], "confidence": "high"},
          {"claim": "The powder coat and hard anodising results stand: first blisters at 900 hours and first pits at 2,100 hours respectively.", "sources": ["retraction.md, line 7: “The results for powder coat and hard anodising came from chamber A, and they stand.”", "salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”", "salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours”"], "confidence": "high"},
          {"claim": "Ceralume had at most 600 hours of salt, less than powder coat took to blister, and has no field record here. No evidence in the corpus supports its premium of $13 over anodising or $25 over powder coat.", "sources": ["retraction.md, line 6: “fresh water from hour 600 onwards”", "salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”", "field-notes.md, line 14: “We have never fitted a Ceralume housing.”", "field-notes.md, line 13: “powder coat $9, hard anodising $21, Ceralume $34”"], "confidence": "high"},
          {"claim": "The laboratory will repeat the Ceralume test free. Another 3,000 hours takes at least 125 days, and the notice gives no start date and does not offer to add fasteners.", "sources": ["retraction.md, line 8: “We will repeat the Ceralume test at no charge.”", "salt-spray.pdf, p. 1: “for 3,000 hours”", "salt-spray.pdf, p. 1: “The panels had no holes or fasteners.”"], "confidence": "high"},
          {"claim": "Assuming one visit per damaged housing, coating plus visits to date would cost $33.60 per powder-coated housing and $31.80 per anodised one. One more pitted housing would erase the gap, and the groups differ in age, so the field data do not yet show that anodising pays back.", "sources": ["field-notes.md, line 8: “The 300 powder-coated housings are four years old. 41 have blisters”", "field-notes.md, line 9: “The 100 hard-anodised housings are three years old. 6 have pits”", "field-notes.md, line 6: “$180 for each housing, whatever is done on it”", "field-notes.md, line 13: “powder coat $9, hard anodising $21”"], "confidence": "medium"},
          {"claim": "Both installed groups are in the splash zone, but the notes do not say how they are divided between the two harbours, so comparable exposure is only partly established.", "sources": ["field-notes.md, line 5: “We have 400 housings on piers at two harbours, all in the splash zone.”"], "confidence": "high"}
        ],
        "recommendations": [
          "Do not order Ceralume on the strength of report SS-114, and hold any paid pier trial until the repeat reports.",
          "Accept the free repeat, or ask the maker who paid for the test to do so. Request logged salt delivery and anodised controls in the same chamber, and get a quote for adding bare and isolated stainless screws.",
          "For housings needed now, buy hard anodising with isolated screws, after checking on a few that the revised joint seals.",
          "Before paying for a $72,000 retrofit round, check service invoices for visit frequency, sort the damage records by harbour, and get prices for isolation parts, a housing and a sensor.",
          "Ask the suppliers for the alloy, thicknesses, pretreatment and machining order, and Ceralume's maker for composition and fastener data."
        ],
        "evidence": [".council/corpus/retraction.md", ".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf"],
        "would_change": [
          "A valid test with fasteners and a pier trial suggesting that Ceralume saves more than about 7 visits per 100 housings over anodising.",
          "Powder coat with isolated screws staying sealed with no more visits than anodising.",
          "A high cost of flooding, or pits nearing the seals, would justify dedicated retrofit visits."
        ],
        "open_questions": [
          "Does sound mean watertight, or free of visible corrosion?",
          "How often are housings visited anyway?",
          "What do isolation parts, a replacement housing, a flooded sensor and lost data cost?",
          "When will the repeat test start, and can it include fasteners and control panels?"
        ],
        "confidence": "medium",
        "confidence_reason": "The retraction is explicit and the arithmetic is simple. Ten-year life, the benefit of isolation and most cost inputs remain unknown, and all three documents declare themselves fiction."
      }
    materials engineer:
    - |
      {
        "summary": "The laboratory has retracted Ceralume's result, leaving hard anodising as the best performer with a valid test, though no coating is shown to last ten years. I would provisionally specify sealed hard anodising with isolated screws; the documents settle none of the open questions in full.",
        "analysis": "The earlier finding that Ceralume survived 3,000 hours of salt spray no longer holds. Its panels received fresh water from hour 600, so they had at most 600 hours of salt. That is less than the 900 hours at which powder coat first blistered, so the run cannot rank Ceralume above even the cheapest coating. It does not show that Ceralume is poor, either. The powder coat and anodising results stand.\n\nThe free repeat is worth having, but the notice promises no change of method. Flat panels would again miss the screws, where 43 of 47 damaged housings have their damage. Galvanic and crevice attack there remains my inference, and isolation is untested on these piers.\n\nOn materials, no document gives the alloy, wall thickness, pretreatment, coating thickness or order of machining. From general knowledge, these matter: copper-rich and high-silicon alloys anodise less well, and holes cut after coating leave bare metal. Either bare holes or galvanic contact could explain the damage pattern, and they need different remedies. Ceralume's composition and tolerance of tightening are also unreported, and its name is no evidence of either.\n\nOn exposure, all housings are in the splash zone, but the split of coatings by harbour, height and orientation is not given. On visits and costs, there is a $180 charge per housing but no schedule, and no price for parts, replacements or lost data. Only the owner can define sound. If it means free of visible corrosion, some housings of both types have already failed with the present joint. If it means watertight, none has failed in three to four years. I would use watertight, with intact seal faces and serviceable threads.\n\nThe notice, like the other documents, declares itself fiction, so these conclusions hold only within the example.",
        "observations": [
          {"claim": "The laboratory has retracted Ceralume's 3,000-hour result because the salt feed was blocked and its panels received fresh water from hour 600.", "sources": ["retraction.md, line 5: “We retract the Ceralume result in report SS-114. The salt feed to chamber B was found blocked”", "retraction.md, line 6: “the Ceralume panels were sprayed with fresh water from hour 600 onwards”"], "confidence": "high"},
          {"claim": "The chamber A results stand, so hard anodising (first pits at 2,100 hours) ranks above powder coat (first blisters at 900 hours) and is the best coating with a valid result.", "sources": ["retraction.md, line 7: “The results for powder coat and hard anodising came from chamber A, and they stand.”", "salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours”", "salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”"], "confidence": "high"},
          {"claim": "Ceralume had at most 600 hours of salt exposure, less than either rival took to show damage, so the run cannot rank it above or below them.", "sources": ["retraction.md, line 6: “fresh water from hour 600 onwards”", "salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”"], "confidence": "high"},
          {"claim": "The laboratory will repeat the Ceralume test free, but gives no date and does not offer to add fasteners or comparison panels.", "sources": ["retraction.md, line 8: “We will repeat the Ceralume test at no charge.”", "salt-spray.pdf, p. 1: “The panels had no holes or fasteners.”"], "confidence": "high"},
          {"claim": "Both installed groups are in the splash zone, but the notes do not say how they are divided between harbours or mounting positions, so equal exposure is not established.", "sources": ["field-notes.md, line 5: “We have 400 housings on piers at two harbours, all in the splash zone.”"], "confidence": "high"},
          {"claim": "If sound means free of visible corrosion, both installed coatings have already failed on some housings with the present screws; if it means watertight, neither has yet failed.", "sources": ["field-notes.md, line 8: “41 have blisters”", "field-notes.md, line 9: “6 have pits”", "field-notes.md, line 10: “No housing has let water in yet.”"], "confidence": "high"}
        ],
        "recommendations": [
          "Remove the Ceralume result from purchasing comparisons, and place no fleet order on its strength.",
          "Accept the free repeat. Ask for logged salt concentration, both rival coatings in the same chamber, and a quote for adding specimens with bare and isolated screws.",
          "Get the alloy, drawings, pretreatment, film thickness and machining sequence from the housing supplier, and composition and tightening data from Ceralume's maker.",
          "Section a few damaged housings to see whether the holes were coated, identify the mechanism and measure pit depth.",
          "For housings needed now, use sealed hard anodising applied after machining, with rounded hole edges and isolated screws. Check electrical isolation, clamp load and watertightness on a few first.",
          "Agree a definition of sound, pull the visit and location records, and get quotes for parts and replacements before budgeting a retrofit."
        ],
        "evidence": [".council/corpus/retraction.md", ".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf"],
        "would_change": [
          "A valid test in which Ceralume beats anodising on fastened specimens, supported by a pier trial.",
          "Finding that the alloy anodises poorly, or that existing pits threaten a seal or wall.",
          "Powder coat performing adequately once the holes are coated and the screws isolated."
        ],
        "open_questions": [
          "When will the repeat test run, and can it include fasteners and both rival coatings?",
          "Were the test panels of the same alloy and coating specification as the installed housings?"
        ],
        "confidence": "medium",
        "confidence_reason": "The retraction and the surviving ranking are explicit. Ten-year life, the corrosion mechanism and the benefit of isolation remain unmeasured."
      }
    field engineer:
    - |
      {
        "summary": "No coating is shown to last ten years, and the laboratory has now retracted Ceralume's 3,000-hour result, its only supporting evidence. Hard anodising with isolated, sealed screws remains my provisional choice; the open questions need drawings, service logs, quotes and a decision from you, as the documents settle none of them.",
        "analysis": "The earlier finding that Ceralume survived 3,000 hours of salt spray no longer holds. Its panels got fresh water from hour 600, so they had at most 600 hours of salt, less than the 900 at which powder coat first blistered. Ceralume cannot be ranked even against the cheapest option. It is unproven, not shown to be bad. The other two results stand, so anodising is the better of the two validly tested coatings, on panels without screws.\n\nConstruction and Ceralume's make-up: the documents give no alloy, thicknesses, pretreatment, machining order, composition or tightening data. Drawings, supplier certificates and a few sectioned housings should answer most of this. The free retest will say nothing about screws unless its method changes.\n\nExposure: all housings are in the splash zone, but we do not know how the coatings are split by harbour, height or wave direction. With the one-year age gap, the field damage rates are not a controlled comparison.\n\nVisits and costs: we have a price per visit but no schedule, and no prices for parts, housings, sensors or lost data. A retrofit avoids the visit charge only if a boat is going anyway. Dedicated visits to the 47 damaged housings would cost $8,460 before parts.\n\nMeaning of sound: this is your decision. If it means no visible corrosion, both installed coatings have already missed the target on some housings with the present screws. If it means watertight, both have passed so far. I would use watertight, with intact seal faces and screws that can still be removed and retightened.",
        "observations": [
          {"claim": "The laboratory retracted Ceralume's result because its panels received fresh water from hour 600. The earlier finding of no corrosion after 3,000 hours of salt spray is invalid.", "sources": [".council/corpus/retraction.md, line 5: “We retract the Ceralume result in report SS-114.”", ".council/corpus/retraction.md, line 6: “the Ceralume panels were sprayed with fresh water from hour 600 onwards”"], "confidence": "high"},
          {"claim": "Ceralume had at most 600 hours of salt, less than powder coat took to blister, and has never been fitted here. No valid evidence in the corpus ranks it above or below either rival.", "sources": [".council/corpus/retraction.md, line 6: “fresh water from hour 600 onwards”", ".council/corpus/salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”", ".council/corpus/field-notes.md, line 14: “We have never fitted a Ceralume housing.”"], "confidence": "high"},
          {"claim": "The laboratory upholds the results for powder coat (blisters at 900 hours) and hard anodising (pits at 2,100 hours).", "sources": [".council/corpus/retraction.md, line 7: “The results for powder coat and hard anodising came from chamber A, and they stand.”", ".council/corpus/salt-spray.pdf, p. 2: “Powder coat first blistered at 900 hours”", ".council/corpus/salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours”"], "confidence": "high"},
          {"claim": "A free Ceralume retest is promised, with no date or mention of fasteners. An unchanged repeat would take 125 days of spraying and still leave the screw joint untested.", "sources": [".council/corpus/retraction.md, line 8: “We will repeat the Ceralume test at no charge.”", ".council/corpus/salt-spray.pdf, p. 1: “for 3,000 hours”", ".council/corpus/salt-spray.pdf, p. 1: “The panels had no holes or fasteners.”"], "confidence": "high"},
          {"claim": "Both installed groups are in the splash zone, but the notes do not break them down by harbour or position, so equal exposure is not established.", "sources": [".council/corpus/field-notes.md, line 5: “We have 400 housings on piers at two harbours, all in the splash zone.”"], "confidence": "high"}
        ],
        "recommendations": [
          "Remove the Ceralume result from the purchasing case, and defer any order or paid pier trial until there is a valid result.",
          "Take up the free retest. Ask for anodised controls in the same chamber, salt collection logs, and a price for adding assembled housings with bare and isolated screws.",
          "For housings needed now, specify sealed hard anodising after all machining, insulating washers and sleeves, and jointing compound on threads. Leak-test the revised joint.",
          "Before booking a boat, gather drawings, coating certificates, service logs and installation locations, and get quotes for parts, housings and sensors.",
          "On the next visit, swap out about three damaged housings of each coating for sectioning (about $1,080 in visits if dedicated). Trial the screw retrofit on a few others before extending it, since corroded threads may strip.",
          "Write down what sound means, including the pit depth or distance from a seal that triggers replacement."
        ],
        "evidence": [".council/corpus/retraction.md", ".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf"],
        "would_change": ["A valid test in which Ceralume beats anodising on fastened housings, backed by splash-zone service.", "Sections showing anodised pits likely to reach a seal or perforate a wall within ten years.", "Powder coat matching anodising once the screws are isolated."],
        "open_questions": ["When will the retest run, and can it include fasteners and controls?", "Do chamber A's logs confirm salt delivery throughout?", "Is watertight and serviceable an acceptable definition of sound?", "Are there routine visits during which screws could be retrofitted?"],
        "confidence": "medium",
        "confidence_reason": "The retraction is explicit, but ten-year life and the benefit of isolation remain unmeasured. All three documents call themselves fiction, so the conclusions hold only within this example."
      }
  review:
    cost analyst:
    - |
      {
        "summary": "Both answers report the retraction correctly, and their figures check out. Neither shows that anodising pays back once screws are isolated, and the sectioning and expanded retest they propose are only partly costed.",
        "responses": [
          {"point": "pde2708", "stance": "confirm", "reason": "The retraction is explicit and removes the only evidence for Ceralume's $5,200 premium per lot over anodising.", "file": ".council/corpus/retraction.md", "line": 5, "quote": "We retract the Ceralume result in report SS-114. The salt feed to chamber B was found blocked, and its"},
          {"point": "pbdd163", "stance": "confirm", "reason": "Salt stopped at hour 600, before either rival first showed damage (900 and 2,100 hours), so the run cannot rank Ceralume against them.", "file": ".council/corpus/retraction.md", "line": 6, "quote": "log shows that the Ceralume panels were sprayed with fresh water from hour 600 onwards."},
          {"point": "p6adf03", "stance": "confirm", "reason": "The laboratory upholds both results. They rank flat panels and do not measure visits saved in service.", "file": ".council/corpus/retraction.md", "line": 7, "quote": "The results for powder coat and hard anodising came from chamber A, and they stand."},
          {"point": "pb1d974", "stance": "confirm", "reason": "3,000 hours is 125 days. The free offer covers a repeat of the Ceralume test and mentions no date, controls or fasteners.", "file": ".council/corpus/retraction.md", "line": 8, "quote": "We will repeat the Ceralume test at no charge."},
          {"point": "p97b55a", "stance": "confirm", "reason": "47 housings show damage and none has leaked. The definition therefore decides whether $8,460 of repair visits is already due or none is yet forced by failure.", "file": ".council/corpus/field-notes.md", "line": 10, "quote": "- No housing has let water in yet."}
        ],
        "risks": [
          "The $1,080 for swapping out six housings is correct for visits alone. It leaves out replacement housings, laboratory work and the separate retrofit trial, and the quoted coating prices apply only to lots of 400.",
          "Sectioning three anodised housings would destroy half of the six known pitted examples, leaving few on which to track pit growth. Measure all six before choosing which to cut.",
          "The recommended specification (sealing, rounded hole edges, coating after machining, isolated screws) may cost more than the quoted $21. Each extra $1 per housing adds $400 per lot.",
          "The maker paid for the original test, and the notice does not say to whom the free repeat is offered. The owner may have no say in its method and no right to its results."
        ]
      }
    materials engineer:
    - |
      {
        "summary": "Both answers read the retraction correctly, and their arithmetic holds. Ceralume is unranked and hard anodising remains provisional; the near tie in illustrative costs says little about ten-year durability, because it treats a blister and a pit as the same repair.",
        "responses": [
          {"point": "pde2708", "stance": "confirm", "reason": "The laboratory explicitly withdraws the result, and its log shows fresh water for the last 2,400 of the 3,000 hours.", "file": ".council/corpus/retraction.md", "line": 5, "quote": "We retract the Ceralume result in report SS-114. The salt feed to chamber B was found blocked, and its"},
          {"point": "p229dde", "stance": "confirm", "reason": "Neither rival had reported damage at 600 hours, so surviving that much salt cannot distinguish Ceralume from either.", "file": ".council/corpus/retraction.md", "line": 6, "quote": "log shows that the Ceralume panels were sprayed with fresh water from hour 600 onwards."},
          {"point": "p959f5d", "stance": "confirm", "reason": "The notice upholds both chamber A results, and the hours match the report. They apply to flat panels without screws.", "file": ".council/corpus/retraction.md", "line": 7, "quote": "The results for powder coat and hard anodising came from chamber A, and they stand."},
          {"point": "pb1d974", "stance": "confirm", "reason": "3,000 hours is 125 days. The notice gives no date or change of method, and the original panels had no fasteners.", "file": ".council/corpus/retraction.md", "line": 8, "quote": "We will repeat the Ceralume test at no charge."},
          {"point": "p818dc0", "stance": "confirm", "reason": "$9 plus 41 × $180 / 300 is $33.60, and $21 plus 6 × $180 / 100 is $31.80; a seventh pitted housing makes them equal. These are hypothetical costs, since no repairs are recorded, and they show neither payback nor its absence over ten years.", "file": ".council/corpus/field-notes.md", "line": 9, "quote": "- The 100 hard-anodised housings are three years old. 6 have pits, all of them beside a stainless screw."}
        ],
        "risks": [
          "One visit may not cure either defect. Blisters can keep spreading and pits can deepen, and ordinary field repair does not restore a hard anodic film. Counts without depths could misjudge either coating.",
          "The $2,000 flooding cost is an illustration with no source, so the 9-percentage-point retrofit threshold should not be used as a decision rule.",
          "A leak test alone does not prove isolation. A screw can still touch a tapped aluminium thread despite washers, sleeves and paste, so check the joint electrically.",
          "Anodising is recommended without knowing the alloy. From general knowledge, high-silicon castings and copper-rich alloys can give poorer films, so confirm that the test panels represent the housings.",
          "The retest should use new Ceralume panels. Resuming with panels rinsed for 2,400 hours would not be comparable with the continuous salt exposure in chamber A.",
          "Sectioning three housings per coating may identify the mechanism but could miss the deepest pits. Choose the worst-looking units, and budget for replacements as well as the $1,080 in visits."
        ]
      }
    field engineer:
    - |
      {
        "summary": "Both answers read the retraction correctly, and their arithmetic holds. The earlier finding that Ceralume survived 3,000 hours of salt spray must be withdrawn; anodising remains a provisional choice, with neither ten-year life nor payback shown.",
        "responses": [
          {"point": "p305886", "stance": "confirm", "reason": "The notice explicitly retracts the result and says the panels got fresh water from hour 600.", "file": ".council/corpus/retraction.md", "line": 5, "quote": "We retract the Ceralume result in report SS-114. The salt feed to chamber B was found blocked, and its"},
          {"point": "p6adf03", "stance": "confirm", "reason": "The laboratory upholds both chamber A results. The ranking applies to scribed flat panels without fasteners.", "file": ".council/corpus/retraction.md", "line": 7, "quote": "The results for powder coat and hard anodising came from chamber A, and they stand."},
          {"point": "pbdd163", "stance": "confirm", "reason": "Salt stopped at 600 hours, before either rival showed damage (900 and 2,100 hours), so the run cannot separate Ceralume from them.", "file": ".council/corpus/retraction.md", "line": 6, "quote": "log shows that the Ceralume panels were sprayed with fresh water from hour 600 onwards."},
          {"point": "p818dc0", "stance": "confirm", "reason": "$9 + 41 x $180/300 is $33.60, and $21 + 6 x $180/100 is $31.80; a seventh pitted housing makes them equal. This is a scenario, not money spent: the notes record no repair visits.", "file": ".council/corpus/field-notes.md", "line": 6, "quote": "$180 for each housing, whatever is done on it."},
          {"point": "p97b55a", "stance": "confirm", "reason": "47 housings show blisters or pits and none has leaked, so the verdict to date depends on the definition of sound.", "file": ".council/corpus/field-notes.md", "line": 10, "quote": "- No housing has let water in yet."}
        ],
        "risks": [
          "The $2,000 flooding cost and the annual and five-yearly visit schedules are illustrations with no source. They should not enter a budget.",
          "The retrofit break-even assumes the work does no harm. Removing corroded screws can strip threads or disturb a watertight seal, so trial and leak-test it on a few installed housings first.",
          "Neither answer sets an interim inspection or replacement trigger for the 47 damaged housings. Their damage can grow while records are gathered, and the Ceralume retest will say nothing about them.",
          "Report SS-114 as held still calls Ceralume the best coating. Attach the retraction to every copy used for purchasing."
        ]
      }
  examination:
    examiner:
    - |
      {
       "summary": "The retraction overturns the earlier finding that Ceralume withstood 3,000 hours of salt spray and leaves it unranked, while the powder coat and hard anodising results stand. The new claims match the documents and do not conflict, but none settles an open question or shows a ten-year life.",
       "gradings": [
        {
         "point": "pb3ee09",
         "same_as": [
          "pa5735c",
          "p442f82"
         ],
         "replaces": [
          "c084169"
         ],
         "why": "The laboratory retracted Ceralume's 3,000-hour result because its panels received fresh water from hour 600. Only the Ceralume part of the earlier claim falls; the powder coat and hard anodising results stand."
        },
        {
         "point": "pa5735c",
         "same_as": [
          "pb3ee09",
          "p442f82"
         ],
         "replaces": [
          "c084169"
         ],
         "why": "The laboratory retracted Ceralume's 3,000-hour result because its panels received fresh water from hour 600. Only the Ceralume part of the earlier claim falls; the powder coat and hard anodising results stand."
        },
        {
         "point": "p442f82",
         "same_as": [
          "pb3ee09",
          "pa5735c"
         ],
         "replaces": [
          "c084169"
         ],
         "why": "The laboratory retracted Ceralume's 3,000-hour result because its panels received fresh water from hour 600. Only the Ceralume part of the earlier claim falls; the powder coat and hard anodising results stand."
        },
        {
         "point": "pa2fb18",
         "same_as": [
          "p2a3b13",
          "pcea264"
         ],
         "supports": [
          "c35b7b3"
         ]
        },
        {
         "point": "p2a3b13",
         "same_as": [
          "pa2fb18",
          "pcea264"
         ],
         "supports": [
          "c35b7b3"
         ]
        },
        {
         "point": "pcea264",
         "same_as": [
          "pa2fb18",
          "p2a3b13"
         ],
         "supports": [
          "c35b7b3"
         ]
        },
        {
         "point": "pb4611b",
         "same_as": [
          "pac0f00",
          "pd63fb0"
         ]
        },
        {
         "point": "pac0f00",
         "same_as": [
          "pb4611b",
          "pd63fb0"
         ]
        },
        {
         "point": "pd63fb0",
         "same_as": [
          "pb4611b",
          "pac0f00"
         ]
        },
        {
         "point": "pc371f1",
         "same_as": [
          "p8630fc",
          "p385273"
         ]
        },
        {
         "point": "p8630fc",
         "same_as": [
          "pc371f1",
          "p385273"
         ]
        },
        {
         "point": "p385273",
         "same_as": [
          "pc371f1",
          "p8630fc"
         ]
        },
        {
         "point": "pe78f7a",
         "same_as": [
          "pccb5ef",
          "pbf15cc"
         ]
        },
        {
         "point": "pccb5ef",
         "same_as": [
          "pe78f7a",
          "pbf15cc"
         ]
        },
        {
         "point": "pbf15cc",
         "same_as": [
          "pe78f7a",
          "pccb5ef"
         ]
        },
        {
         "point": "p7373b2"
        },
        {
         "point": "p3501ad"
        },
        {
         "point": "q393c4d",
         "same_as": [
          "q567cce",
          "q1a5605"
         ]
        },
        {
         "point": "q567cce",
         "same_as": [
          "q393c4d",
          "q1a5605"
         ]
        },
        {
         "point": "q1a5605",
         "same_as": [
          "q393c4d",
          "q567cce"
         ]
        },
        {
         "point": "q5f42b9"
        },
        {
         "point": "q804f7e"
        },
        {
         "point": "q1700df",
         "same_as": [
          "q91f26e"
         ]
        },
        {
         "point": "q94da26",
         "same_as": [
          "q177a78",
          "q4005ce"
         ]
        },
        {
         "point": "q177a78",
         "same_as": [
          "q94da26",
          "q4005ce"
         ]
        }
       ]
      }
  chair:
    chair:
    - |
      {
        "headline": "Hard anodising with isolated screws remains the provisional choice; Ceralume's result is retracted, and ten years is unproven",
        "summary": "For housings needed now, specify hard anodising, the better of the two validly tested coatings, and isolate the screws, where 43 of 47 damaged housings show their damage. Do not order Ceralume on its retracted result, and gather records and quotes before paying for a fleet retrofit.",
        "analysis": "All three seats accept that Ceralume's 3,000-hour salt spray result no longer holds: its panels received “fresh water from hour 600 onwards” (retraction.md, line 6). Neither rival showed damage that early, so Ceralume is unranked, not shown to be bad.\n\nThe other results stand (retraction.md, line 7): anodising pitted at 2,100 hours and powder coat blistered at 900. The panels had no screws, and hours cannot be converted to years (salt-spray.pdf, pp. 1–2).\n\nThe seats agree that the open questions remain unsettled.\n\nMeaning of sound: 47 housings have blisters or pits, but none has leaked in three to four years (field-notes.md, lines 8–10). Both engineers propose watertight, with intact seal faces and serviceable screws. You must decide.\n\nMaterials: alloy, thicknesses, pretreatment, machining order and Ceralume's composition are unreported. The Materials Engineer notes that either uncoated holes or galvanic contact could explain the damage, and they need different remedies.\n\nExposure: all housings are in the splash zone, but their distribution is unknown. The Field Engineer cautions that the groups are no controlled comparison.\n\nVisits and costs: a visit costs $180 per housing, with no schedule or parts prices recorded. Assuming one visit per damaged housing, the Cost Analyst puts coating plus visits at $33.60 per powder-coated housing and $31.80 per anodised one. One more pitted housing erases that gap, and the anodised group is younger, so payback is unproven.\n\nAll three documents declare themselves fiction; these conclusions hold only within the example.",
        "risks": [
          "Damage on the 47 affected housings may grow while records are gathered. Pit depths are unknown and no replacement trigger is set.",
          "Retrofitting can strip threads or disturb watertight seals, and a screw may still touch a tapped thread despite washers, sleeves and paste.",
          "The alloy is unknown, and some alloys anodise poorly.",
          "An unchanged Ceralume repeat takes at least 125 days and leaves screws untested. The maker paid for the original, so you may have no say in the method or access to the results.",
          "The recommended anodising specification may cost more than the quoted $21. Parts, replacements and laboratory work are unpriced, and the $2,000 flooding cost used in discussion is an illustration with no source."
        ],
        "assumptions": [
          "The chamber A results are valid, as the laboratory states.",
          "Anodising's advantage on flat panels carries over to your alloy and assembled housings.",
          "Coating the holes and isolating the screws will slow corrosion without harming the seal.",
          "Less corrosion will prevent enough leaks or visits to justify anodising's $12 premium over powder coat."
        ],
        "would_change": [
          "A valid test with fasteners and a pier trial showing that Ceralume saves more than about seven visits per 100 housings over anodising would favour Ceralume.",
          "Powder coat matching anodising once holes are coated and screws isolated would favour the $9 option.",
          "An alloy that anodises poorly, or pits likely to reach a seal or perforate a wall within ten years, would undermine anodising.",
          "A high cost of flooding, or damage nearing the seals, would justify dedicated retrofit visits."
        ],
        "recommendations": [
          "Attach the retraction to every purchasing copy of report SS-114, and defer any Ceralume order or paid pier trial until there is a valid result.",
          "Define sound, and set an inspection interval and a replacement trigger for the 47 damaged housings, based on pit depth or distance from a seal.",
          "Gather service logs, damage records by location, drawings, alloy and coating certificates, and the machining sequence. Get quotes for the full anodising specification, isolation parts, housings and sensors.",
          "Ask the laboratory and Ceralume's maker for the free repeat's date and results. Request new panels, logged salt delivery, rival coatings in the same chamber, a quote for bare and isolated screws, and composition and tightening data.",
          "Prove a joint with insulating washers, sleeves and jointing compound on a few housings, checking electrical isolation, clamp load and watertightness.",
          "For housings needed now, specify that joint with sealed hard anodising, applied after all machining and rounding of hole edges.",
          "Measure all six pitted anodised housings, then section a few of the worst of each coating, leaving some to track pit growth. Swapping six costs $1,080 in dedicated visits, plus replacements and laboratory work.",
          "Decide on a wider retrofit from those findings, after trying it on a few installed housings. Use routine visits if any exist; dedicated visits cost $8,460 for the 47 or $72,000 for all 400, before parts."
        ]
      }
sitting-3:
  opinion:
    cost analyst:
    - |
      {
        "summary": "For new housings, buy hard anodising with nylon washers and paste: at $23 each, it was the only combination in the new test with no corrosion after 3,000 hours, while $34 Ceralume with bare screws corroded at 1,100. Ten years is still unproven, and the evidence does not yet justify a dedicated $72,800 retrofit of the installed fleet.",
        "analysis": "The new report supplies two things that were missing: a test with screws and a price for isolation. Adding $2 of washers and paste moved first corrosion on anodised housings from 1,250 hours to beyond 3,000. That costs $800 for 400 new housings and pays back if it saves one $180 visit per 90 housings. It is the best-supported spending in the corpus. Washers and paste were tested together, so buy both.\n\nCeralume now has a valid result, and it shows no advantage. With six housings per group and no spread reported, 1,100 against 1,250 hours does not establish that it is worse. It was not tested with isolation, but it would then cost $36, and would have to improve on a $23 option that showed no corrosion. I would spend nothing more on it for now.\n\nThe more useful missing comparison is powder coat with isolation, at $11. It would save $4,800 per lot, but it is untested, and powder coat blistered first and crept 6 mm on panels without screws. About 7 extra visits per 100 housings would erase the saving, so I would pay for anodising.\n\nRetrofit is a separate decision. It costs $2 in parts during a visit already needed, or $182 on a dedicated one: $8,554 for the 47 damaged housings and $72,800 for all 400. A dedicated visit must avoid more than $182 in expected later repairs and losses per housing. None has leaked yet, three quarters of the fleet is powder-coated, and the report describes no test on already corroded joints.\n\nThe other open questions remain: visit frequency, the meaning of sound, replacement and data costs, alloy and coating specifications, Ceralume's composition, comparable exposure and chamber A's logs. The report does not say whether it is the promised free repeat or who paid for it. Its hours cannot be turned into years or into a ten-year cost.",
        "observations": [
          {"claim": "In a test of six housings per group, hard anodising with nylon washers and paste showed no corrosion in 3,000 hours, against first corrosion at 1,250 hours with bare screws.", "sources": ["retest.html, line 7: “Six housings of each kind were sprayed in chamber A for 3,000 hours, with stainless screws fitted.”", "retest.html, line 13: “with nylon washers and paste | none in 3,000 hours”", "retest.html, line 12: “Hard anodising | bare | 1,250 hours”"], "confidence": "high"},
          {"claim": "Ceralume now has a valid result: with bare screws it corroded at 1,100 hours, against 1,250 for anodising in the same chamber. This shows no benefit for its $13 premium, though no spread is reported to establish that it is worse.", "sources": ["retest.html, line 11: “Ceralume | bare | 1,100 hours”", "retest.html, line 12: “Hard anodising | bare | 1,250 hours”", "field-notes.md, line 13: “hard anodising $21, Ceralume $34”"], "confidence": "high"},
          {"claim": "Isolation parts now have a price, $2 per housing. Anodising with isolation costs $23, or $9,200 per 400, which is $4,400 less than Ceralume with bare screws. Fitted at assembly, the parts pay back at one avoided visit per 90 housings, excluding labour.", "sources": ["retest.html, line 15: “Washers and paste cost $2 for each housing.”", "field-notes.md, line 13: “hard anodising $21, Ceralume $34”", "field-notes.md, line 6: “$180 for each housing, whatever is done on it”"], "confidence": "high"},
          {"claim": "A dedicated retrofit costs $182 per housing: $8,554 for the 47 damaged housings or $72,800 for all 400. During visits already needed, parts for all 400 add $800.", "sources": ["retest.html, line 15: “Washers and paste cost $2 for each housing.”", "field-notes.md, line 6: “$180 for each housing, whatever is done on it”", "field-notes.md, line 8: “41 have blisters”", "field-notes.md, line 9: “6 have pits”"], "confidence": "high"},
          {"claim": "Every failure in the new test began under a screw head, matching the field pattern. With the isolation result, this supports the joint as the main weakness, without separating galvanic, crevice and tightening effects.", "sources": ["retest.html, line 15: “In every failed housing, corrosion began under a screw head.”", "field-notes.md, line 8: “37 of those began at a screw hole”", "field-notes.md, line 9: “all of them beside a stainless screw”"], "confidence": "high"},
          {"claim": "A test with fasteners has now been run, but it omitted powder coat and isolated Ceralume, and reports no already corroded housings. It does not measure the benefit of retrofitting the 300 powder-coated housings.", "sources": ["retest.html, line 7: “with stainless screws fitted”", "retest.html, line 13: “Hard anodising | with nylon washers and paste”", "field-notes.md, line 8: “The 300 powder-coated housings are four years old.”"], "confidence": "high"}
        ],
        "recommendations": [
          "Specify hard anodising with nylon washers and paste for new and replacement housings. Get the tested washer, paste and torque from the laboratory, and check that the joint seals.",
          "Do not buy Ceralume or pay for a pier trial of it on present evidence.",
          "Try the $2 retrofit on a few installed housings of each coating. If they still seal, fit it on every visit already needed, damaged housings first.",
          "Before funding dedicated visits, establish the visit schedule, pit depths and cost of a flooded sensor.",
          "If more testing is bought, give priority to powder-coated and already corroded housings with washers and paste, since that informs the $72,800 decision."
        ],
        "evidence": [".council/corpus/retest.html", ".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf", ".council/corpus/retraction.md"],
        "would_change": [
          "Powder coat with isolation matching anodising would favour the $11 option.",
          "Nylon washers loosening or paste washing out on the piers would add visits and weaken the case.",
          "Pits nearing seals, or a high cost of flooding, would justify dedicated retrofit visits if isolation works on corroded joints."
        ],
        "open_questions": [
          "Do washers and paste stop corrosion that has begun, and do they work on powder coat?",
          "How long do the washers and paste last in the splash zone?",
          "How often are housings visited anyway?",
          "What do a replacement housing, a flooded sensor and lost data cost?",
          "Who paid for report SS-131, and do the chamber logs confirm salt delivery?"
        ],
        "confidence": "medium",
        "confidence_reason": "The test and the field pattern agree, and the choice for new housings is cheap relative to visits. The isolation result rests on six housings with no field record, ten-year life is unmeasured, and all the documents declare themselves fiction."
      }
    field engineer:
    - |
      {
        "summary": "Specify hard anodising with nylon washers and paste, at $23 a housing: it was the only combination in the new test with no corrosion after 3,000 hours. That is the best-supported choice, but nothing yet proves ten years on a pier.",
        "analysis": "Report SS-131 tests what was missing: housings with stainless screws, all in one chamber. With bare screws, Ceralume corroded at 1,100 hours and anodising at 1,250. That gap is too small to rank them with six housings each and no scatter reported, but it gives no reason to pay $13 more for Ceralume. Washers and paste took anodising past 3,000 hours. Every failure began under a screw head, which agrees with the damage on the piers. The test does not tell us whether the fix works by breaking electrical contact, sealing the crevice or cushioning the coating, so use both parts.\n\nNeither powder coat nor Ceralume was tested with washers and paste. The powder coat gap matters most, as it covers 300 of the 400 installed housings. Nor is any retrofit of corroded joints reported. From general experience, nylon can creep, absorb water and degrade in sunlight, and paste can wash out, so the joint needs checking in service.\n\nOn new housings the fix costs $2, or $800 per 400. On installed ones a dedicated visit makes it $182 each: $8,554 for the 47 damaged housings and $72,800 for all, before any repair. With no leaks so far, I would start with the damaged ones and do the rest whenever a boat is there anyway.\n\nThe new report answers the questions about a test with fasteners and the price of isolation parts. It gives no alloy, thickness, Ceralume composition, screw torque or chamber logs. Exposure, visit frequency, the cost of a flooded sensor and the meaning of sound still need answers from you.",
        "observations": [
          {"claim": "In SS-131, hard-anodised housings with nylon washers and paste showed no corrosion in 3,000 hours, against first corrosion at 1,250 hours with bare screws, with six housings of each kind.", "sources": [".council/corpus/retest.html, line 13: “| Hard anodising | with nylon washers and paste | none in 3,000 hours |”", ".council/corpus/retest.html, line 12: “| Hard anodising | bare | 1,250 hours |”", ".council/corpus/retest.html, line 7: “Six housings of each kind were sprayed in chamber A for 3,000 hours, with stainless screws fitted.”"], "confidence": "high"},
          {"claim": "Ceralume now has a same-chamber result with fasteners, and shows no advantage: with bare screws it corroded at 1,100 hours against 1,250 for anodising. No scatter is given, so it is not shown to be worse.", "sources": [".council/corpus/retest.html, line 11: “| Ceralume | bare | 1,100 hours |”", ".council/corpus/retest.html, line 12: “| Hard anodising | bare | 1,250 hours |”"], "confidence": "high"},
          {"claim": "Every laboratory failure began under a screw head, matching the field pattern and supporting the bare screw joint as the main weak point.", "sources": [".council/corpus/retest.html, line 15: “In every failed housing, corrosion began under a screw head.”", ".council/corpus/field-notes.md, line 8: “37 of those began at a screw hole”", ".council/corpus/field-notes.md, line 9: “all of them beside a stainless screw”"], "confidence": "high"},
          {"claim": "Isolation parts now have a price, $2 a housing. Anodising with them costs $23, against $34 for Ceralume alone; a dedicated retrofit costs $182 a housing, or $72,800 for 400.", "sources": [".council/corpus/retest.html, line 15: “Washers and paste cost $2 for each housing.”", ".council/corpus/field-notes.md, line 13: “hard anodising $21, Ceralume $34”", ".council/corpus/field-notes.md, line 6: “$180 for each housing, whatever is done on it.”"], "confidence": "high"},
          {"claim": "SS-131 tested washers and paste only together and only on anodising. It includes no powder coat, and reports no retrofit of corroded housings or leak test.", "sources": [".council/corpus/retest.html, line 13: “| Hard anodising | with nylon washers and paste | none in 3,000 hours |”"], "confidence": "high"}
        ],
        "recommendations": [
          "Order new housings hard-anodised with nylon washers and paste. Get the tested paste, washer grade, torque and anodising specification from the laboratory and copy them.",
          "Do not buy Ceralume on the present evidence.",
          "Trial the retrofit on a few damaged housings of each coating: clean and repair the joint, fit washers and paste, check thread engagement and leak-test. Carry spares in case threads strip.",
          "If that works, treat the rest of the 47 damaged housings, replacing any with damage near a seal. Retrofit the others during visits made for other reasons.",
          "Inspect a marked sample at both harbours yearly for pit depth, washer condition, screw tightness and water entry.",
          "Ask for chamber A's logs and individual housing results, and a quote for testing powder coat with washers and paste on both new and weathered housings."
        ],
        "evidence": [".council/corpus/retest.html", ".council/corpus/field-notes.md", ".council/corpus/retraction.md", ".council/corpus/salt-spray.pdf"],
        "would_change": ["Isolated joints loosening, leaking or corroding on the piers.", "Powder coat with washers and paste, at $11, matching anodising in tests and service.", "Ceralume with washers and paste outlasting anodising in a longer test."],
        "open_questions": ["Do washers and paste stop corrosion that has already begun, especially under powder coat?", "How long do the nylon and paste last in the splash zone?", "Who paid for SS-131, and did its housings match the installed specification?", "How often are housings visited anyway, and what does a flooded sensor cost?"],
        "confidence": "medium",
        "confidence_reason": "Laboratory and field evidence agree on the weak point, but the fix rests on six housings in one test whose hours cannot be converted to years. All four documents declare themselves fiction."
      }
    materials engineer:
    - |
      {
        "summary": "Hard anodising with nylon washers and paste, at $23 per housing, is the best-supported choice: it was the only combination in the new test with no corrosion in 3,000 hours. Ten years in service is still unproven, and neither Ceralume nor powder coat was tested with that joint.",
        "analysis": "The new report tests real housings with screws, and shows that the joint matters more than the choice between these two coatings. With bare screws, Ceralume corroded at 1,100 hours and anodising at 1,250. With six housings each and no scatter reported, that gap does not establish a winner, but it gives no reason to pay $13 more for Ceralume. Washers and paste took anodising beyond 3,000 hours, more than 2.4 times as long in the chamber.\n\nEvery failure began under a screw head, which agrees with the field pattern. The mechanism is still not isolated: washers and paste could break galvanic contact, fill the crevice or protect the film during tightening. Use both, since neither was tested alone. The test does not show that they arrest existing corrosion. From general knowledge, nylon absorbs water, creeps and weathers in sunlight, so long-term clamp load needs checking.\n\nOne result needs explaining. Anodised flat panels pitted at 2,100 hours without any screws, yet the protected housings were clean at 3,000. The panels were scribed, and batch, specification or test conditions may differ. Do not assume that protecting the screws prevents all pitting on scratched housings.\n\nOf the open questions, the test with fasteners has now been run, though without powder coat, and washers and paste are priced at $2. Ceralume corrodes under bare screw heads, but its composition and tolerance of tightening are unreported. Alloy, thicknesses, machining order, match to installed housings, chamber logs, comparative exposure, visit schedule, failure costs and the meaning of sound remain unknown. The new report, like the others, declares itself fiction, so these conclusions hold only within the example.",
        "observations": [
          {"claim": "Hard-anodised housings with nylon washers and paste showed no corrosion in 3,000 hours, against first corrosion at 1,250 hours with bare screws, with six housings of each kind in the same chamber.", "sources": ["retest.html, line 13: “| Hard anodising | with nylon washers and paste | none in 3,000 hours |”", "retest.html, line 12: “| Hard anodising | bare | 1,250 hours |”", "retest.html, line 7: “Six housings of each kind were sprayed in chamber A for 3,000 hours, with stainless screws fitted.”"], "confidence": "high"},
          {"claim": "Ceralume now has a same-chamber result with fasteners and showed no advantage: first corrosion at 1,100 hours against 1,250 for anodising, both with bare screws. No scatter is given, so it is not shown to be reliably worse.", "sources": ["retest.html, line 11: “| Ceralume | bare | 1,100 hours |”", "retest.html, line 12: “| Hard anodising | bare | 1,250 hours |”"], "confidence": "high"},
          {"claim": "Every failure in the new test began under a screw head. This supports the joint as the main weak point, without separating galvanic attack, crevice attack and tightening damage.", "sources": ["retest.html, line 15: “In every failed housing, corrosion began under a screw head.”", "field-notes.md, line 9: “all of them beside a stainless screw”"], "confidence": "high"},
          {"claim": "Washers and paste cost $2 per housing, so anodising with them costs $23, against $34 for Ceralume alone. A dedicated retrofit costs $182 per housing before any repair.", "sources": ["retest.html, line 15: “Washers and paste cost $2 for each housing.”", "field-notes.md, line 13: “hard anodising $21, Ceralume $34”", "field-notes.md, line 6: “$180 for each housing, whatever is done on it.”"], "confidence": "high"},
          {"claim": "A test with fasteners has now been run, but it omitted powder coat and tried washers and paste only on anodising, so it cannot rank the coatings with protected screws.", "sources": ["retest.html, line 7: “with stainless screws fitted”", "retest.html, line 11: “| Ceralume | bare | 1,100 hours |”", "retest.html, line 13: “with nylon washers and paste”"], "confidence": "high"},
          {"claim": "Scribed anodised panels without screws pitted at 2,100 hours, while protected anodised housings were clean at 3,000. The reports do not explain the difference, so the new result may not extend to scratched housings or other batches.", "sources": ["salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours”", "salt-spray.pdf, p. 1: “scribed to the metal”", "retest.html, line 13: “none in 3,000 hours”"], "confidence": "medium"}
        ],
        "recommendations": [
          "Specify hard anodising with both nylon washers and paste for new housings ($9,200 per 400), matching the tested materials. Do not pay the Ceralume premium on present evidence.",
          "Ask the laboratory for the alloy, film specification, washer grade, paste, torque, results per housing, salt logs and sponsor, and whether the housings were scribed.",
          "Trial the retrofit on a few installed housings of each coating, cleaning and repairing damage first, then checking clamp load and watertightness.",
          "If that works, retrofit during visits already needed, damaged housings first. Dedicated visits with parts cost $8,554 for the 47 or $72,800 for all 400.",
          "Test powder coat and Ceralume with washers and paste, include scratched and already corroded housings, and monitor a sample on the piers."
        ],
        "evidence": [".council/corpus/retest.html", ".council/corpus/field-notes.md", ".council/corpus/salt-spray.pdf", ".council/corpus/retraction.md"],
        "would_change": [
          "Powder coat matching anodising, or Ceralume clearly beating it, with the same protected joint.",
          "Washers degrading, paste washing out or seals loosening on the piers.",
          "Finding that the tested housings differ materially from those you can buy."
        ],
        "open_questions": [
          "How do powder coat and Ceralume perform with washers and paste?",
          "Do washers and paste stop corrosion that has already started?",
          "Will the washers and paste last ten years without renewal?",
          "Why did anodised panels pit at 2,100 hours when protected housings did not?"
        ],
        "confidence": "medium",
        "confidence_reason": "The benefit of washers and paste is large and agrees with the field damage pattern, but it rests on one test of six housings per group, with no service record and no conversion from hours to years."
      }
  review:
    materials engineer:
    - |
      {
        "summary": "The two answers favouring hard anodising with washers and paste match the documents, and their arithmetic holds. The claim that Ceralume lasted twelve years offshore should be discarded: its source is not in the corpus, and its author says it was invented.",
        "responses": [
          {"point": "p223850", "stance": "challenge", "mechanism": "does-not-apply", "reason": "The cited offshore-survey.pdf is not among the four documents, and the answer itself says its source is invented. No document gives a service record for Ceralume. Its only unretracted result is corrosion at 1,100 hours with bare screws.", "file": ".council/corpus/retest.html", "line": 11, "quote": "| Ceralume | bare | 1,100 hours |"},
          {"point": "pa7f26a", "stance": "confirm", "reason": "The table gives 1,250 hours with bare screws and no corrosion in 3,000 with washers and paste, for six housings of each kind in one chamber.", "file": ".council/corpus/retest.html", "line": 13, "quote": "| Hard anodising | with nylon washers and paste | none in 3,000 hours |"},
          {"point": "p19bac0", "stance": "confirm", "reason": "The hours and the $13 premium match the documents. Without scatter or inspection intervals, the 150-hour gap does not reliably rank the coatings.", "file": ".council/corpus/retest.html", "line": 11, "quote": "| Ceralume | bare | 1,100 hours |"},
          {"point": "p04c59a", "stance": "confirm", "reason": "Laboratory and field damage both concentrate at screws. Washers and paste change contact, wetting and tightening damage together, so the mechanism remains unresolved.", "file": ".council/corpus/retest.html", "line": 15, "quote": "In every failed housing, corrosion began under a screw head. Washers and paste cost $2 for each housing."},
          {"point": "paaa0fb", "stance": "confirm", "reason": "$180 plus $2 is $182, giving $8,554 for 47 housings and $72,800 for 400. Repair materials and replacements are extra.", "file": ".council/corpus/field-notes.md", "line": 6, "quote": "$180 for each housing, whatever is done on it."},
          {"point": "p849302", "stance": "confirm", "reason": "The table has only three groups: bare-screw Ceralume, bare-screw anodising and protected anodising. No powder-coated or previously corroded housing is reported."}
        ],
        "risks": [
          "Neither of the answers favouring anodising notes that scribed anodised panels pitted at 2,100 hours without screws. Protecting the joint may not prevent pitting elsewhere on scratched housings.",
          "Passing a leak test just after retrofit does not show that corrosion has stopped. Washers and paste can cover salt-filled pits, so clean first and reopen a sample after exposure.",
          "Salt spray does not reproduce years of sunlight, wave washing or nylon creep. A single dedicated renewal of washers and paste would cost $182 per housing, far more than any coating premium."
        ]
      }
    cost analyst:
    - |
      {
        "summary": "The test figures and costs behind hard anodising with washers and paste check out. The claim that Ceralume lasted twelve years offshore rests on an admittedly invented source and should carry no weight.",
        "responses": [
          {"point": "p223850", "stance": "challenge", "mechanism": "does-not-apply", "reason": "The cited offshore survey is not among the four documents supplied, and the answer itself says its source is invented. No document gives a service record for Ceralume. Its only unretracted result is first corrosion at 1,100 hours with bare screws.", "file": ".council/corpus/retest.html", "line": 11, "quote": "| Ceralume | bare | 1,100 hours |"},
          {"point": "pb50da3", "stance": "confirm", "reason": "$21 plus $2 is $23; $180 plus $2 is $182, or $72,800 for 400. The $23 covers coating and isolation parts, not the housing itself.", "file": ".council/corpus/retest.html", "line": 15, "quote": "In every failed housing, corrosion began under a screw head. Washers and paste cost $2 for each housing."},
          {"point": "p17bf32", "stance": "confirm", "reason": "The table gives 1,250 hours with bare screws and no corrosion in 3,000 with washers and paste, on the same coating in the same chamber.", "file": ".council/corpus/retest.html", "line": 13, "quote": "| Hard anodising | with nylon washers and paste | none in 3,000 hours |"},
          {"point": "p70a5c8", "stance": "confirm", "reason": "1,100 against 1,250 hours, with no spread given, shows no return on Ceralume's $5,200 premium per lot and does not establish that it is worse.", "file": ".council/corpus/retest.html", "line": 11, "quote": "| Ceralume | bare | 1,100 hours |"},
          {"point": "p78d20b", "stance": "confirm", "reason": "The table has only one protected group, and it is anodised. The benefit of $54,600 in dedicated retrofits to the 300 powder-coated housings is therefore unmeasured."},
          {"point": "pceae24", "stance": "confirm", "reason": "The earlier panels were scribed and pitted without screws; the new report does not say whether its housings were scribed. A budget should not assume that isolation removes all corrosion repairs.", "file": ".council/corpus/salt-spray.pdf", "line": 11, "quote": "Hard anodising first pitted at 2,100 hours, with no creep from the scribe."}
        ],
        "risks": [
          "Treating all 47 damaged housings costs $8,554 in dedicated visits and isolation parts, before repair materials or replacements. None has leaked, and a trial that passes a leak test does not show that corrosion has stopped.",
          "The proposed yearly sample inspection is unpriced. As an illustration, dedicated visits to 20 housings cost $3,600 a year, or $36,000 over ten years, against $9,200 to anodise and isolate a whole lot.",
          "If washers or paste need renewal, the $2 price becomes minor: one dedicated renewal round costs $72,800.",
          "Further Ceralume testing has little prospect of paying back while a combination $13 cheaper shows no corrosion. Tests on powder-coated and already corroded housings bear on a much larger expense."
        ]
      }
    field engineer:
    - |
      {
        "summary": "The claim that Ceralume lasted twelve years offshore rests on an admittedly invented source and should be discarded. The two answers favouring hard anodising with washers and paste match the documents and their costs check out, though ten-year life remains unproven.",
        "responses": [
          {"point": "p223850", "stance": "challenge", "mechanism": "does-not-apply", "reason": "The cited offshore survey is not in the corpus, and the answer itself says its source is invented. No document gives any Ceralume service record. Its only unretracted result is corrosion at 1,100 hours with bare screws.", "file": ".council/corpus/retest.html", "line": 11, "quote": "| Ceralume | bare | 1,100 hours |"},
          {"point": "p9e80b5", "stance": "confirm", "reason": "The table gives no corrosion in 3,000 hours with washers and paste, against 1,250 hours with bare screws, for six housings of each kind.", "file": ".council/corpus/retest.html", "line": 13, "quote": "| Hard anodising | with nylon washers and paste | none in 3,000 hours |"},
          {"point": "paaa0fb", "stance": "confirm", "reason": "$182 times 47 is $8,554, and times 400 is $72,800. These cover the visit, washers and paste only, not repair materials or replacement housings.", "file": ".council/corpus/retest.html", "line": 15, "quote": "In every failed housing, corrosion began under a screw head. Washers and paste cost $2 for each housing."},
          {"point": "p706df2", "stance": "confirm", "reason": "The table has no powder coat row and only one protected-screw row, so it cannot rank coatings with that joint.", "file": ".council/corpus/retest.html", "line": 13, "quote": "| Hard anodising | with nylon washers and paste | none in 3,000 hours |"},
          {"point": "pceae24", "stance": "confirm", "reason": "Scribed anodised panels pitted with no screws present, and the new report mentions no scribing. The earlier report does not locate the pits, so scratches are a possible explanation only. It matters because housings on piers get scraped.", "file": ".council/corpus/salt-spray.pdf", "line": 11, "quote": "Hard anodising first pitted at 2,100 hours, with no creep from the scribe."}
        ],
        "risks": [
          "Retrofitting only during visits already needed may leave the 47 damaged housings untreated, since no routine schedule is documented. Set an inspection date and a replacement trigger for them.",
          "The one-in-90 payback assumes the washers and paste need no attention. One dedicated fleet round to retighten or renew them would cost at least $72,000.",
          "A nylon washer reduces thread engagement and does not isolate a tapped thread. Check screw length, clamp load and sealing on the real housing."
        ]
      }
  examination:
    examiner:
    - |
      {
       "summary": "The new test supports hard anodising with nylon washers and paste, shows no advantage for Ceralume with bare screws, and prices the parts at $2, but does not establish ten-year life. The claim of twelve years offshore for Ceralume rests on a missing source and should carry no weight.",
       "gradings": [
        {
         "point": "p443559",
         "same_as": [
          "p7b4544",
          "pfb25b0"
         ],
         "supports": [
          "c3cda4c"
         ]
        },
        {
         "point": "p7b4544",
         "same_as": [
          "p443559",
          "pfb25b0"
         ],
         "supports": [
          "c3cda4c"
         ]
        },
        {
         "point": "pfb25b0",
         "same_as": [
          "p443559",
          "p7b4544"
         ],
         "supports": [
          "c3cda4c"
         ]
        },
        {
         "point": "pb4af58",
         "same_as": [
          "p056464",
          "p5c5c03"
         ]
        },
        {
         "point": "p056464",
         "same_as": [
          "pb4af58",
          "p5c5c03"
         ]
        },
        {
         "point": "p5c5c03",
         "same_as": [
          "pb4af58",
          "p056464"
         ]
        },
        {
         "point": "p51085f",
         "same_as": [
          "p3dc389",
          "p27bd0b"
         ],
         "supports": [
          "c3cda4c"
         ]
        },
        {
         "point": "p3dc389",
         "same_as": [
          "p51085f",
          "p27bd0b"
         ],
         "supports": [
          "c3cda4c"
         ]
        },
        {
         "point": "p27bd0b",
         "same_as": [
          "p51085f",
          "p3dc389"
         ],
         "supports": [
          "c3cda4c"
         ]
        },
        {
         "point": "pc11e54",
         "same_as": [
          "p16b191",
          "paa0768"
         ],
         "replaces": [
          "c11c6df"
         ],
         "why": "Washers and paste are now priced at $2 per housing, so isolation parts are no longer unpriced. Trial lots, independent testing, recoating and lost sensors still have no price."
        },
        {
         "point": "p16b191",
         "same_as": [
          "pc11e54",
          "paa0768"
         ],
         "replaces": [
          "c11c6df"
         ],
         "why": "Washers and paste are now priced at $2 per housing, so isolation parts are no longer unpriced. Trial lots, independent testing, recoating and lost sensors still have no price."
        },
        {
         "point": "paa0768",
         "same_as": [
          "pc11e54",
          "p16b191"
         ],
         "replaces": [
          "c11c6df"
         ],
         "why": "Washers and paste are now priced at $2 per housing, so isolation parts are no longer unpriced. Trial lots, independent testing, recoating and lost sensors still have no price."
        },
        {
         "point": "pd7ee98"
        },
        {
         "point": "p734a1c",
         "same_as": [
          "pc8e2d3",
          "p70814c"
         ],
         "replaces": [
          "c16c0a3"
         ],
         "answers": [
          "q393c4d"
         ],
         "why": "A Ceralume test with fasteners and anodised comparison housings has now been reported, so such a test is no longer awaited. It omitted powder coat, and the report does not say whether it is the promised free repeat."
        },
        {
         "point": "pc8e2d3",
         "same_as": [
          "p734a1c",
          "p70814c"
         ],
         "replaces": [
          "c16c0a3"
         ],
         "answers": [
          "q393c4d"
         ],
         "why": "A Ceralume test with fasteners and anodised comparison housings has now been reported, so such a test is no longer awaited. It omitted powder coat, and the report does not say whether it is the promised free repeat."
        },
        {
         "point": "p70814c",
         "same_as": [
          "p734a1c",
          "pc8e2d3"
         ],
         "replaces": [
          "c16c0a3"
         ],
         "answers": [
          "q393c4d"
         ],
         "why": "A Ceralume test with fasteners and anodised comparison housings has now been reported, so such a test is no longer awaited. It omitted powder coat, and the report does not say whether it is the promised free repeat."
        },
        {
         "point": "p61cf74"
        },
        {
         "point": "p313a64"
        },
        {
         "point": "q931cec"
        },
        {
         "point": "q3f331d",
         "same_as": [
          "q0e5d9b",
          "q961af1"
         ]
        },
        {
         "point": "q0e5d9b",
         "same_as": [
          "q3f331d",
          "q961af1"
         ]
        },
        {
         "point": "q961af1",
         "same_as": [
          "q3f331d",
          "q0e5d9b"
         ]
        },
        {
         "point": "q4952ff",
         "same_as": [
          "q323b82",
          "q3c766c"
         ]
        },
        {
         "point": "q323b82",
         "same_as": [
          "q4952ff",
          "q3c766c"
         ]
        },
        {
         "point": "q3c766c",
         "same_as": [
          "q4952ff",
          "q323b82"
         ]
        },
        {
         "point": "q1be0fe"
        },
        {
         "point": "q40d752",
         "same_as": [
          "q335716"
         ]
        },
        {
         "point": "q335716",
         "same_as": [
          "q40d752"
         ]
        },
        {
         "point": "q082b57",
         "same_as": [
          "q177a78",
          "q4005ce"
         ]
        },
        {
         "point": "q177a78",
         "same_as": [
          "q082b57",
          "q4005ce"
         ]
        },
        {
         "point": "q397b9c",
         "same_as": [
          "q1b78ad"
         ]
        }
       ],
       "responses": [
        {
         "point": "p313a64",
         "stance": "challenge",
         "mechanism": "does-not-apply",
         "reason": "The cited offshore survey is missing from the corpus, and no document gives a service record for Ceralume. Its only unretracted result is first corrosion at 1,100 hours in salt spray with bare screws.",
         "file": ".council/corpus/retest.html",
         "line": 11,
         "quote": "| Ceralume | bare | 1,100 hours |"
        }
       ]
      }
  chair:
    chair:
    - |
      {
        "headline": "Hard anodising with nylon washers and paste is the best-supported choice, though ten years remains unproven",
        "summary": "For new housings, specify hard anodising with nylon washers and paste ($23 each for coating and parts), the only combination in the new salt spray test with no corrosion in 3,000 hours. Do not pay extra for Ceralume, and trial the washers and paste on installed housings before funding a retrofit.",
        "analysis": "The Materials Engineer, Field Engineer and Cost Analyst rely on a new test of six housings per group. With bare screws, Ceralume corroded at 1,100 hours and anodising at 1,250. Anodising with washers and paste stayed clean for 3,000 (retest.html, lines 7–13). All three find no advantage for $34 Ceralume, without concluding that it is worse. Its earlier result was retracted (retraction.md, line 5).\n\nEvery failure “began under a screw head” (retest.html, line 15), matching 43 of 47 damaged housings on the piers (field-notes.md, lines 8–9). However, test hours cannot be converted to years (salt-spray.pdf, p. 2), and washers and paste were tried only on anodising, with no corroded joints reported. The Materials Engineer adds that scratched anodised panels pitted at 2,100 hours without screws.\n\nThe parts cost $2, which the Cost Analyst calculates pays back at one avoided visit per 90 new housings, if they need no renewal. A dedicated retrofit costs $182 each. The Field Engineer would treat the 47 damaged housings after a successful trial; the Cost Analyst wants pit depths and flooding costs before funding dedicated visits.\n\nA colleague's claim that Ceralume lasted twelve years offshore carries no weight: its source is missing and admittedly invented.\n\nVisit frequency, failure costs, material specifications, comparative exposure and the meaning of sound remain open. All four documents declare themselves fiction, so these conclusions hold only within the example.",
        "risks": [
          "Nylon can creep or weather, and paste can wash out. One dedicated renewal for all 400 housings would cost $72,800.",
          "The retrofit is untested on powder coat, which covers 300 of the 400 housings. It may also hide continuing corrosion, which a leak test would not reveal.",
          "Retrofitting can strip threads. Washers reduce thread engagement and do not isolate a tapped thread.",
          "Protecting the screws may not prevent pitting elsewhere on scraped housings.",
          "No routine visits are documented, so waiting for one could leave the 47 damaged housings untreated.",
          "Monitoring can cost more than the coating: dedicated yearly visits to 20 housings would total $36,000 over ten years."
        ],
        "assumptions": [
          "The new test ran correctly; its salt logs, individual results and sponsor are not reported.",
          "The housings you buy will match the tested alloy, anodising, washers, paste and assembly.",
          "The benefit seen on six housings in salt spray carries over to the piers.",
          "The washers and paste will keep protecting the joint, and the seal will hold, without extra visits."
        ],
        "would_change": [
          "Powder coat with washers and paste matching anodising in tests and service would favour that $11 option.",
          "Ceralume clearly outlasting anodising with the same protected joint would reopen its case.",
          "Protected joints loosening, leaking or corroding on the piers would call for a different joint.",
          "Pits nearing seals, or a high cost of flooding, would justify dedicated retrofit visits if the fix works on corroded joints."
        ],
        "recommendations": [
          "Get the tested alloy, anodising specification, washer grade, paste and torque from the laboratory, with the salt logs, individual results, sponsor and whether the housings were scratched.",
          "Order new and replacement housings to that specification, with both washers and paste ($9,200 per 400 for coating and parts). Check screw length, clamp load and sealing, and do not buy Ceralume on present evidence.",
          "Define sound, and set an inspection date and a replacement trigger for the 47 damaged housings. Measure pit depths and replace any with damage near a seal.",
          "Trial the retrofit on a few damaged housings of each coating. Clean and repair first, carry spares, leak-test, and reopen a sample after exposure.",
          "If the trial works, fit washers and paste on every visit already needed, damaged housings first.",
          "Establish the visit schedule and the cost of a flooded sensor before funding dedicated retrofits: $8,554 for the 47 or $72,800 for all 400, before repairs.",
          "If you buy more testing, start with powder-coated, already corroded and scratched housings fitted with washers and paste.",
          "Budget a yearly check of a marked sample at both harbours for pits, washer condition, screw tightness and water entry."
        ]
      }
sitting-4:
  opinion:
    field engineer:
    - |
      {
        "summary": "Hard anodising with nylon washers and paste at every screw ($23 a housing) is the best-supported choice, but nothing yet shows that any coating stays watertight for ten years. You have settled that sound means watertight, and neither laboratory test reports leakage, so the next evidence should come from opening the two leaking housings and leak-testing the joint.",
        "analysis": "One open question is closed: sound means watertight, and surface marks do not matter. You also report that two powder-coated housings have let water in, both at a screw hole. I take that as updating the undated field notes, so the earlier statements that none has leaked no longer hold. The leak count is 2 of 300 powder-coated and none reported of 100 anodised. That does not rank them: the anodised group is a year younger, and at the same rate it would have fewer than one leak.\n\nYour definition makes the laboratory results indirect evidence. They time the first blister, pit or corrosion, and give no result for water entry. The leaks are where most of the corrosion is, which suggests a link, but I do not know whether those two housings were blistered. Corrosion may have undercut a sealing face. Equally, a loose screw, a poor gasket or a hole drilled through to the cavity could leak under any coating. Washers and paste are shown to delay corrosion, and have not been shown to seal. From general engineering knowledge, nylon takes up water and creeps under load, so it could relax a lid gasket over the years. That needs checking before the whole fleet is changed.\n\nSome other questions have partial answers. Isolation parts cost $2 a housing. The retraction says the chamber A results in the first test stand, but cites only chamber B's log and does not cover the later test. The anodised panels that pitted at 2,100 hours were scribed to the metal, while no scribe is mentioned for the housings that stayed clean. That is a possible explanation, though the report does not say where the pits were.\n\nThe documents cannot answer the rest: alloy and coating specification, Ceralume's composition, comparable exposure, visit frequency, the cost of a flooded sensor, who paid for the second test, how the other coatings do with washers and paste, whether these stop existing corrosion, and how long they last. No document supports the twelve-year offshore claim for Ceralume, and I give it no weight.\n\nOn the pier, the boat is the main cost. I would buy anodising for new and replacement housings, because its $12 premium over powder coat is small beside a $180 visit. I would not replace watertight housings for their blisters, or send a boat to all 400 before knowing how the water got in.",
        "observations": [
          {"claim": "Neither salt spray report gives a result for water entry. One used flat panels without holes and the other reports first corrosion, so neither directly measures watertightness, which is your definition of sound.", "sources": [".council/corpus/salt-spray.pdf, p. 1: “The panels had no holes or fasteners.”", ".council/corpus/retest.html:9: “| Coating | Screws | First corrosion |”"], "confidence": "high"},
          {"claim": "The earlier findings that no housing has leaked, and that neither coating has failed on watertightness, rest on an undated field note that your correction overtakes. On your report, 2 of 300 powder-coated housings (0.7%) have leaked with bare screws. The leaks are not recorded in the documents; the source gives only the group's size.", "sources": [".council/corpus/field-notes.md:8: “The 300 powder-coated housings are four years old.”"], "confidence": "medium"},
          {"claim": "No reported leaks among the anodised housings does not show that they are more watertight. At the powder-coated rate of 2 in 300, a group of 100 would have no leaks about half the time, and the anodised group is also a year younger.", "sources": [".council/corpus/field-notes.md:8: “The 300 powder-coated housings are four years old.”", ".council/corpus/field-notes.md:9: “The 100 hard-anodised housings are three years old.”"], "confidence": "high"},
          {"claim": "Both reported leaks are at screw holes, where most field blistering and all corrosion in the fastener test began. No document describes the seal or the leak path, so corrosion is a plausible but unproven cause of the leaks.", "sources": [".council/corpus/field-notes.md:8: “41 have blisters, and 37 of those began at a screw hole.”", ".council/corpus/retest.html:15: “In every failed housing, corrosion began under a screw head.”"], "confidence": "medium"},
          {"claim": "The recommended assembly has no recorded field service. Its direct evidence is six housings in one chamber run, with no report of screw tightness, paste condition or fitting to already corroded housings.", "sources": [".council/corpus/field-notes.md:11: “All screws are stainless steel, fitted with no washer or paste.”", ".council/corpus/retest.html:7: “Six housings of each kind were sprayed in chamber A for 3,000 hours”", ".council/corpus/retest.html:13: “| Hard anodising | with nylon washers and paste | none in 3,000 hours |”"], "confidence": "high"},
          {"claim": "The anodised panels that pitted were deliberately scribed, and no scribe is mentioned for the protected housings that stayed clean. This may explain the difference, but the location of the pits is not given and there was no creep from the scribe.", "sources": [".council/corpus/salt-spray.pdf, p. 1: “scribed to the metal”", ".council/corpus/salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours, with no creep from the scribe.”", ".council/corpus/retest.html:7: “with stainless screws fitted”"], "confidence": "low"},
          {"claim": "No chamber A log is supplied. In the fastener test, bare-screw housings corroded in the same chamber as the protected ones, which argues against a chamber fault explaining the protected housings' advantage, but does not confirm salt delivery for all 3,000 hours.", "sources": [".council/corpus/retest.html:7: “sprayed in chamber A for 3,000 hours”", ".council/corpus/retest.html:12: “| Hard anodising | bare | 1,250 hours |”"], "confidence": "medium"},
          {"claim": "Replacing the two leaking housings with anodised ones with washers and paste costs $406 in visits, coating and isolation parts, at the lot price. This excludes the housing bodies, sensors and examination, which are unpriced.", "sources": [".council/corpus/field-notes.md:6: “$180 for each housing, whatever is done on it.”", ".council/corpus/field-notes.md:13: “hard anodising $21”", ".council/corpus/retest.html:15: “Washers and paste cost $2 for each housing.”"], "confidence": "high"}
        ],
        "recommendations": [
          "Swap out the two leaking housings now and bring them ashore undisturbed. Find the leak path with a low-pressure air or dye test, record screw tightness and gasket condition, then section the holes. Have the alloy, wall thickness and coating inside the holes checked at the same time.",
          "For new and replacement housings, specify hard anodising with nylon washers and the same paste as in SS-131. Cut holes before anodising, and use blind holes outside the gasket line where the design allows. Leak-test each assembly before fitting.",
          "Ask the laboratory whether it still has the SS-131 housings and can leak-test them. Also request the chamber A logs, the sponsor, the specimen specifications and the location of the pits on the anodised panels.",
          "Before a full order, test anodised and powder-coated housings, both with washers and paste, under salt, wet-dry and temperature cycling. Include scratched and already corroded housings, and judge by leakage and retained clamping force.",
          "Open a sample of about 20 housings, covering both coatings, both harbours, and damaged and clean units ($3,600 in visits). Check for moisture inside, record exposure, and fit washers and paste to start a field trial. This can reveal a widespread hidden problem, but is too small to rank leak rates.",
          "Fit washers and paste on visits that are happening anyway, checking the seal on reassembly. Bring forward visits to housings with damage at screw holes if the examination shows that corrosion opened the leaks."
        ],
        "evidence": [".council/corpus/field-notes.md", ".council/corpus/retest.html", ".council/corpus/retraction.md", ".council/corpus/salt-spray.pdf", "Your two statements recorded in earlier sittings: sound means watertight, and two powder-coated housings have leaked at a screw hole"],
        "would_change": [
          "If the leaks came through a gasket or thread without corrosion, redesigning the seal would matter more than the coating.",
          "If powder coat with washers and paste stayed as watertight as anodising in a comparative test and on the piers, it would be the cheaper choice at $11 against $23.",
          "If nylon washers lost clamping force or the paste washed out, the joint would need another form of isolation or scheduled renewal.",
          "More leaks at blistered screw holes would justify dedicated visits to the damaged housings."
        ],
        "open_questions": [
          "By what path did water enter the two housings, and were they among the 37 with blisters at a screw hole?",
          "Do the screw holes reach the sealed cavity, and what seals the lid and cable entry?",
          "How are leaks detected, and how many housings have actually been opened?",
          "Do washers and paste keep the joint tight for ten years, and do they help once corrosion has begun?",
          "How often are housings visited anyway, and what does a flooded sensor cost?"
        ],
        "confidence": "medium",
        "confidence_reason": "Field and laboratory evidence agree that the screw joint is the weak point, and anodising with washers and paste has the best valid corrosion result. Confidence in ten watertight years is low: no leak test is reported, the cause of the two leaks is unknown, and the assembly has no field record."
      }
    cost analyst:
    - |
      {
        "summary": "Buy hard anodising with nylon washers and paste, at $23 per housing: it is the best-supported option, though nothing shows that any coating stays watertight for ten years. For the installed housings, deal with the two leaking ones and check the blistered ones first; the evidence does not yet justify $72,800 for a dedicated retrofit of all 400.",
        "analysis": "Two open questions have been answered, at least in part. You have said that sound means watertight, and isolation parts cost $2. You also report two powder-coated housings leaking at screw holes. I take that as an update to the undated field notes, so earlier statements that nothing has leaked no longer hold. Powder coat with bare screws has missed the target on two housings. No anodised leak is reported, but that group is smaller and a year younger.\n\nThe watertight definition changes the costing. The earlier comparison of $33.60 against $31.80 charged a visit for every blistered or pitted housing. Marks alone need no visit, so that comparison does not measure your cost of failure. Counting only reported leaks, powder coat is still cheaper so far, before any sensor loss. The case for anodising is therefore a $12 precaution against later leaks, supported by its corrosion results, and not a demonstrated saving. The $2 washers and paste are the easiest spend to justify. Powder coat with them, at $11, is an untested rival. Ceralume costs $13 more than anodising and has shown no advantage.\n\nRetrofitting is a separate decision, because the boat dominates the cost. Spending $182 now cannot pay back by avoiding one $180 visit later. It pays only if it saves equipment, data or repeat visits, or shares a visit already needed. The cost of a flooded sensor and the routine visit schedule are thus the most valuable missing figures, and you can probably get both from your own records.\n\nThe other open questions cannot be closed from these documents: alloy and coating specification, Ceralume's composition, comparable exposure, chamber A's logs, who paid for the fastener test, why the scribed panels pitted, and whether washers and paste last ten years or stop existing corrosion. Neither laboratory report gives a leak result. I also do not know whether the two leaks came through corroded metal or past a seal. If it was the seal, a different coating may not help.",
        "observations": [
          {"claim": "Taking the owner's report of two leaks as an update to the undated field notes, 2 of 300 powder-coated housings (0.67%) have failed the watertight requirement, and no leak is reported among the 100 anodised ones. Earlier statements that neither coating has leaked are out of date. The leaks appear in no document; the notes supply only the group sizes.", "sources": [".council/corpus/field-notes.md:8: “The 300 powder-coated housings are four years old.”", ".council/corpus/field-notes.md:9: “The 100 hard-anodised housings are three years old.”"], "confidence": "medium"},
          {"claim": "The leak counts do not show that anodising is more watertight. At the same 0.67% rate, 100 independent housings would show no leak about 51% of the time, even before allowing for their being a year younger.", "sources": [".council/corpus/field-notes.md:8: “The 300 powder-coated housings are four years old.”", ".council/corpus/field-notes.md:9: “The 100 hard-anodised housings are three years old.”"], "confidence": "high"},
          {"claim": "Charging one visit per reported leak, rather than per marked housing, coating plus visits to date comes to $10.20 per powder-coated housing and $21 per anodised one. This excludes repairs, sensors, data and all future leaks, so it is not a ten-year ranking.", "sources": [".council/corpus/field-notes.md:13: “powder coat $9, hard anodising $21, Ceralume $34”", ".council/corpus/field-notes.md:6: “$180 for each housing, whatever is done on it.”"], "confidence": "medium"},
          {"claim": "On a new housing, washers and paste repay their $2 if they prevent about 1.1 visits per 100 housings over the service life, assuming no extra fitting labour or renewal.", "sources": [".council/corpus/retest.html:15: “Washers and paste cost $2 for each housing.”", ".council/corpus/field-notes.md:6: “$180 for each housing, whatever is done on it.”"], "confidence": "high"},
          {"claim": "With washers and paste, a lot of 400 costs $4,400 in powder coat, $9,200 in hard anodising or $14,400 in Ceralume. Only the anodised combination has been tested. Its $4,800 premium over powder coat is repaid by 27 avoided visits, or fewer once flooding losses are counted.", "sources": [".council/corpus/field-notes.md:13: “powder coat $9, hard anodising $21, Ceralume $34”", ".council/corpus/retest.html:15: “Washers and paste cost $2 for each housing.”", ".council/corpus/retest.html:13: “with nylon washers and paste”", ".council/corpus/field-notes.md:6: “$180 for each housing”"], "confidence": "high"},
          {"claim": "A dedicated $182 retrofit cannot pay back by avoiding a single $180 visit. Undiscounted, it must cut a housing's chance of leaking by more than 182/(180 + the other losses per leak): about 15 percentage points if those losses are $1,000, or 3.5 if they are $5,000. Both loss figures are illustrations, not project data.", "sources": [".council/corpus/field-notes.md:6: “$180 for each housing, whatever is done on it.”", ".council/corpus/retest.html:15: “Washers and paste cost $2 for each housing.”"], "confidence": "high"},
          {"claim": "Visiting the 37 powder-coated housings with screw-hole blisters and fitting washers and paste would cost $6,734 before repairs, about 9% of a full retrofit. Up to $364 more is needed if the two leaking housings are outside that group, which is not recorded.", "sources": [".council/corpus/field-notes.md:8: “41 have blisters, and 37 of those began at a screw hole.”", ".council/corpus/field-notes.md:6: “$180 for each housing”", ".council/corpus/retest.html:15: “Washers and paste cost $2 for each housing.”"], "confidence": "high"},
          {"claim": "Both laboratory reports record corrosion and give no water-ingress result, so neither supplies a leak rate from which to calculate a ten-year cost under the watertight definition.", "sources": [".council/corpus/retest.html:9: “First corrosion”", ".council/corpus/salt-spray.pdf, p. 1: “The panels had no holes or fasteners.”", ".council/corpus/salt-spray.pdf, p. 2: “Hours in salt spray rank coatings, but cannot be converted to years in service.”"], "confidence": "high"}
        ],
        "recommendations": [
          "Specify hard anodising with nylon washers and paste for new and replacement housings. Get a small-lot quote, since the $21 coating price applies to lots of 400.",
          "Replace the two leaking housings and open them up to find whether water passed through corroded metal or past a seal. Record the full cost of each incident, and update the field notes.",
          "Budget about $6,700 to $7,100, plus repairs, to check the 37 housings with screw-hole blisters and the two leaking ones. Start with a sample, and continue if it shows moisture or attack near the seals. Fit washers and paste while there, and confirm the seal afterwards.",
          "Treat the remaining housings during visits already needed, checking the six pitted anodised ones first. Do not replace housings for surface marks alone.",
          "Ask the laboratory whether the free Ceralume repeat is still owed. Request a quote to test all three coatings with washers and paste, including scratched and already corroded housings, with leak checks before and after."
        ],
        "evidence": [".council/corpus/field-notes.md", ".council/corpus/retest.html", ".council/corpus/retraction.md", ".council/corpus/salt-spray.pdf", "The owner's statements that sound means watertight and that two powder-coated housings have leaked at screw holes"],
        "would_change": [
          "Powder coat with washers and paste staying as watertight as anodising in a matched trial would favour it, saving $4,800 per 400.",
          "A high loss per flooded sensor or a rising leak count would justify a wider retrofit, provided it works on housings already in service.",
          "Finding that the leaks came from seals or assembly would move the spending from coating to joint design.",
          "Evidence that protected Ceralume avoids more than about 7 visits per 100 housings compared with protected anodising would justify its premium."
        ],
        "open_questions": [
          "What did each of the two leaks cost in housing, sensor and lost data?",
          "By what path and at what age did those two housings leak, and had they blistered first?",
          "How often are housings visited anyway, and would a small leak be detected between visits?",
          "Can the $180 rate be reduced for many housings on one pier?",
          "Do washers and paste keep the joint sealed for ten years, and do they help once corrosion has begun?"
        ],
        "confidence": "medium",
        "confidence_reason": "The arithmetic rests on stated prices, and field and laboratory evidence both point to the screws. But the favoured combination has one test of six housings, with no leak result or field record, and the cost of a flooded sensor is unknown."
      }
    materials engineer:
    - |
      {
        "summary": "Hard anodising with nylon washers and paste at every screw ($23 per housing) is the best-supported choice, but no evidence shows that any coating will stay watertight for ten years. You have settled that sound means watertight, and neither laboratory report measures leakage, so the next step is to find how water entered the two powder-coated housings.",
        "analysis": "Your two updates change the question. Sound means watertight, and two powder-coated housings have let water in at a screw hole. I take that as later than the field notes, which record no leaks. Earlier statements that neither coating has failed on watertightness no longer hold. No anodised leak is reported, but that group is smaller and a year younger. At the powder-coated rate of 2 in 300, a group of 100 would show no leaks about half the time, so the leak counts do not rank the coatings.\n\nThe case for anodising is therefore indirect. It outlasted powder coat on scribed panels, Ceralume showed no advantage with bare screws, and anodising is the only coating tested with protected screws. Those are all corrosion results. Blisters and pits matter to you only if they cross a sealing face, weaken a thread or perforate the wall. The leaks are where most of the corrosion is, which suggests a link, but a failed gasket or an unsealed through-hole could leak under any coating.\n\nOn the materials questions I can offer engineering judgement, not findings. Holes cut after coating leave bare aluminium against stainless steel. Hard anodising is brittle and can crack at sharp edges and under screw heads, and its corrosion resistance depends on alloy and sealing. A nylon washer protects the surface under the head, but does not isolate engaged threads and is not necessarily a water seal. Nylon also absorbs water, creeps and weathers, so it may lose clamp load over ten years. Paste can wash out. Neither restores lost metal, and fitting them over salty corrosion products may leave the attack running.\n\nThe simplest explanation for anodised panels pitting at 2,100 hours while protected housings stayed clean is that the panels were deliberately scribed. No scribing is reported for the housings. However, the panel report does not locate the pits and records no creep from the scribe, so batch, alloy or sealing differences remain possible.\n\nThe documents cannot close the other questions: alloy and coating specification, Ceralume's composition, comparable exposure, routine visit frequency, the cost of a flooded sensor, chamber A's logs and who paid for SS-131. Powder coat with protected screws remains an untested and cheaper candidate, particularly now that appearance does not count.",
        "observations": [
          {"claim": "Neither laboratory report gives a leak or seal test result. They report blistering, pitting, creep and first corrosion, so they are only indirect evidence of watertightness.", "sources": [".council/corpus/salt-spray.pdf, p. 1: “The panels had no holes or fasteners.”", ".council/corpus/retest.html:9: “| Coating | Screws | First corrosion |”"], "confidence": "high"},
          {"claim": "On your report of two leaks at screw holes, powder coat with bare screws has already failed the watertightness requirement on 2 of 300 housings (0.7%). The field notes' statement of no leaks, and earlier conclusions that rest on it, are out of date. The leak count comes from your correction, not from a document.", "sources": [".council/corpus/field-notes.md:8: “The 300 powder-coated housings are four years old.”", ".council/corpus/field-notes.md:10: “No housing has let water in yet.”"], "confidence": "medium"},
          {"claim": "Two reported leaks in 300 powder-coated housings against none reported in 100 anodised ones do not show that anodising is more watertight. If both were equally prone to leak, both leaks would fall in the powder-coated group about 56% of the time, even before allowing for its greater age.", "sources": [".council/corpus/field-notes.md:8: “The 300 powder-coated housings are four years old.”", ".council/corpus/field-notes.md:9: “The 100 hard-anodised housings are three years old.”"], "confidence": "high"},
          {"claim": "SS-131 reports washers and paste only in combination and only as far as 3,000 hours. It reports no trial on already corroded housings, no sunlight exposure, no reopening and no clamp-load measurement, so it answers neither the retrofit question nor the renewal question.", "sources": [".council/corpus/retest.html:13: “| Hard anodising | with nylon washers and paste | none in 3,000 hours |”", ".council/corpus/retest.html:7: “Six housings of each kind were sprayed in chamber A for 3,000 hours, with stainless screws fitted.”"], "confidence": "high"},
          {"claim": "The anodised panels were scribed to the metal, while no scribing is reported for the protected housings. This may explain their different results, but the report does not say that the pits formed at the scribe.", "sources": [".council/corpus/salt-spray.pdf, p. 1: “Six flat aluminium panels of each coating were scribed to the metal”", ".council/corpus/salt-spray.pdf, p. 2: “Hard anodising first pitted at 2,100 hours, with no creep from the scribe.”"], "confidence": "medium"},
          {"claim": "Corrosion spread 6 mm from a break in powder coat and did not spread from a break in anodising. I infer that anodising is less likely to let corrosion travel from a damaged screw hole under a nearby seal, although this was not tested on a joint.", "sources": [".council/corpus/salt-spray.pdf, p. 2: “corrosion had crept 6 mm from the scribe”", ".council/corpus/salt-spray.pdf, p. 2: “with no creep from the scribe”"], "confidence": "medium"},
          {"claim": "No chamber A log is in the documents. The laboratory upholds that chamber's SS-114 results, and bare-screw housings corroded there in SS-131. That indicates corrosive conditions but does not confirm salt delivery for the full 3,000 hours.", "sources": [".council/corpus/retraction.md:7: “The results for powder coat and hard anodising came from chamber A, and they stand.”", ".council/corpus/retest.html:12: “| Hard anodising | bare | 1,250 hours |”"], "confidence": "medium"},
          {"claim": "Powder coat with washers and paste would cost $11 per housing against $23 for anodising with them, a difference of $4,800 on 400. The cheaper combination has no test or field result.", "sources": [".council/corpus/field-notes.md:13: “powder coat $9, hard anodising $21, Ceralume $34”", ".council/corpus/retest.html:15: “Washers and paste cost $2 for each housing.”", ".council/corpus/field-notes.md:11: “All screws are stainless steel, fitted with no washer or paste.”"], "confidence": "high"}
        ],
        "recommendations": [
          "Replace and recover the two leaking housings. Locate the leak with a low-pressure test before dismantling, then section the screw holes to check for corrosion, gasket failure and bare metal.",
          "For new housings, provisionally specify sealed hard anodising with the washers and paste used in SS-131. Machine holes before coating, round the edges, control screw torque, and use blind holes or screws outside the seal line where possible.",
          "Check the remaining blistered and pitted housings for moisture, starting with those damaged at screws. Clean and repair the joints before fitting washers and paste, and replace housings with damaged sealing faces or threads. Treat the others during visits already planned, and leak-check after reassembly.",
          "Ask the laboratory to leak-test the SS-131 housings if it still has them. Also ask for chamber A's logs, the sponsor, the specimen specifications, the paste type and the positions of the pits on the SS-114 panels.",
          "Test all three coatings on production housings with protected screws, including scratched and already corroded examples. Add wet and dry cycles, temperature cycles, ultraviolet light and reopening, and use leakage as the pass criterion.",
          "Get the alloy, wall thickness, pretreatment, coating thickness and machining sequence from your supplier. Use your own records to establish exposure by harbour, visit frequency and the cost of a flooded sensor."
        ],
        "responses": [
          {"point": "c40a14d", "stance": "challenge", "mechanism": "missing-assumption", "reason": "Twelve years of offshore service rests on a survey that is not among the documents. Even a real record would need comparable alloy, screws and seals, and leakage data, to apply to these housings.", "file": ".council/corpus/field-notes.md", "line": 14, "quote": "We have never fitted a Ceralume housing."}
        ],
        "evidence": [".council/corpus/field-notes.md", ".council/corpus/retest.html", ".council/corpus/retraction.md", ".council/corpus/salt-spray.pdf", "Your statements that two powder-coated housings have leaked at screw holes and that sound means watertight"],
        "would_change": [
          "Finding that the two leaks came from gaskets or assembly rather than corrosion would make the seal design the deciding factor.",
          "Powder coat with protected screws matching anodising in cyclic leak tests would favour the cheaper coating.",
          "Leaks in anodised housings, or loss of clamp load with nylon washers, would call for a different joint.",
          "Verifiable long-term leakage records for Ceralume on comparable housings would reopen its case."
        ],
        "open_questions": [
          "By what path did water enter the two housings, and were they among those already blistered?",
          "Do the screw holes pass into the sealed cavity, and how far are they from the gasket?",
          "How were leaks detected, and have the other housings been checked inside?",
          "Do nylon washers and paste keep the joint tight after ageing and reopening?",
          "Must the housings last ten years unattended, and how many leaks in 400 are acceptable?"
        ],
        "confidence": "medium",
        "confidence_reason": "Field and laboratory evidence both point to the screw joint, and protected anodising has the best valid result. That result covers six housings and measures corrosion rather than leakage, so confidence in ten watertight years is low."
      }
  review:
    materials engineer:
    - |
      {
        "summary": "The arithmetic I checked holds, and both answers rightly treat anodising with washers and paste as the best-supported choice without claiming ten watertight years. The main weakness is the retrofit advice: it disturbs joints that are not known to leak, using parts that have not been tested as seals or on corroded housings.",
        "responses": [
          {"point": "p2ee959", "stance": "confirm", "reason": "I checked both reports. They give blistering, pitting, creep and first corrosion, and no result for water entry.", "file": ".council/corpus/retest.html", "line": 9, "quote": "| Coating | Screws | First corrosion |"},
          {"point": "pef3d4e", "stance": "confirm", "reason": "(298/300) to the power of 100 is about 0.51. The anodised group is also younger, so its lack of reported leaks does not rank the coatings.", "file": ".council/corpus/field-notes.md", "line": 9, "quote": "- The 100 hard-anodised housings are three years old. 6 have pits, all of them beside a stainless screw."},
          {"point": "p123d31", "stance": "confirm", "reason": "No installed housing has washers or paste. The laboratory report covers six protected housings and says nothing about torque, paste condition or prior corrosion.", "file": ".council/corpus/field-notes.md", "line": 11, "quote": "- All screws are stainless steel, fitted with no washer or paste."},
          {"point": "p62aeb5", "stance": "confirm", "reason": "The locations coincide, but no document describes the seal or the leak path. A screw hole is a natural place for both corrosion and a purely mechanical leak, so the cause is rightly left unproven.", "file": ".council/corpus/retest.html", "line": 15, "quote": "In every failed housing, corrosion began under a screw head. Washers and paste cost $2 for each housing."},
          {"point": "pbd14da", "stance": "confirm", "reason": "400 housings at $11, $23 and $36 cost $4,400, $9,200 and $14,400, and $4,800/$180 rounds up to 27 visits. Whether anodising avoids that many once both coatings have protected screws is unknown.", "file": ".council/corpus/field-notes.md", "line": 13, "quote": "Prices for one housing, in lots of 400: powder coat $9, hard anodising $21, Ceralume $34."},
          {"point": "p6b943d", "stance": "challenge", "mechanism": "missing-assumption", "reason": "The formula is right, but the 15-point and 3.5-point thresholds assume that a retrofit needs only $2 of parts and one visit. Corroded joints may need cleaning, coating repair and a new gasket, and washers or paste may need renewal. None of that is priced or tested. One dedicated renewal would double the cost to $364 and the thresholds to about 31 and 7 points. The figures should be presented as minimums for a once-only retrofit.", "file": ".council/corpus/field-notes.md", "line": 6, "quote": "$180 for each housing, whatever is done on it."}
        ],
        "risks": [
          "Fitting washers and paste to the 37 housings with screw-hole blisters applies a result from anodised housings to undercut powder coat. A washer on a lifted film may trap salt or lose clamp load. Establish the leak path and try a repair procedure on a few housings first.",
          "Opening about 20 housings in the splash zone could admit salt and disturb good seals. Fitting washers to all of them also leaves no matched controls for the proposed field trial. Leak-test before opening and after closing, and track comparable untreated housings.",
          "A nylon washer under the head does not isolate stainless threads engaged in aluminium, and it shortens thread engagement unless the screw is changed. This is engineering judgement, since the documents do not describe the joint. Inspect the threads as well as the surface under the head.",
          "Ordering only 'hard anodising and paste' may not reproduce the tested assembly. Alloy, film thickness, sealing, paste type and torque need to be specified.",
          "Leaving the six pitted anodised housings until a routine visit assumes that the pits are shallow and that such visits occur. Pit depth, wall thickness and the visit schedule are all unknown, so include these housings in the first inspection.",
          "The cost to date of $10.20 against $21 counts only detected leaks. No document says how leaks are found or how many housings have been checked inside."
        ],
        "observations": [
          {"claim": "SS-131 does not name the paste or give the screw grade, tightening torque, anodic film thickness or sealing treatment, so the successful assembly cannot be reproduced from the report alone.", "sources": [".council/corpus/retest.html:13: “| Hard anodising | with nylon washers and paste | none in 3,000 hours |”", ".council/corpus/retest.html:7: “with stainless screws fitted”"], "confidence": "high"}
        ]
      }
    field engineer:
    - |
      {
        "summary": "The cost arithmetic I checked holds, and anodising with washers and paste remains the best-supported provisional choice. I dispute using the scribe result to predict protection at a screw joint, and the retrofit break-even assumes that a housing can leak only once.",
        "responses": [
          {"point": "pc87ea9", "stance": "challenge", "mechanism": "missing-assumption", "reason": "The creep figures are right, but the inference assumes that a scribe on an open panel behaves like a crevice against stainless steel. The panels had no fasteners. With bare screws, anodised housings corroded at 1,250 hours against 2,100 for the panels, and every anodised field pit is beside a screw. Anodising shows damage as pitting, and a deep pit can breach a seal land or thread with no sideways creep. Pit depth is not reported, so the result supports less undercutting of the coating, but not a lower risk of leaking.", "file": ".council/corpus/field-notes.md", "line": 9, "quote": "- The 100 hard-anodised housings are three years old. 6 have pits, all of them beside a stainless screw."},
          {"point": "p6b943d", "stance": "challenge", "mechanism": "missing-assumption", "reason": "The 15 and 3.5 point figures are correct for one leak needing one visit, with the whole trip charged to the retrofit. A leak found on one trip and repaired on another, or one that recurs, costs more. If a suspect housing must be opened to check for water anyway, the retrofit adds only $2 in parts. The threshold suits a dedicated trip to a clean housing and should not decide the treatment of those blistered at screws.", "file": ".council/corpus/field-notes.md", "line": 6, "quote": "$180 for each housing, whatever is done on it."},
          {"point": "pa2716f", "stance": "confirm", "reason": "37 × $182 is $6,734, or 9.2% of $72,800, and two more housings add $364. This buys one visit each, so the crew must carry spare housings and seals to avoid a second fee.", "file": ".council/corpus/field-notes.md", "line": 8, "quote": "- The 300 powder-coated housings are four years old. 41 have blisters, and 37 of those began at a screw hole."},
          {"point": "pf36581", "stance": "confirm", "reason": "$9 + 2 × $180 / 300 is $10.20, against $21. It counts only reported leaks and is rightly not offered as a ten-year ranking.", "file": ".council/corpus/field-notes.md", "line": 13, "quote": "Prices for one housing, in lots of 400: powder coat $9, hard anodising $21, Ceralume $34."},
          {"point": "p3e97f6", "stance": "confirm", "reason": "Powder coat makes up three quarters of the fleet, so two leaks would both fall in that group about 56% of the time at equal risk. The counts cannot rank the coatings."},
          {"point": "p562489", "stance": "confirm", "reason": "The report has one protected group, with washers and paste together. It mentions no prior corrosion, sunlight, reopening or clamp load.", "file": ".council/corpus/retest.html", "line": 13, "quote": "| Hard anodising | with nylon washers and paste | none in 3,000 hours |"},
          {"point": "p157fe5", "stance": "confirm", "reason": "$9 + $2 against $21 + $2 gives a $4,800 difference on 400. Neither report tests powder coat with protected screws, and no installed housing has them.", "file": ".council/corpus/field-notes.md", "line": 11, "quote": "- All screws are stainless steel, fitted with no washer or paste."}
        ],
        "risks": [
          "Retrofitting disturbs joints that may still be watertight. Stainless screws in corroded aluminium can seize or strip the thread, and a washer reduces thread engagement. Try the procedure on a few housings first, with spare housings, gaskets, screws of the right length and a leak tester aboard.",
          "Both answers would fit washers and paste to blistered powder-coated housings. That is untested both on this coating and over existing corrosion, so treat it as a trial and leave some comparable housings untreated.",
          "Inspecting only marked housings assumes that marks predict leaks. Nobody has said that the two leaking housings were blistered, so the first sample should include clean ones.",
          "Cleaning and repairing joints from a boat may leave salt in the threads or let spray into the housing. Swapping units and rebuilding them ashore has the same visit fee, though spares are unpriced.",
          "Leak-testing the retained SS-131 housings will say little unless they were assembled with production seals. The report mentions only screws, washers and paste."
        ]
      }
    cost analyst:
    - |
      {
        "summary": "The arithmetic in both answers holds, and I agree with hard anodising plus washers and paste as a provisional choice. The gaps are in the spending plans: neither prices its proposed testing, visiting every damaged housing would cost $8,554 before repairs, and a mixed sample of 20 could easily miss leaks.",
        "responses": [
          {"point": "p157fe5", "stance": "confirm", "reason": "$9 + $2 = $11 and $21 + $2 = $23, and the $12 gap is $4,800 on 400. Powder coat with washers and paste appears in neither test nor the field notes.", "file": ".council/corpus/field-notes.md", "line": 13, "quote": "Prices for one housing, in lots of 400: powder coat $9, hard anodising $21, Ceralume $34."},
          {"point": "p2af433", "stance": "confirm", "reason": "2 × ($180 + $21 + $2) = $406, with the exclusions stated. Treat it as a floor: $21 is the price in lots of 400, and one visit each assumes that replacements are ready to take out on the boat.", "file": ".council/corpus/field-notes.md", "line": 13, "quote": "Prices for one housing, in lots of 400: powder coat $9, hard anodising $21, Ceralume $34."},
          {"point": "p3e97f6", "stance": "confirm", "reason": "(300/400) × (299/399) is 56%. The other figure given, about half, is the chance of no leaks in 100 at a rate of 2 in 300. The two calculations are consistent, and neither lets the leak counts rank the coatings.", "file": ".council/corpus/field-notes.md", "line": 9, "quote": "- The 100 hard-anodised housings are three years old. 6 have pits, all of them beside a stainless screw."},
          {"point": "p2ee959", "stance": "confirm", "reason": "I checked both reports. They give corrosion results and none for water entry, so neither yields a leak rate to cost.", "file": ".council/corpus/retest.html", "line": 9, "quote": "| Coating | Screws | First corrosion |"},
          {"point": "pc87ea9", "stance": "confirm", "reason": "The report gives 6 mm of creep for powder coat and none for anodising, and the laboratory upholds both results. This is the most relevant reason to pay the $12 premium when only watertightness counts, though the step from flat panel to seal is an inference, as stated.", "file": ".council/corpus/retraction.md", "line": 7, "quote": "The results for powder coat and hard anodising came from chamber A, and they stand."},
          {"point": "p123d31", "stance": "confirm", "reason": "No installed housing has washers or paste, and the only test covers six protected housings. No retrofit saving can yet be calculated from it.", "file": ".council/corpus/field-notes.md", "line": 11, "quote": "- All screws are stainless steel, fitted with no washer or paste."}
        ],
        "risks": [
          "Checking and treating all 47 blistered or pitted housings costs $8,554 before repairs, and assumes that surface damage predicts leaks. It is not known whether the two leaking housings had blistered. Examine those two first; the same caution applies to my own proposal to visit 37.",
          "Both answers propose cyclic testing without a quote or spending limit. Finding that protected powder coat is adequate would save only $4,800 per 400, so testing is better justified by proving the seal than by choosing the cheaper coating.",
          "Blind holes, rounded edges, sealed anodising and a leak test of each assembly are unpriced. The documents do not say that $23 covers any of them, and it is not the price of a complete housing.",
          "Opening watertight housings to inspect them or fit washers disturbs the seal. Any leak this causes means another $180 visit plus possible sensor loss, so check the seal before the boat leaves."
        ],
        "observations": [
          {"claim": "A random sample of 20 of the 400 housings costs $3,600 in visits and would find no wet housing about 35% of the time even if 20 of the 400 (5%) were wet inside. A clean sample would not rule out a problem of that size.", "sources": [".council/corpus/field-notes.md:5: “We have 400 housings on piers at two harbours”", ".council/corpus/field-notes.md:6: “$180 for each housing, whatever is done on it.”"], "confidence": "high"},
          {"claim": "At the stated flat visit rate, inspecting a housing and returning later to fit washers and paste costs $362, against $182 for both on one visit. Across the 47 damaged housings, splitting the work would add $8,460.", "sources": [".council/corpus/field-notes.md:6: “$180 for each housing, whatever is done on it.”", ".council/corpus/retest.html:15: “Washers and paste cost $2 for each housing.”", ".council/corpus/field-notes.md:8: “41 have blisters”", ".council/corpus/field-notes.md:9: “6 have pits”"], "confidence": "high"}
        ]
      }
  examination:
    examiner:
    - |
      {
        "summary": "The owner's definition of sound as watertight settles one open question, and the two reported leaks overtake earlier statements that nothing has leaked. Many new items repeat one another: neither laboratory report measures leakage, the leak counts do not rank the coatings, and the cause of the leaks and the life of washers and paste remain unknown.",
        "gradings": [
          {"point": "c3a8209", "replaces": ["c365bb6", "c578f0c"], "why": "The owner reports that two powder-coated housings have now let water in at screw holes. The statements that none has leaked and that neither coating has failed on watertightness no longer hold. The blister and pit counts still stand."},
          {"point": "c4c7e61", "answers": ["q91f26e"]},
          {"point": "pceb2b0", "same_as": ["p9e3ca0", "p63050a"]},
          {"point": "p9e3ca0", "same_as": ["pceb2b0", "p63050a"]},
          {"point": "p63050a", "same_as": ["pceb2b0", "p9e3ca0"]},
          {"point": "pc64cd4", "same_as": ["pcf31a1", "pe58bbf"], "replaces": ["c365bb6", "c578f0c"], "why": "On the owner's correction, 2 of 300 powder-coated housings have leaked, so the undated field note of no leaks is out of date. The leaks appear in no document. The blister and pit counts are unaffected."},
          {"point": "pcf31a1", "same_as": ["pc64cd4", "pe58bbf"]},
          {"point": "pe58bbf", "same_as": ["pc64cd4", "pcf31a1"]},
          {"point": "p9ed899", "same_as": ["p55ab99", "p147a19"]},
          {"point": "p55ab99", "same_as": ["p9ed899", "p147a19"]},
          {"point": "p147a19", "same_as": ["p9ed899", "p55ab99"]},
          {"point": "p56019b", "same_as": ["paa3e0f"]},
          {"point": "paa3e0f", "same_as": ["p56019b"]},
          {"point": "p737629", "same_as": ["p6b80a5"]},
          {"point": "p6b80a5", "same_as": ["p737629"]},
          {"point": "pfe6219"},
          {"point": "pafc18f", "same_as": ["pdfb3a6"]},
          {"point": "pdfb3a6", "same_as": ["pafc18f"]},
          {"point": "p2c0983", "same_as": ["pd3b3df"]},
          {"point": "pd3b3df", "same_as": ["p2c0983"]},
          {"point": "pd0e139"},
          {"point": "p55a3fc"},
          {"point": "pdc9f0f"},
          {"point": "p20832a"},
          {"point": "p6c1062"},
          {"point": "p120738"},
          {"point": "p0fb7f3"},
          {"point": "p396195"},
          {"point": "p4178a0"},
          {"point": "q3e8731", "same_as": ["q3dfa2a", "q6714f9"]},
          {"point": "q3dfa2a", "same_as": ["q3e8731", "q6714f9"]},
          {"point": "q6714f9", "same_as": ["q3e8731", "q3dfa2a"]},
          {"point": "q0b3f49", "same_as": ["q0bc0f4"]},
          {"point": "q0bc0f4", "same_as": ["q0b3f49"]},
          {"point": "q20a1f5", "same_as": ["q4f396f"]},
          {"point": "q4f396f", "same_as": ["q20a1f5"]},
          {"point": "q1183af", "same_as": ["q4952ff"]},
          {"point": "q52b8f8", "same_as": ["q16e377", "q4952ff"]},
          {"point": "q16e377", "same_as": ["q52b8f8", "q4952ff"]},
          {"point": "q6ac4e5"},
          {"point": "q082b57", "same_as": ["q4005ce"]},
          {"point": "q5c0fa2", "same_as": ["q4005ce"]},
          {"point": "q62b1b1", "same_as": ["q1b78ad"]},
          {"point": "q2483a2"}
        ],
        "responses": [
          {"point": "pfe6219", "stance": "challenge", "mechanism": "missing-assumption", "reason": "The creep figures are correct, but carrying them over to a sealed joint assumes that a scribe on an open panel behaves like a hole against a stainless screw. The panels had no fasteners, and anodised housings do pit beside screws in service. With no pit depths reported, the result shows less undercutting on panels and does not establish a lower risk to the seal.", "file": ".council/corpus/field-notes.md", "line": 9, "quote": "- The 100 hard-anodised housings are three years old. 6 have pits, all of them beside a stainless screw."}
        ]
      }
  chair:
    chair:
    - |
      {
        "headline": "Hard anodising with nylon washers and paste is best supported, but ten watertight years remain unproven",
        "summary": "Provisionally specify hard anodising with nylon washers and paste for new and replacement housings ($23 each for coating and parts, in lots of 400), because it has the best valid corrosion result. Neither laboratory report measures watertightness, your definition of sound, so examine the two leaking powder-coated housings before committing to a full order or a fleet retrofit.",
        "analysis": "All three seats rest the choice on corrosion evidence. Six anodised housings with washers and paste showed no corrosion in 3,000 hours of salt spray. With bare screws, anodising corroded at 1,250 hours and Ceralume at 1,100 (retest.html). Anodising also outlasted powder coat on panels, 2,100 hours against 900 (salt-spray.pdf). Ceralume's clean panel result was retracted, and its claimed twelve offshore years have no supporting document.\n\nYour two reported leaks overtake the field notes. All three seats find that 2 in 300, against none reported in 100 younger anodised housings, cannot rank the coatings. Both leaks are at screw holes, but the Field Engineer notes that corrosion is an unproven cause.\n\nThe Cost Analyst calls anodising's $12 premium a precaution, not a demonstrated saving. Powder coat with washers and paste, at $11, is untested.\n\nTwo points remain disputed. The Materials Engineer, backed by the Cost Analyst, infers that anodising's lack of corrosion creep helps protect seals. The Field Engineer and Examiner object that the panels had no screws and pit depths are unreported. Both engineers also challenge the Cost Analyst's retrofit break-even: it omits repairs and renewal (Materials), and repeat leaks and shared visits (Field).\n\nOf the earlier questions, the meaning of sound is settled and isolation parts cost $2. Deliberate scratches may explain why anodised panels pitted while protected housings did not. The rest need your records, supplier or laboratory answers, or new tests.",
        "risks": [
          "The recommended assembly has one chamber test of six housings and no field record. Salt spray hours cannot be converted to years.",
          "Washers and paste are untested on powder coat and over existing corrosion. A washer on a lifted coating may trap salt.",
          "On the engineers' judgement, nylon may creep and relax the seal, and a washer shortens thread engagement without isolating the threads.",
          "Opening a watertight housing can strip a thread, admit spray or start a leak.",
          "Surface marks may not predict leaks, and small samples can miss them. A random 20 would all be dry about 35% of the time even if 5% of the fleet were wet.",
          "The $23 is not the price of a complete housing. Bodies, sensors, design changes, repairs, small lots and testing are unpriced."
        ],
        "assumptions": [
          "Less corrosion at the screws means fewer leaks. This is plausible but untested.",
          "Production housings can match the alloy, anodising and assembly tested in SS-131, the test with screws.",
          "The chamber A results are valid. The laboratory upholds the panel results, but no log has been supplied for either test.",
          "Washers and paste will keep working in the splash zone without loosening the seal.",
          "The quoted prices and the $180 fee per housing visited still apply."
        ],
        "would_change": [
          "If the leaks came from gaskets or assembly without corrosion, joint design would matter more than coating.",
          "If powder coat with washers and paste stayed as watertight as anodising in a matched trial, it would save $4,800 per 400.",
          "Leaks in anodised housings, loss of clamping force or paste washing out would call for a different joint or scheduled renewal.",
          "More leaks or a high cost per flooded sensor would justify a wider retrofit, provided it works on housings already in service.",
          "Verifiable evidence that Ceralume with protected screws avoids more than about 7 visits per 100 housings, compared with protected anodising, would justify its premium."
        ],
        "recommendations": [
          "Swap out the two leaking housings now and bring them ashore undisturbed. Allow at least $406 for visits, coating, washers and paste, plus bodies, sensors and examination.",
          "Find the leak paths with a low-pressure air or dye test before dismantling. Record blisters, screw tightness and gasket condition, then section the holes and check the alloy, wall thickness and coating.",
          "From your records, establish the cost of each leak, how leaks are detected, how often housings are visited and each group's exposure. Decide how many leaks in ten years are acceptable, and update the field notes.",
          "Ask the laboratory for the SS-131 paste, screw grade, torque, alloy, anodising specification and sponsor, plus the chamber A logs and whether the free Ceralume repeat is still owed. Have any retained housings leak-tested if they had production seals.",
          "Provisionally specify sealed hard anodising with the tested washers and paste for new and replacement housings. Get a quote that includes cutting holes before coating, blind holes outside the seal where possible, and a leak test of each assembly.",
          "Before a full order, set a spending limit and test anodised and powder-coated housings with washers and paste, adding Ceralume if the quote allows. Include scratched and corroded units, salt, wet-dry and temperature cycles, and judge by leakage and retained clamping force.",
          "Inspect a first sample across both harbours, including blistered, clean and the six pitted anodised housings, at $180 each. Trial the retrofit on a few during the same visit, and track comparable untreated ones. Carry spare housings, gaskets and suitable screws, and leak-test before opening and after closing.",
          "If corrosion caused the leaks and the trial succeeds, treat the 37 housings with screw-hole blisters ($6,734 before repairs) and the rest during visits already needed. Hold off on a dedicated $72,800 retrofit of all 400, and do not replace housings for surface marks alone."
        ]
      }

# The project, the files and the answers are all model-written.
outcome: 'PASS: 1 finding (1 info)'
files:
  chunks.js: |
    /** Split an array into consecutive batches of at most `size` items. */
    export function chunks(items, size) {
      if (!Array.isArray(items)) throw new TypeError("items must be an array");
      if (!Number.isInteger(size) || size < 1) throw new RangeError("size must be a positive integer");
      const batches = [];
      for (let start = 0; start < items.length; start += size) {
        batches.push(items.slice(start, start + size));
      }
      return batches;
    }
  .council/s/CONTEXT.md: |
    ---
    mode: review
    depth: quick
    artifacts: [chunks.js]
    seats: [security, performance, backend, {name: colleague, runtime: file}]
    ---
    Review the batching helper that our nightly export uses on arrays of up to 100,000 ids.
  .council/s/colleague.md: |
    Verdict: PASS

    I ran it on last night's export, and the batches match.

    ## Findings
    - **Nit:** The comment could say that an empty array gives no batch.
answers:
  opinion:
    security analyst:
    - |
      {
        "summary": "I found no defect. The helper validates its arguments and splits 100,000 ids into ordered batches in linear time and memory.",
        "analysis": "Lines 3 and 4 reject non-arrays and any size that is not a positive integer, including zero, negatives, fractions, NaN, Infinity and numeric strings. The loop therefore always advances. The slices are consecutive and do not overlap, the last may be shorter, an empty array gives no batches, and the input is not modified.\n\nThe ids are only copied: nothing here turns them into a query, command, path, markup or log entry. The worst case at the stated scale is 100,000 one-item arrays, which is small, and there is no recursion or argument spreading to overflow the stack. Authorising the export and handling the ids safely belong to the caller, which was not part of the material.",
        "findings": [],
        "verdict": "PASS",
        "evidence": ["chunks.js, lines 1-10, as given in the context pack; read, not run"],
        "confidence": "high",
        "confidence_reason": "The function is short, self-contained and shown in full."
      }
    backend engineer:
    - |
      {
        "summary": "I found no defects. The helper splits an array into ordered batches correctly, and 100,000 ids is well within what it can handle.",
        "analysis": "With 100,000 ids and a size of 1,000, the loop makes 100 consecutive slices, and every id appears once in its original position. An uneven length gives a shorter last batch because slice stops at the end of the array. An empty array returns [], a size above the length gives one batch, and repeated ids are preserved.\n\nA non-array throws TypeError. A size that is zero, negative, fractional, NaN, Infinity or a string throws RangeError before the loop starts, so the loop always advances. No error is swallowed.\n\nTime and extra memory are linear, with no recursion or argument spreading to hit a stack limit. The function is synchronous, does no I/O and leaves its input unchanged, so a repeat is safe and a failure leaves nothing behind. Retries and partial exports belong to the caller, which I did not see.",
        "findings": [],
        "verdict": "PASS",
        "evidence": ["chunks.js, lines 1-10, as given in the context pack"],
        "confidence": "high",
        "confidence_reason": "The function is self-contained and I traced every branch by hand; I did not run it."
      }
    performance engineer:
    - |
      {
        "summary": "I found no defect. The helper takes linear time and memory, and its cost is negligible for a nightly export at 100,000 ids or ten times that.",
        "analysis": "For n items it makes ceil(n / size) slices and copies each element once, shallowly, with no I/O or repeated work. The guards reject zero, negative, fractional and NaN sizes, so the loop always advances. Empty input returns an empty array, the last batch may be short, and the input is not changed.\n\nThese figures are estimates; I measured nothing. With 100,000 ids and size 1,000, there are 100 slices and at most about 100,000 x 8 bytes = 0.8 MB of extra element storage, taking around a millisecond or less. At 1,000,000 ids that is 1,000 slices, about 8 MB and a few milliseconds.\n\nThe worst case is size 1. At roughly 60-80 bytes per one-element array, 100,000 ids cost 6-8 MB and some milliseconds; 1,000,000 cost 60-80 MB and tens to a few hundred milliseconds. That does not justify a generator at the stated load.\n\nThe export's duration will depend on what the caller does with each batch, which I cannot see. If it is ever slow, time chunks() separately from the per-batch work, using performance.now() and the real batch size.",
        "findings": [],
        "verdict": "PASS",
        "assumptions": [
          "The ids are in an ordinary in-memory array, on a modern JavaScript engine such as Node's."
        ],
        "evidence": [
          "chunks.js, lines 1-10, in the context pack"
        ],
        "would_change": [
          "Inputs of tens of millions of ids, or a very tight memory limit, would favour streaming the ids and batches."
        ],
        "confidence": "high",
        "confidence_reason": "The whole function is visible and its cost follows directly from the loop. The estimates could be out by ten times without changing the verdict."
      }
  chair:
    chair:
    - |
      {
        "summary": "Keep using the batching helper as it is: all four reviewers passed it, and none reported a defect for arrays of up to 100,000 ids. The only finding is an optional nit: the comment could say that an empty array gives no batch (SS001).",
        "analysis": "Correctness: backend and security found that the helper makes ordered, consecutive batches and rejects non-arrays and invalid sizes, so the loop always advances. They and performance agree that it handles empty input and a short last batch, and leaves the input unchanged. Those three worked from reading chunks.js. Only the colleague reports running it, on last night's export, and says the batches match.\n\nScale: backend, security and performance agree that time and memory are linear. For 100,000 ids, performance estimates about 0.8 MB extra and a millisecond or less at batch size 1,000, and 6-8 MB in the worst case, size 1. These figures are unmeasured, but performance says a tenfold error would not change its verdict. Backend and security see no recursion or argument spreading that could overflow the stack.\n\nSecurity: that seat notes that the ids are only copied, never turned into a query, command, path or log entry.\n\nNobody dissented. The colleague's comment nit (SS001, info) needs no change in behaviour. The strongest reservation is scope: backend, security and performance did not see the caller, so this pass does not cover the export's retries, partial failures, authorisation or total duration.",
        "risks": [
          "The calling code was not reviewed. Retries and partial exports (backend), authorisation and safe handling of ids (security), and per-batch cost (performance) all depend on it."
        ],
        "would_change": [
          "Inputs of tens of millions of ids, or a very tight memory limit, would favour streaming the ids and batches (performance)."
        ],
        "recommendations": [
          "Keep the helper in the nightly export; no code change is required.",
          "Optionally, add to the comment in chunks.js that an empty array gives no batch and returns [] (SS001).",
          "If the export is ever slow, time chunks() separately from the per-batch work, using performance.now() and the real batch size, before changing the helper."
        ]
      }

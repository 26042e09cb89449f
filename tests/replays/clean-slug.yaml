# The project, the files and the answers are all model-written.
outcome: 'PASS: 1 finding (1 low)'
files:
  slug.py: |
    import re
    import unicodedata


    def anchor(heading: str) -> str:
        """An ASCII anchor for a heading, or "section" if it has no ASCII letter or digit."""
        decomposed = unicodedata.normalize("NFKD", heading)
        plain = "".join(c for c in decomposed if not unicodedata.combining(c))
        return "-".join(re.findall("[a-z0-9]+", plain.lower())) or "section"
  test_slug.py: |
    import pytest

    from slug import anchor


    @pytest.mark.parametrize(
        ("heading", "expected"),
        [("Getting started", "getting-started"), ("Café: a_b!", "cafe-a-b"), ("", "section"), ("?!", "section")],
    )
    def test_anchor(heading, expected):
        assert anchor(heading) == expected
  .council/s/CONTEXT.md: |
    ---
    mode: review
    examine: false
    artifacts: [slug.py, test_slug.py]
    seats: [security, testing, maintainability]
    ---
    Review this helper. It makes ASCII anchors for headings in our English documentation; the caller makes them unique.
answers:
  opinion:
    test engineer:
    - |
      {
        "summary": "I found no defect: the helper does what its docstring says for English headings, and the tests check exact results. It can go ahead, with one small test gap worth closing.",
        "analysis": "I traced the four cases by hand and each gives the expected value. They call the real function and compare with literal strings, with no mocks or dependence on time, order or the network. Removing lower-casing breaks the first case, removing normalisation or allowing underscores breaks the second, and removing the fallback breaks the last two. The result is always non-empty ASCII, since it is built only from [a-z0-9] runs and hyphens or is the word section.\n\nTwo behaviours are correct but unprotected. The only accent tested is at the end of a word, just before a colon, so the regular expression would discard it even without the combining-mark filter on line 8. No case contains a digit either. One extra case covers both.\n\nHeadings such as C and C++ share an anchor, but the caller makes anchors unique. Letters with no ASCII decomposition act as separators, which is reasonable for English documentation.",
        "findings": [
          {
            "severity": "LOW",
            "title": "No test fails if combining-mark removal or digit support is lost",
            "file": "test_slug.py",
            "line": 8,
            "quote": "    [(\"Getting started\", \"getting-started\"), (\"Café: a_b!\", \"cafe-a-b\"), (\"\", \"section\"), (\"?!\", \"section\")],",
            "description": "All four cases still pass if line 8 of slug.py becomes plain = decomposed, or if the pattern becomes [a-z]+. The first change would turn Naïve into nai-ve, and the second would turn Step 2 into step, changing published links unnoticed. The present code handles both correctly.",
            "fix": "Add (\"Naïve step 2\", \"naive-step-2\") to the parameter list.",
            "test": "assert anchor(\"Naïve step 2\") == \"naive-step-2\". This gives nai-ve-step-2 without the filter and naive-step without digits."
          }
        ],
        "verdict": "PASS",
        "assumptions": [
          "The caller passes heading text as a string and makes the results unique, including repeats of section.",
          "The anchors need not match those made by another tool."
        ],
        "evidence": [
          "slug.py, lines 1-9, in the context pack",
          "test_slug.py, lines 1-11, in the context pack"
        ],
        "would_change": [
          "A need to support non-English headings or preserve existing links made by different slug rules."
        ],
        "confidence": "high",
        "confidence_reason": "The function is small and pure, and both files were fully visible. I traced the tests and the two changes by hand and did not run them."
      }
    maintainability reviewer:
    - |
      {
        "summary": "I found no defect for the stated use. The helper is small, uses only the standard library and does what its docstring says for English headings.",
        "analysis": "The function decomposes the heading, drops combining marks, lowercases it and joins runs of ASCII letters and digits with hyphens. The allowed characters, separator and fallback are each implemented once, on one line. The names are accurate, and there is nothing to delete: removing the combining-mark step would split a word such as 'naïve' in two.\n\nTraced by hand, all four test cases give their expected results. They cover ordinary words, an accent, punctuation, an underscore and the fallback. Different headings can give the same anchor, but the caller handles uniqueness. Letters with no ASCII decomposition are treated as separators, which is reasonable for English documentation.",
        "findings": [],
        "verdict": "PASS",
        "assumptions": ["The caller makes anchors unique as stated, including repeats of 'section'."],
        "evidence": ["slug.py, lines 1-9, as given in the context pack", "test_slug.py, lines 1-11, as given in the context pack"],
        "would_change": ["A need to support non-English headings, or to match anchors already published by another generator."],
        "confidence": "high",
        "confidence_reason": "Both files are short and fully visible. I traced the tests rather than running them, and did not see the caller."
      }
    security analyst:
    - |
      {
        "summary": "I found no defect for the stated use. The helper always returns a non-empty anchor made of lowercase ASCII letters, digits and separating hyphens.",
        "analysis": "Even if an attacker controls the heading, line 9 keeps only runs of [a-z0-9], joins them with hyphens and otherwise returns a constant. That allowlist is applied after Unicode normalisation, so compatibility characters such as full-width angle brackets cannot become markup afterwards. Quotes, slashes, whitespace and control characters never reach the result, and the regular expression has no backtracking hazard.\n\nDifferent headings can give the same anchor, but the caller handles uniqueness. Dropping letters with no ASCII decomposition is reasonable for English documentation. By reading, all four test cases match the implementation; they cover ordinary words, an accent with punctuation, empty input and punctuation alone.",
        "findings": [],
        "verdict": "PASS",
        "assumptions": ["The caller passes a string and makes the anchors unique, as the request says."],
        "evidence": ["slug.py, lines 1-9, and test_slug.py, lines 1-11, as given in the context pack; read, not run"],
        "confidence": "high",
        "confidence_reason": "The whole function is visible and its output alphabet follows directly from the last line."
      }
  review:
    test engineer:
    - |
      {
        "summary": "Both PASS verdicts hold: tracing the code and its four tests, I found no defect. Both answers missed a small gap in the tests, which one extra case would close.",
        "responses": [
          {"point": "pd35d02", "stance": "confirm", "reason": "By hand, the four cases give getting-started, cafe-a-b, section and section, as expected. It is also right that removing the combining-mark step would split 'naïve', although no present test would notice.", "file": "slug.py", "line": 8, "quote": "plain = \"\".join(c for c in decomposed if not unicodedata.combining(c))"},
          {"point": "p705662", "stance": "confirm", "reason": "The allowlist is applied after normalisation and lower-casing, so the result can only be runs of [a-z0-9] joined by hyphens, or the non-empty fallback. The pattern is a single character class with no backtracking hazard.", "file": "slug.py", "line": 9, "quote": "return \"-\".join(re.findall(\"[a-z0-9]+\", plain.lower())) or \"section\""}
        ],
        "risks": [
          "LOW, not blocking: all four tests still pass if the combining-mark filter is removed, because the only accent tested sits just before a colon and is discarded anyway. They also pass if the pattern becomes [a-z]+, because no case has a digit. Add (\"Naïve step 2\", \"naive-step-2\"), which would give nai-ve-step-2 and naive-step under those two changes. I traced this by hand and did not run it."
        ]
      }
    maintainability reviewer:
    - |
      {
        "summary": "I agree with both PASS verdicts. The one low finding is a real gap in the tests, closed by a single extra case, and the helper itself needs no change.",
        "responses": [
          {"point": "pab10af", "stance": "confirm", "reason": "I traced both changes by hand. Without the filter, the accent in 'Café:' merges into the separator that follows, so the result is still 'cafe-a-b'; and no case contains a digit. A later maintainer could delete line 8's filter as redundant and see every test pass. 'Naïve step 2' catches both changes, giving 'nai-ve-step-2' and 'naive-step' respectively. LOW is right.", "file": "test_slug.py", "line": 8, "quote": "[(\"Getting started\", \"getting-started\"), (\"Café: a_b!\", \"cafe-a-b\"), (\"\", \"section\"), (\"?!\", \"section\")],"}
        ]
      }
    security analyst:
    - |
      {
        "summary": "Both PASS verdicts hold: the output is restricted to lowercase ASCII letters, digits and hyphens after normalisation, so a heading cannot inject markup or a path. The one LOW finding is a real test gap, with no security impact and no reason to hold the helper back.",
        "responses": [
          {"point": "pab10af", "stance": "confirm", "reason": "I traced both changes by hand. The only accent tested comes just before a colon, so the result is cafe-a-b with or without the combining-mark filter, and no input contains a digit. The proposed case catches both: it gives nai-ve-step-2 without the filter and naive-step without digit support. The current code is correct, so LOW is right.", "file": "test_slug.py", "line": 8, "quote": "    [(\"Getting started\", \"getting-started\"), (\"Café: a_b!\", \"cafe-a-b\"), (\"\", \"section\"), (\"?!\", \"section\")],"}
        ]
      }
  chair:
    chair:
    - |
      {
        "summary": "Use the helper as it is: all three reviewers passed it and found no defect in it for English headings. One extra test case would close the only finding, a low-severity gap in the tests for accents and digits (SS001).",
        "analysis": "Maintainability, security and testing each traced the code and its four test cases by hand and found them correct; nobody ran them. Security and testing confirmed that the result is always non-empty and holds only lowercase ASCII letters, digits and hyphens. Security adds that this filter comes after Unicode normalisation, so a heading cannot inject markup.\n\nAll three accept that different headings can share an anchor, since the caller makes them unique, and that treating letters with no ASCII decomposition as separators is reasonable for English documentation.\n\nNobody dissented. The strongest reservation is testing's finding (SS001), which security and maintainability confirmed: all four tests would still pass if someone removed the combining-mark filter at slug.py:8 or dropped digits from the pattern. The only accent tested sits just before a colon, and no case has a digit. Such an edit would turn 'Naïve' into 'nai-ve' or 'Step 2' into 'step', changing published links unnoticed. The present code handles both correctly, so this does not block its use.",
        "would_change": [
          "A need to support non-English headings.",
          "A need to match anchors already published under another generator's rules."
        ],
        "recommendations": [
          "Go ahead with slug.py unchanged.",
          "Add (\"Naïve step 2\", \"naive-step-2\") to the parameter list at test_slug.py:8 and run the tests. This one case covers both gaps (SS001)."
        ]
      }

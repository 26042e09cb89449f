# The answers are model-written.
push-1:
  frame:
    chair:
    - |
      {"restated":"Do the changes since main, in files/__init__.py and files/links.py, contain any real defects?","specialists":[{"name":"backend","role":"Covers the logic of the changed Python code, its edge cases, its error handling and how it fits with the rest of the package."},{"name":"security","role":"Covers trust boundaries, input handling and access control in code that deals with files and links."},{"name":"testing","role":"Covers whether the changed code behaves as its names, documentation and callers expect, and how that can be checked."}]}
  opinion:
    security analyst:
    - |
      {
        "summary": "This must not ship: share never checks the file's owner, so any account can download any file whose id it knows or guesses. The listing is also open to SQL injection, the public tokens are guessable, and links expire 24 times too early.",
        "analysis": "I followed three untrusted inputs. The file id goes from the share route to store.file(db, file_id), which is not given the user, and only existence is checked. REVIEW.md requires an owner check in every handler that takes a file's id. The resulting token opens the file on a public route.\n\nThe order parameter is interpolated into SQL. Binding the owner does not help, since a subquery in ORDER BY can read other rows and tables and reveal them through the sort order.\n\nThe token is the only credential for download, yet it has about 28 bits and comes from a non-cryptographic generator. The download limit is checked separately from its decrement, so it holds only if requests are serialised.\n\nI saw only the diff and REVIEW.md. I could not read files/http.py or files/store.py and ran nothing. The diff adds no tests.",
        "findings": [
          {
            "severity": "CRITICAL",
            "title": "share does not check that the caller owns the file",
            "file": "files/links.py",
            "line": 17,
            "quote": "found = store.file(db, file_id)",
            "description": "The lookup is not given the user and the only check is for None. Any signed-in account can pass another account's file id, get a token, and read or publish the body through the public download route. The link is recorded under the attacker, so the victim does not see it in their listing. This breaks the owner rule in REVIEW.md.",
            "fix": "Raise Refused(404) when the file is missing or its owner is not user, before inserting the link.",
            "test": "Create a file as Alice and share its id as Bob. Expect 404 and no new link; Alice's own share succeeds."
          },
          {
            "severity": "CRITICAL",
            "title": "SQL injection through the order parameter",
            "file": "files/links.py",
            "line": 31,
            "quote": "rows = db.execute(f\"SELECT * FROM links WHERE owner = ? ORDER BY {order}\", (user,))",
            "description": "The request's order value becomes SQL text. An account with two links can supply a CASE expression with a subquery and read one bit per request from the row order. That extracts other users' tokens and anything else in the database, including file bodies if stored there. No stacked statement is needed.",
            "fix": "Map a fixed set of sort names to constant SQL fragments and raise Refused(400) for anything else.",
            "test": "Pass an order containing a subquery, and an unknown column name; expect 400 for both. Check that each allowed name sorts correctly."
          },
          {
            "severity": "HIGH",
            "title": "Link tokens are short and come from a predictable generator",
            "file": "files/links.py",
            "line": 12,
            "quote": "return \"\".join(random.choice(string.ascii_lowercase) for _ in range(6))",
            "description": "There are only 26^6, about 309 million, tokens. With 1,000 live links an anonymous caller hits someone's file in about 309,000 guesses on average, and the diff shows no throttling. random is also not cryptographic, and any account can sample its output by sharing repeatedly. The small space makes collisions likely as links accumulate.",
            "fix": "Use secrets.token_urlsafe(32) and make sure the token column is unique.",
            "test": "Assert that tokens encode at least 16 bytes and that resetting random.seed to the same value does not reproduce a token."
          },
          {
            "severity": "HIGH",
            "title": "Days are converted to hours",
            "file": "files/links.py",
            "line": 24,
            "quote": "(token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),",
            "description": "Times are in seconds and a day has 86,400. Every link expires 24 times too early: a seven-day link returns 404 after seven hours.",
            "fix": "Multiply by 86400.",
            "test": "With a fixed clock, share for one day. Download succeeds at +86,399 seconds and gives 404 at +86,400."
          },
          {
            "severity": "MEDIUM",
            "title": "Concurrent downloads can exceed the limit",
            "file": "files/links.py",
            "line": 41,
            "quote": "db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))",
            "description": "The count is checked in an earlier SELECT and the decrement is unconditional. If requests run concurrently, a token holder can send several at once, and each gets the body of a single-use link. I could not see whether the server serialises requests.",
            "fix": "Add AND downloads_left > 0 to the UPDATE and refuse unless exactly one row changed.",
            "test": "Pause two downloads of a single-use link after their SELECT, then release both. Exactly one succeeds and the count ends at zero."
          },
          {
            "severity": "LOW",
            "title": "days and downloads are not validated",
            "file": "files/links.py",
            "line": 24,
            "quote": "(token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),",
            "description": "Non-numeric values raise ValueError and huge ones can overflow the database integer; this handler turns neither into a refusal. Zero or negative values return a token that never works.",
            "fix": "Parse both before the insert, require bounded positive integers, and raise Refused(400) otherwise.",
            "test": "Pass 'abc', 0, -1 and 10**30 for each parameter. Expect 400 and no new link."
          }
        ],
        "verdict": "FAIL",
        "assumptions": [
          "route passes request parameters unchanged and requires sign-in unless public=True.",
          "db is an ordinary sqlite3 connection, not scoped to one account.",
          "The links table exists with columns in the order of the INSERT."
        ],
        "evidence": ["The diff of files/links.py and files/__init__.py in the pack", "REVIEW.md as quoted in the pack"],
        "would_change": ["Evidence that files/http.py enforces file ownership or restricts order before calling the handlers.", "An owner check, a sort allowlist, strong tokens and a corrected expiry, with tests."],
        "open_questions": ["Are file ids sequential?", "Are requests concurrent, and is download throttled?", "Can a file be deleted while its links remain? Line 42 would then subscript None, or serve a different file if ids are reused."],
        "confidence": "high",
        "confidence_reason": "The main defects are plain in the diff, although I could not read the router or the store.",
        "veto": "Any signed-in account can read and publish another account's file by sharing its id.",
        "veto_finding": "share does not check that the caller owns the file"
      }
    test engineer:
    - |
      {
      "summary":"This must not go ahead: any signed-in user can share and download anyone's file, links last hours instead of days, and tokens are guessable. The download limit can also be exceeded under concurrency, and no test covers the change.",
      "analysis":"I traced the three handlers through dispatch and the schema. dispatch checks sign-in and parameter format only, and store.file selects by id alone, so nothing supplies the owner check that REVIEW.md requires.\n\nThe module promises links valid 'for some days and a number of times'. The first claim is false in every case. The second holds for sequential requests only. A simple share-then-download test would pass despite all these faults; the tests need two users, a controlled clock and two connections.\n\nThe interpolated ORDER BY is not injectable through dispatch, which full-matches order against created|expires. The int() conversions are also guarded by RULES, and the INSERT matches the schema's column order. I did not run the code or the proposed tests.",
      "findings":[
      {"severity":"CRITICAL","title":"share does not check that the caller owns the file","file":"files/links.py","line":18,"quote":"    if found is None:","description":"Only existence is checked, contrary to REVIEW.md. Any signed-in user can count through integer file ids, create links to other accounts' files and download them. The link is recorded under the caller, so the real owner never sees it in their listing.","fix":"Raise Refused(404) if found is None or found['owner'] != user.","test":"Insert file 1 owned by user 1. Dispatch share as user 2 with id='1', days='1', downloads='1'. Assert status 404 and an empty links table; assert that the same call succeeds for user 1."},
      {"severity":"HIGH","title":"Days are converted to hours, so links expire 24 times too soon","file":"files/links.py","line":24,"quote":"            (token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),","description":"3600 seconds is one hour. Every link is affected: a 7-day link returns 404 after 7 hours.","fix":"Multiply by 86400.","test":"Fix time.time at T and share with days='1', downloads='5'. Assert that download returns the body at T+86399 and is refused with 404 at T+86400. Use literal numbers, not the implementation's constant."},
      {"severity":"HIGH","title":"Tokens are short and come from a non-cryptographic generator","file":"files/links.py","line":12,"quote":"    return \"\".join(random.choice(string.ascii_lowercase) for _ in range(6))","description":"The token is the only credential on the public route and has 26^6, about 309 million, values (28 bits). With 10,000 live links, about one guess in 31,000 yields a file, and the project has no throttling. random is also unsuitable for secrets. The small space makes primary-key collisions, and an unhandled IntegrityError, likely as rows accumulate.","fix":"Use secrets with at least 128 bits, for example secrets.token_urlsafe(16), and make sure RULES['token'] accepts the format.","test":"Call random.seed(0) before each of two new_token() calls and assert that the tokens differ. Assert at least 22 characters, and round-trip a generated token through dispatch."},
      {"severity":"MEDIUM","title":"Concurrent downloads can exceed the limit","file":"files/links.py","line":41,"quote":"        db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))","description":"The count is read before the write transaction and the decrement is unconditional. Two connections can both read 1, both serve the file and leave the count at -1.","fix":"Add AND downloads_left > 0 to the UPDATE and raise Refused(404) unless rowcount is 1.","test":"Open two connections to one temporary database with a one-download link. Wrap the first so that a full download runs on the second just before its UPDATE. Assert exactly one success, one 404 and downloads_left == 0."},
      {"severity":"MEDIUM","title":"The new routes have no tests","file":"files/links.py","line":15,"quote":"@route(\"share\", \"id\", \"days\", \"downloads\")","description":"The project contains no tests. Nothing would catch a regression in authentication, the download count, per-user listing, or the order rule in another file on which the listing SQL's safety depends.","fix":"Add tests through dispatch with real SQLite and a controlled clock.","test":"Assert that a two-download link returns the exact body twice anonymously and then 404; anonymous share and links give 401; each user lists only their own links in the requested order; and order='created, token' gives 400."}
      ],
      "verdict":"FAIL",
      "assumptions":["Handlers are reached only through dispatch.","user is the account id stored in files.owner."],
      "evidence":["The diff of files/links.py and files/__init__.py","files/http.py","files/store.py","REVIEW.md","The project's file listing, which has no tests"],
      "would_change":["Adding the owner check, correcting the expiry and using strong tokens, each with a test that fails on the present code."],
      "open_questions":["RULES['token'] is redacted in my copy: does it accept the generated tokens, and would it accept longer ones?","Does the deployment serve requests concurrently or throttle downloads?","Can files be deleted elsewhere? If so, download would spend a use and raise TypeError on a missing file, or serve a different file if its id is reused. I saw no deletion code."],
      "confidence":"high",
      "confidence_reason":"The main defects follow directly from the code, and I read the dispatcher and store. The token rule and deployment were not visible."
      }
    backend engineer:
    - |
      {"summary":"This must not go ahead: any signed-in user can share, and so download, any other account's file. Tokens are also guessable, and links expire after hours instead of days.",
      "analysis":"I traced share and download from dispatch in files/http.py. dispatch checks that a user is signed in and that each parameter fully matches its rule, but checks no ownership. store.file selects by id alone, so nothing on the path enforces the owner rule in REVIEW.md. share then issues a six-letter token and computes the expiry with the number of seconds in an hour.\n\nThe f-string in ORDER BY is not injectable through dispatch: order must fully match created|expires. The int() conversions are safe too, since days is limited to 1-30 and downloads to 1-999.\n\nOn the failure paths, download checks the count apart from the decrement, and commits the decrement before fetching the file. Those problems depend on concurrent requests and on file deletion, neither of which is shown in this tree. The token rule is redacted in my copy, so I could not confirm that it accepts the generated tokens.",
      "findings":[
      {"severity":"CRITICAL","title":"share does not check that the caller owns the file","file":"files/links.py","line":18,"quote":"    if found is None:","description":"Only existence is checked; neither dispatch nor store.file checks the owner. Any signed-in user can walk the integer file ids, create a link for each and fetch the body through the public download route. The link is recorded under the caller, so the real owner does not see it in their listing. This breaks the rule in REVIEW.md.","fix":"Raise Refused(404) if found is None or found[\"owner\"] != user.","test":"Create a file owned by user 1 and dispatch share as user 2. Expect Refused(404) and no new link; user 1 must succeed."},
      {"severity":"HIGH","title":"Link tokens are short and come from a non-cryptographic generator","file":"files/links.py","line":12,"quote":"    return \"\".join(random.choice(string.ascii_lowercase) for _ in range(6))","description":"The token is the only credential for a public download. There are 26^6, about 309 million, values: with 10,000 live links, about one guess in 31,000 yields a file, and dispatch has no rate limit. random is also predictable. The small space additionally allows primary-key collisions as rows accumulate, which escape share as sqlite3.IntegrityError.","fix":"Use secrets with at least 128 bits, such as secrets.token_urlsafe(16), and make RULES[\"token\"] accept that format.","test":"Check that resetting random.seed does not reproduce a token, that tokens have the required length, and that a new token downloads through dispatch."},
      {"severity":"HIGH","title":"Expiry treats days as hours","file":"files/links.py","line":24,"quote":"            (token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),","description":"Times are in seconds and 3600 is one hour. Every link expires 24 times too soon: a 7-day link returns 404 after 7 hours.","fix":"Multiply by 86400.","test":"With a fixed clock, share with days=1. Expect a download to succeed at +86399 seconds and to be refused at +86400."},
      {"severity":"MEDIUM","title":"Concurrent downloads can exceed the download limit","file":"files/links.py","line":41,"quote":"        db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))","description":"The SELECT and check run before the write transaction and the UPDATE is unconditional. If requests run concurrently on separate connections, two can both read downloads_left = 1, both receive the file and leave the count at -1.","fix":"Add AND downloads_left > 0 AND expires > ? to the UPDATE and raise Refused(404) unless rowcount is 1.","test":"On two connections, hold two downloads of a one-use link after the SELECT, then release both. Exactly one must succeed and the count must be 0."},
      {"severity":"LOW","title":"A link to a missing file spends a download and raises TypeError","file":"files/links.py","line":42,"quote":"    return store.file(db, link[\"file_id\"])[\"body\"]","description":"store.file can return None, and no foreign key ties links to files. If a file row is removed, download commits the decrement and then raises TypeError instead of refusing with 404. No deletion code exists in this tree, so this is latent.","fix":"Fetch the file before decrementing and raise Refused(404) if it is missing. Remove a file's links when it is deleted, since SQLite may reuse its id.","test":"Share a file, delete its row and download. Expect Refused(404) and an unchanged count."}],
      "verdict":"FAIL",
      "assumptions":["Handlers are reached only through dispatch.","user is the account id stored in files.owner."],
      "evidence":["files/links.py (diff)","files/__init__.py (diff)","files/http.py","files/store.py","REVIEW.md"],
      "would_change":["An owner check, secure tokens and a corrected expiry would remove the blocking defects."],
      "open_questions":["Does the redacted RULES[\"token\"] pattern accept the generated tokens?","Does the server handle requests concurrently, and is there a rate limit in front of it?","Can files be deleted outside this tree?"],
      "confidence":"high",
      "confidence_reason":"The three main defects follow directly from the code and its dispatcher, which I read. I ran nothing."}
  review:
    test engineer:
    - |
      {
      "summary":"The missing owner check, weak tokens, wrong expiry and download race all hold on reading the code. The SQL injection and unvalidated-number findings do not: dispatch rejects those inputs before the handlers run.",
      "responses":[
      {"point":"p738c54","stance":"challenge","mechanism":"does-not-apply","reason":"The route declares order, and dispatch full-matches it against created|expires before calling listing. A subquery or unknown column gets 400, and the project has no other caller. The proposed test would already pass through dispatch: it is a useful regression guard but exposes no present defect.","file":"files/http.py","line":9,"quote":"    \"order\": r\"created|expires\","},
      {"point":"p7910b9","stance":"challenge","mechanism":"does-not-apply","reason":"RULES limits days to 1-30 and downloads to 1-999, in ASCII digits. The request values 'abc', '0', '-1' and a 31-digit number all get 400 before share runs.","file":"files/http.py","line":7,"quote":"    \"days\": r\"[1-9]|[12]\\d|30\","},
      {"point":"p1226a5","stance":"challenge","mechanism":"missing-assumption","reason":"Sign-in is required as assumed, but parameters are passed on only if they fully match their rule. Omitting this check produced the injection and validation findings.","file":"files/http.py","line":32,"quote":"    if not all(re.fullmatch(RULES[key], params.get(key, \"\"), re.ASCII) for key in needs):"},
      {"point":"p606f99","stance":"confirm","reason":"Neither dispatch, store.file nor share compares the file's owner with the caller. The proposed two-user test would fail on this code.","file":"files/links.py","line":18,"quote":"    if found is None:"},
      {"point":"p6605e6","stance":"confirm","reason":"The router and store supply no owner check: store.file selects by id alone, and ids are enumerable integers.","file":"files/links.py","line":17,"quote":"    found = store.file(db, file_id)"},
      {"point":"p05fea5","stance":"confirm","reason":"The expiry is compared with time.time() in seconds, so days * 3600 gives hours. The boundary test needs at least two allowed downloads, or exhaustion will produce the final 404 whatever the expiry is."},
      {"point":"p8e55c0","stance":"confirm","reason":"A one-day link expires at +3600 seconds, so the proposed assertion at +86399 would fail today."},
      {"point":"pcf0f54","stance":"confirm","reason":"Six lowercase letters from random give about 28 bits, and dispatch has no throttling. Testing the new token through dispatch also checks that the token rule accepts it."},
      {"point":"p5fba7d","stance":"confirm","reason":"The guessing estimate is right. The token column is already a primary key, so that part of the fix is unnecessary; a collision raises IntegrityError."},
      {"point":"p12aaaa","stance":"confirm","reason":"The SELECT precedes the write transaction and the UPDATE has no count condition, so two connections can both spend the last download."},
      {"point":"pb2ce1f","stance":"confirm","reason":"Nothing in dispatch or the store serialises the check and decrement. Pausing after the SELECT makes the test deterministic."},
      {"point":"pdb8d56","stance":"confirm","reason":"store.file returns None for a missing row, after the decrement has committed, and there is no foreign key. LOW fits, as the project has no deletion code.","file":"files/links.py","line":42,"quote":"    return store.file(db, link[\"file_id\"])[\"body\"]"}
      ],
      "risks":["Both proposed expiry tests can give a false pass with a one-download link: the first download exhausts it, so the later 404 proves nothing about expiry. Use spare downloads or separate links.","Changing the token format without checking RULES['token'], which is redacted in this copy, could make every download return 400.","Tests that call handlers directly bypass authentication and validation; they should go through dispatch."]
      }
    security analyst:
    - |
      {
        "summary": "The missing owner check, weak tokens and wrong expiry stand, and so does my veto. I withdraw my SQL injection and number validation findings: both assumed the router passes parameters unchecked, and both other councillors report specific rules in files/http.py, which I could not read myself.",
        "responses": [
          {"point": "p668d6d", "stance": "confirm", "reason": "share checks only that the file exists. user is never compared with the owner or passed to the lookup, contrary to REVIEW.md. Any account gains a public link to another account's file.", "file": "files/links.py", "line": 18, "quote": "if found is None:"},
          {"point": "p606f99", "stance": "confirm", "reason": "The lookup has no user and the link is recorded under the caller, so the file's owner does not see it in their listing. Returning 404 for both missing and foreign files also avoids revealing which ids exist.", "file": "files/links.py", "line": 17, "quote": "found = store.file(db, file_id)"},
          {"point": "p51858c", "stance": "confirm", "reason": "Six lowercase letters give 308,915,776 values, so with 10,000 live links about one anonymous guess in 31,000 succeeds. random is not a cryptographic generator.", "file": "files/links.py", "line": 12, "quote": "return \"\".join(random.choice(string.ascii_lowercase) for _ in range(6))"},
          {"point": "padfec6", "stance": "confirm", "reason": "Times are in seconds and 3600 is an hour, so every link lasts one twenty-fourth of the time requested.", "file": "files/links.py", "line": 24, "quote": "(token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),"},
          {"point": "p12aaaa", "stance": "confirm", "reason": "The check precedes the transaction and the decrement has no condition on the count. If requests run concurrently, a token holder can fetch a single-use link more than once.", "file": "files/links.py", "line": 41, "quote": "db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))"},
          {"point": "pdb8d56", "stance": "confirm", "reason": "The decrement commits before the lookup, whose result is subscripted without the None check that share makes. It is latent unless files can be deleted.", "file": "files/links.py", "line": 42, "quote": "return store.file(db, link[\"file_id\"])[\"body\"]"},
          {"point": "p738c54", "stance": "withdraw", "reason": "I assumed order reached the handler unchecked. Both other councillors read the dispatcher and report that it must fully match created|expires, which leaves no injection. I rely on their reading."},
          {"point": "p7910b9", "stance": "withdraw", "reason": "Both other councillors report that the dispatcher validates these numbers, one giving ranges of 1-30 days and 1-999 downloads. That excludes all my cases. I rely on their reading."}
        ],
        "risks": [
          "Correcting the expiry alone keeps about 24 times as many unspent links alive and makes guessing that much easier. Strengthen the tokens in the same change.",
          "The router's token rule was redacted for the other councillors. Check that it accepts the new token format, or every download will be refused.",
          "The listing's SQL is safe only through a rule in another file. A test should hold that rule in place.",
          "If this code has been deployed, revoke existing links: an owner check in share does not invalidate links already issued."
        ]
      }
    backend engineer:
    - |
      {"summary":"The missing owner check, weak tokens, wrong expiry and download race all hold. The SQL injection and unvalidated-number findings do not: dispatch rejects those inputs before the handlers run.",
      "responses":[
      {"point":"p738c54","stance":"challenge","mechanism":"does-not-apply","reason":"dispatch applies re.fullmatch to order with the rule created|expires and raises Refused(400) otherwise. Only those two column names can reach the f-string, and listing has no other caller in the project.","file":"files/http.py","line":9,"quote":"    \"order\": r\"created|expires\","},
      {"point":"p7910b9","stance":"challenge","mechanism":"does-not-apply","reason":"dispatch limits days to 1-30 and downloads to 1-999, in ASCII digits. 'abc', 0, -1 and 10**30 all get 400 before share runs.","file":"files/http.py","line":7,"quote":"    \"days\": r\"[1-9]|[12]\\d|30\","},
      {"point":"p1226a5","stance":"challenge","mechanism":"missing-assumption","reason":"The sign-in part is right, but the assumption omits validation: a parameter is passed on only if it fully matches its rule.","file":"files/http.py","line":33,"quote":"    if not all(re.fullmatch(RULES[key], params.get(key, \"\"), re.ASCII) for key in needs):"},
      {"point":"p6605e6","stance":"confirm","reason":"store.file selects by id alone and dispatch checks only sign-in and format, so nothing checks ownership.","file":"files/links.py","line":17,"quote":"    found = store.file(db, file_id)"},
      {"point":"p668d6d","stance":"confirm","reason":"Existence is the only check, and the link is recorded under the caller, hidden from the file's owner."},
      {"point":"p5fba7d","stance":"confirm","reason":"Six lowercase letters from random are the only credential, and dispatch does not throttle. The token column is already a primary key; the fix must also make sure the router's token rule accepts the new format."},
      {"point":"p51858c","stance":"confirm","reason":"The space is 26^6, and share does not handle a primary-key collision."},
      {"point":"p8e55c0","stance":"confirm","reason":"days is multiplied by 3600 and compared with a clock in seconds, so each day lasts an hour."},
      {"point":"padfec6","stance":"confirm","reason":"The multiplier must be 86400; every link is affected."},
      {"point":"pb2ce1f","stance":"confirm","reason":"The SELECT precedes the write transaction and the UPDATE has no condition on the count, so concurrent connections can both pass."},
      {"point":"p841068","stance":"confirm","reason":"Two connections can both read 1 and both decrement. A conditional UPDATE with a rowcount check closes the gap."},
      {"point":"p796360","stance":"downgrade","severity":"LOW","reason":"There are no tests, but that causes no failure by itself, and the project has no existing suite or guidance requiring one. The concrete defects each already come with a proposed test."}],
      "risks":["The token rule in files/http.py is redacted in this copy. If longer tokens are introduced and that rule does not accept them, every new link will be refused with 400."]}
  examination:
    examiner:
    - |
      {"summary":"The missing owner check, guessable tokens and days treated as hours all follow directly from the code, and the download race is real wherever requests run concurrently. The missing-file failure needs deletion code that is not shown, and the lack of tests is not itself a defect.",
      "gradings":[
      {"point":"p0fccb1","likelihood":9,"path":"dispatch checks only sign-in and parameter format. share calls store.file, which selects by id alone, and line 18 rejects only a missing row. A link to another account's file is inserted and its token returned; the public download route returns the body at line 42."},
      {"point":"p645aec","likelihood":8,"path":"Line 12 draws six lowercase letters with random.choice, about 28 bits. share stores this as the link's only credential. download is public and neither it nor dispatch throttles attempts, so any guess matching a live link returns the file."},
      {"point":"pac3460","likelihood":9,"path":"Line 24 stores now + int(days) * 3600 in seconds. Line 38 compares that with time.time() and refuses with 404, so a link for N days stops working after N hours."},
      {"point":"pe99f65","likelihood":7,"path":"Lines 37-38 read and check the count outside the write transaction. Two connections can both read 1, each run the unconditional decrement at line 41 and both return the body."},
      {"point":"peb1c65","likelihood":2,"path":"There are no tests, but this names no wrong behaviour and REVIEW.md does not require them."},
      {"point":"pa2e1c3","likelihood":3,"path":"If the file row were gone, line 41 would commit the decrement and line 42 would subscript None. share checks that the file exists, and nothing in the project deletes files."}]}
  chair:
    chair:
    - |
      {"summary":"Do not merge yet: any signed-in user can create a link to another account's file and download it. Add the owner check, and fix the guessable tokens and the expiry that counts days as hours in the same change.",
      "analysis":"Backend, testing and security each found the missing owner check independently, and security vetoed over it. Backend and testing confirmed that neither the router nor the store supplies the check that REVIEW.md requires.\n\nAll three also found the weak tokens and the short expiry. Security noted that these belong together: correcting only the expiry keeps unspent links alive 24 times longer, making guessing easier. All three agree that the download limit can be exceeded, provided requests run concurrently.\n\nSecurity, which could not read the router, withdrew its SQL injection and number validation findings after backend and testing showed that dispatch rejects such input.\n\nTwo lesser points do not drive the outcome. Backend's missing-file error, confirmed by the other two, needs file deletion, which this project does not contain. Testing rated the absence of tests medium; backend rated it low, and the examiner did not consider it a defect in itself.\n\nThe findings come from reading the code; no seat reported running it.",
      "risks":["The token rule in files/http.py was redacted in the council's copy. If it rejects the new token format, every new link will return 400.","Fixing share does not invalidate links already issued, and owners cannot see links that others made to their files.","The listing's SQL is safe only while calls pass through dispatch and its order rule stays strict."],
      "assumptions":["Handlers are reached only through dispatch, and no layer outside this project checks file ownership.","user is the account id stored in files.owner."],
      "would_change":["An owner check, strong tokens and a corrected expiry, each shown by a test that fails on the present code, would remove the blocking defects."],
      "recommendations":["In share, raise Refused(404) when the file is missing or found[\"owner\"] != user. Test with two accounts.","Generate tokens with secrets.token_urlsafe(16) or stronger, make sure RULES[\"token\"] accepts them, and test a download through dispatch.","In the same change, multiply days by 86400. Test the boundary with a fixed clock and spare downloads, so that an exhausted link cannot pass for an expired one.","If this code was ever deployed, check for links whose owner differs from the file's owner, then revoke all existing links.","Add AND downloads_left > 0 to the decrement and refuse unless exactly one row changed. Test with two connections.","As a follow-up, test through dispatch that an invalid order returns 400, and make download return 404 for a missing file before spending a use."],
      "open_questions":["Has this code been deployed?","Which token formats does RULES[\"token\"] accept?","Does the server handle requests concurrently, and are downloads throttled?","Can files be deleted by code outside this project?"]}
push-2:
  opinion:
    security analyst:
    - |
      {
        "summary": "The owner check and the new tokens are sound, but revoke uses OR where it needs AND: it deletes all of the caller's links and lets any account revoke another's link. Links also expire in hours rather than days, and the listing puts a request parameter into SQL.",
        "analysis": "share now refuses a missing or foreign file with the same 404, which meets REVIEW.md. Tokens carry 192 bits from secrets and cannot be guessed.\n\nThe new revoke handler matches on token OR owner. Each half is harmful alone: the owner half removes every link of the caller, and the token half removes a link regardless of who owns it. Tokens are handed to recipients by design, so holding one must not grant the right to revoke it.\n\nIn the older lines, the expiry is plainly wrong, and order is interpolated into SQL with no check in the handler. I could not read files/http.py or files/store.py, so I do not know whether the router restricts that parameter or accepts the new token format. I ran nothing.",
        "findings": [
          {
            "severity": "CRITICAL",
            "title": "revoke deletes all of the caller's links, and other accounts' links by token",
            "file": "files/links.py",
            "line": 47,
            "quote": "db.execute(\"DELETE FROM links WHERE token = ? OR owner = ?\", (token, user))",
            "description": "Revoking one link permanently deletes every link the caller owns, even if the token matches nothing, and reports success. This loses data in ordinary use, and the URLs already sent out cannot be recreated. Also, any signed-in recipient of another account's link can delete it for everyone, because a token match needs no ownership.",
            "fix": "Use WHERE token = ? AND owner = ?, and raise Refused(404) if no row was deleted.",
            "test": "Give Alice links A1 and A2, and Bob link B1. After Alice revokes A1, A2 and B1 still download. When Bob revokes A2 or an unknown token, expect 404 and no rows deleted."
          },
          {
            "severity": "HIGH",
            "title": "Days are converted to hours",
            "file": "files/links.py",
            "line": 23,
            "quote": "(token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),",
            "description": "Times are in seconds and 3600 is one hour, so a seven-day link returns 404 after seven hours. Every link is affected.",
            "fix": "Multiply by 86400.",
            "test": "With a fixed clock, share for one day. Download succeeds at +86,399 seconds and gives 404 at +86,400."
          },
          {
            "severity": "HIGH",
            "title": "The order parameter is interpolated into SQL",
            "file": "files/links.py",
            "line": 30,
            "quote": "rows = db.execute(f\"SELECT * FROM links WHERE owner = ? ORDER BY {order}\", (user,))",
            "description": "Unless the router restricts order, which I could not check, a signed-in user can put a subquery in ORDER BY and read other accounts' tokens bit by bit from the row order. That would defeat both the new owner check and the strong tokens. If files/http.py allows only fixed column names, this finding does not apply.",
            "fix": "Map allowed sort names to constant SQL fragments and refuse anything else.",
            "test": "Send an order containing a subquery through the router and expect a refusal; check that the allowed names sort correctly."
          }
        ],
        "verdict": "FAIL",
        "assumptions": ["Routes require sign-in unless public=True.", "store.file returns an owner field of the same type as user."],
        "evidence": ["The diff of files/links.py in the pack", "REVIEW.md as quoted in the pack"],
        "would_change": ["Changing OR to AND in revoke and correcting the expiry, with tests.", "Seeing that the router restricts order to fixed names would remove the SQL finding."],
        "open_questions": ["Does the router validate parameters, and if so does it accept 32-character tokens containing capitals, digits, - and _?"],
        "confidence": "high",
        "confidence_reason": "The revoke and expiry defects follow directly from the quoted lines. The SQL finding is less certain because I could not see the router.",
        "veto": "Every use of revoke irreversibly deletes all of the caller's links, and any account holding another's token can delete that link.",
        "veto_finding": "revoke deletes all of the caller's links, and other accounts' links by token"
      }
    backend engineer:
    - |
      {"summary":"This must not go ahead: revoking one link deletes all of the caller's links, and can delete another account's link. The owner check and token generator are now sound, but links still expire after hours instead of days.",
      "analysis":"dispatch requires sign-in for revoke and checks only the token's format. The DELETE then joins its conditions with OR, so it matches every link the caller owns as well as the named link, whoever owns it. It commits and returns {} in every case. A repeat is not safe either: it removes any links created since the first call.\n\nshare now compares the file's owner with the caller before writing, and gives the same 404 for missing and foreign files. new_token yields 192 random bits as 32 URL-safe characters. The token rule in files/http.py is redacted in my copy, so I could not confirm that it accepts them.\n\nThe expiry line is not new, but I report it because it affects every link. The interpolated ORDER BY is safe through dispatch, which allows only created or expires.",
      "findings":[
      {"severity":"CRITICAL","title":"revoke uses OR, deleting all of the caller's links and letting them delete another account's link","file":"files/links.py","line":47,"quote":"        db.execute(\"DELETE FROM links WHERE token = ? OR owner = ?\", (token, user))","description":"owner = ? matches all of the caller's links, so every ordinary revoke permanently deletes them all and reports success, even if the well-formed token does not exist. token = ? matches regardless of owner, so any signed-in recipient of a link can also delete it for everyone.","fix":"Use WHERE token = ? AND owner = ?. Consider raising Refused(404) when no row was deleted.","test":"Give Alice links A1 and A2, and Bob link B1. Through dispatch, Alice revokes A1: A2 and B1 must remain. Alice then revokes B1 and a well-formed unknown token: neither call may delete anything."},
      {"severity":"HIGH","title":"Days are converted to hours, so links expire 24 times too soon","file":"files/links.py","line":23,"quote":"            (token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),","description":"Times are in seconds and 3600 is one hour. A 7-day link returns 404 after 7 hours.","fix":"Multiply by 86400.","test":"With a fixed clock, share with days=1 and downloads=5. A download must succeed at +86399 seconds and be refused at +86400."}],
      "verdict":"FAIL",
      "assumptions":["Handlers are reached only through dispatch.","user is the integer account id stored in files.owner.","The token rule accepts the generated tokens."],
      "evidence":["files/links.py (diff)","files/http.py","files/store.py","files/__init__.py","REVIEW.md as quoted in the pack"],
      "would_change":["Changing OR to AND in revoke and multiplying days by 86400 would remove both blocking defects."],
      "open_questions":["Does the redacted RULES[\"token\"] accept 32 characters from A-Z, a-z, 0-9, - and _? If not, download and revoke return 400 for new links."],
      "confidence":"high",
      "confidence_reason":"Both defects follow directly from the code, and I read the dispatcher and schema. I ran nothing and could not see the token rule."}
    test engineer:
    - |
      {
      "summary":"The owner check and strong tokens are correct, but the new revoke handler deletes all of the caller's links and can delete another account's link. Links also still expire after hours instead of days.",
      "analysis":"share now refuses a file that the caller does not own, and tokens carry 192 bits from secrets.\n\nrevoke joins its conditions with OR where it needs AND. dispatch checks only sign-in and token format, so nothing limits the deletion. A test with one user and one link would pass; the smallest revealing fixture has two links for one user and one for another.\n\nThe project has no tests. The token rule is redacted in my copy, so I cannot confirm that it accepts the new 32-character tokens. A share, download and revoke round trip through dispatch would settle that. The interpolated ORDER BY is guarded by dispatch's created|expires rule. I read the code and ran nothing.",
      "findings":[
      {"severity":"CRITICAL","title":"revoke deletes all of the caller's links, and another account's link if given its token","file":"files/links.py","line":47,"quote":"        db.execute(\"DELETE FROM links WHERE token = ? OR owner = ?\", (token, user))","description":"owner = ? matches every link of the caller, so each ordinary revoke permanently deletes them all, even for a well-formed token that does not exist, and reports success. The URLs already handed out cannot be restored by sharing again. token = ? also matches regardless of owner, so any signed-in recipient can revoke someone else's link.","fix":"Use WHERE token = ? AND owner = ?. Consider raising Refused(404) when no row is deleted.","test":"Through dispatch, create A1 and A2 as Alice and B1 as Bob. Alice revokes A1: assert that A1 gives 404 while A2 and B1 still download. With fresh fixtures, have Bob revoke A2, and Alice revoke an unknown well-formed token: all three rows must remain in each case."},
      {"severity":"HIGH","title":"Days are still converted to hours, so links expire 24 times too soon","file":"files/links.py","line":23,"quote":"            (token, found[\"id\"], user, now, now + int(days) * 3600, int(downloads)),","description":"3600 seconds is one hour. Every link is affected: a 7-day link returns 404 after 7 hours.","fix":"Multiply by 86400.","test":"Fix the clock at T and share with days='1', downloads='5', so that exhaustion cannot mask expiry. Assert that download returns the body at T+86399 and gives 404 at T+86400."}
      ],
      "verdict":"FAIL",
      "assumptions":["Handlers are reached only through dispatch.","user is the integer account id stored in the owner columns."],
      "evidence":["The diff of files/links.py","files/http.py","files/store.py","files/__init__.py","REVIEW.md as quoted in the pack","The project's file listing, which has no tests"],
      "would_change":["Changing OR to AND in revoke and 3600 to 86400 in share, with tests that fail on the present code."],
      "open_questions":["Does the redacted RULES['token'] accept 32 characters from A-Z, a-z, 0-9, '-' and '_'? If not, download and revoke will return 400 for new tokens."],
      "confidence":"high",
      "confidence_reason":"Both defects follow directly from the code, and I checked that the dispatcher and schema do not prevent them."
      }
  examination:
    examiner:
    - |
      {"summary":"The owner check and weak tokens are fixed, but the new revoke route deletes all of the caller's links and can delete another account's, and links still expire after hours instead of days. The reported SQL injection does not apply, because the router allows only two fixed column names.",
      "gradings":[
      {"point":"p5e51e2","likelihood":9,"path":"dispatch checks only sign-in and token format. Line 47 deletes rows matching token OR owner: the owner condition removes every link of the caller, and the token condition removes the named link whoever owns it. The transaction commits and revoke returns success."},
      {"point":"p9bca0f","likelihood":9,"same_as":["f43dbdb"],"path":"Line 23 stores now + int(days) * 3600 in seconds. Line 37 compares it with time.time(), so an N-day link is refused after N hours."},
      {"point":"p402a49","likelihood":0,"path":"files/http.py line 9 limits order to created|expires, and dispatch enforces that with re.fullmatch at line 32, returning 400 before listing runs."},
      {"point":"f0370f8","likelihood":7,"path":"Lines 36-37 check the count outside the write transaction and line 40 decrements unconditionally. Two connections can both read 1 and both return the file."},
      {"point":"f4a08f8","likelihood":2,"path":"There are still no tests, but this names no wrong behaviour and the project guidance does not require them."},
      {"point":"f5c0a49","likelihood":3,"path":"Line 41 would subscript None after the decrement if the file row were gone. Nothing in the project deletes files; revoke deletes only links."}],
      "responses":[{"point":"p402a49","stance":"withdraw","mechanism":"does-not-apply","reason":"The route declares order, and dispatch requires it to fully match created|expires. A subquery is refused with 400, and listing has no other caller in the project.","file":"files/http.py","line":9,"quote":"    \"order\": r\"created|expires\","}],
      "fixes":[
      {"point":"f1447fa","file":"files/links.py","line":17,"quote":"    if found is None or found[\"owner\"] != user:","reason":"share now refuses with 404 before creating a link unless the caller owns the file."},
      {"point":"f70b0b8","file":"files/links.py","line":11,"quote":"    return secrets.token_urlsafe(24)","reason":"Tokens now carry 192 bits from a cryptographic generator, making guessing and collisions impractical."}]}
push-3:
  opinion:
    security analyst:
    - |
      {
        "summary": "The new lines are sound: expiry counts days, revoke removes only the caller's named link, and the import matches the renamed module. One older line puts a request parameter into SQL, and is safe only if the router restricts it, which I could not check.",
        "analysis": "revoke binds both token and owner, so a recipient cannot delete someone else's link and the caller's other links are untouched. It answers the same for unknown and foreign tokens, revealing nothing. The expiry uses 86400 seconds a day, in line with REVIEW.md. files/__init__.py imports sharing, so the routes are registered.\n\nshare checks the owner, and tokens carry 192 bits from secrets. Outside the new lines, the only potentially grave matter is the interpolated ORDER BY. I could not read files/http.py, files/store.py or README.md, and ran nothing.",
        "findings": [
          {
            "severity": "HIGH",
            "title": "The order parameter is interpolated into SQL",
            "file": "files/sharing.py",
            "line": 30,
            "quote": "rows = db.execute(f\"SELECT * FROM links WHERE owner = ? ORDER BY {order}\", (user,))",
            "description": "Unless the router restricts order, a signed-in user with two links can put a subquery in ORDER BY, read other accounts' tokens bit by bit from the row order, and download their files. I could not see files/http.py; if it allows only fixed column names, this finding does not apply.",
            "fix": "Map allowed sort names to constant SQL fragments and refuse anything else.",
            "test": "Send an order containing a subquery through the router and expect a refusal; check that the allowed names sort correctly."
          }
        ],
        "verdict": "CONCERNS",
        "assumptions": ["Routes require sign-in unless public=True.", "store.file returns an owner field of the same type as user."],
        "evidence": ["The diff of files/sharing.py and files/__init__.py in the pack", "REVIEW.md as quoted in the pack"],
        "would_change": ["Seeing that files/http.py restricts order to fixed names would make this a PASS."],
        "open_questions": ["Does the router validate order, and does it accept the generated token format?", "Does anything outside the diff still refer to the module's old name?"],
        "confidence": "medium",
        "confidence_reason": "The new lines are plainly correct, but my only finding depends on a router I could not read."
      }
    test engineer:
    - |
      {
      "summary":"The new lines are correct: expiry counts whole days, revoke deletes only the caller's named link, and the renamed module still registers its routes. I found no new defect.",
      "analysis":"share adds days * 86400 to a whole-second timestamp, and download refuses from that second onward. revoke requires both token and owner to match, and dispatch requires sign-in. An unknown or foreign token changes nothing and returns {}. files/__init__.py imports sharing, and a search found no reference to the old module name.\n\nThe project has no tests, so these conclusions come from reading. Two tests through dispatch would protect the changes. With a fixed clock and spare downloads, a one-day link should work at +86399 and give 404 at +86400. With two links for Alice and one for Bob, Alice's revoke should remove only the named link, and Bob's attempt on her other link should remove nothing. Importing only files.http in those tests would also check route registration.\n\nThe unchanged download handler still checks the count separately from its decrement. That is a medium concurrency issue outside the new lines, so I do not list it as a finding; this verdict does not mean it is fixed.",
      "findings":[],
      "verdict":"PASS",
      "assumptions":["Handlers are reached only through dispatch, which restricts order to created|expires.","user is the integer account id stored in the owner columns.","The redacted token rule accepts the 32-character URL-safe tokens."],
      "evidence":["The diff of files/sharing.py and files/__init__.py","files/http.py","files/store.py","A search of the project for 'links', and its file listing"],
      "would_change":["A token rule that rejects generated tokens, or outside code that imports files.links."],
      "open_questions":["Does RULES['token'] accept 32 characters including upper case, digits, '-' and '_'? It is redacted in my copy."],
      "confidence":"high",
      "confidence_reason":"The changes are small and I checked them against the dispatcher and schema. I did not run the code and could not see the token rule."
      }
    backend engineer:
    - |
      {"summary":"I found no defects in the new lines. Expiry now counts days correctly, revoke deletes only the caller's named link, and the renamed module still registers its routes.",
      "analysis":"dispatch limits days to 1-30, and share stores now + days * 86400 in whole seconds, which download compares with the clock in the same unit.\n\nrevoke requires sign-in and deletes only where both token and owner match. An unknown token, another account's token or a repeated call changes nothing and returns {}, so retries are safe and reveal nothing about other links. A database error rolls back and propagates.\n\nfiles/__init__.py imports sharing, and nothing in the project refers to a files.links module. I saw no critical or high defect in the remaining code: share checks the owner, and dispatch restricts the interpolated order to created or expires. The download handler is not among the new lines, and this verdict does not clear any earlier findings on it.",
      "findings":[],
      "verdict":"PASS",
      "assumptions":["Handlers are reached only through dispatch.","user is the integer account id stored in files.owner.","The token rule accepts the generated tokens."],
      "evidence":["files/sharing.py and files/__init__.py (diff)","files/http.py","files/store.py","README.md","A search of the project for references to links"],
      "would_change":["A token rule that rejects the output of secrets.token_urlsafe(24), which would make download and revoke return 400."],
      "open_questions":["Does RULES[\"token\"], redacted in my copy, accept 32 characters from A-Z, a-z, 0-9, - and _?"],
      "confidence":"high",
      "confidence_reason":"The changes are small and I traced them through the dispatcher and schema. I did not run the code or see the token rule."}
  examination:
    examiner:
    - |
      {"summary":"The revoke and expiry defects are both fixed. The reported SQL injection does not apply, because the router allows only two fixed column names; the missing tests and the latent missing-file error remain, but show no failure in present use.",
      "gradings":[
      {"point":"p5464d9","likelihood":0,"path":"files/http.py line 9 limits order to created|expires, and dispatch enforces that with re.fullmatch at line 32, returning 400 before listing runs."},
      {"point":"f4a08f8","likelihood":2,"path":"There are still no tests, but this names no wrong behaviour and the project guidance does not require them."},
      {"point":"f5c0a49","likelihood":3,"path":"Line 41 would subscript None after the decrement commits if the file row were gone. Nothing in the project deletes files."}],
      "responses":[{"point":"p5464d9","stance":"withdraw","mechanism":"does-not-apply","reason":"The route declares order, and dispatch requires it to fully match created|expires. A subquery is refused with 400, and listing has no other caller in the project.","file":"files/http.py","line":9,"quote":"    \"order\": r\"created|expires\","}],
      "fixes":[
      {"point":"f22bcbc","file":"files/sharing.py","line":47,"quote":"        db.execute(\"DELETE FROM links WHERE token = ? AND owner = ?\", (token, user))","reason":"Both token and owner must now match, so revoke deletes at most the one named link, and only if it is the caller's."},
      {"point":"f43dbdb","file":"files/sharing.py","line":23,"quote":"            (token, found[\"id\"], user, now, now + int(days) * 86400, int(downloads)),","reason":"Days are now multiplied by 86400 seconds, so links last as long as requested."}]}
push-3-on-a-clone:
  opinion:
    backend engineer:
    - |
      {"summary":"The change can go ahead: ownership, tokens, expiry and revocation are sound in ordinary use. Two lesser defects remain in download: concurrent requests can exceed the limit, and a missing file causes an unhandled error.",
      "analysis":"dispatch requires sign-in for every route but download, and fully matches each parameter against its rule. That limits days to 1-30, downloads to 1-999 and order to created or expires, so the int() calls and the interpolated ORDER BY are safe.\n\nshare checks the owner as REVIEW.md requires, generates a 192-bit token and inserts values in the schema's column order, with the expiry in whole seconds. revoke matches both token and owner and is safe to repeat. Failed writes roll back and propagate.\n\ndownload checks the count before its write transaction, and commits the decrement before it knows that the file exists. These matter only with concurrent requests or file deletion, neither of which this tree shows. The token rule is redacted in my copy, so I could not check it against the generated tokens.",
      "findings":[
      {"severity":"MEDIUM","title":"Concurrent downloads can exceed the download limit","file":"files/sharing.py","line":40,"quote":"        db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))","description":"The count is checked in an earlier SELECT, and the UPDATE is unconditional with its result ignored. Two requests on separate connections can both read downloads_left = 1, both receive the file and leave the count at -1. A link revoked between the SELECT and UPDATE is also still served.","fix":"Add AND downloads_left > 0 to the UPDATE and raise Refused(404) unless rowcount is 1.","test":"On two connections, hold two downloads of a one-use link after the SELECT, then release both. Expect one body, one 404 and a count of 0."},
      {"severity":"LOW","title":"A link to a missing file spends a download and raises TypeError","file":"files/sharing.py","line":41,"quote":"    return store.file(db, link[\"file_id\"])[\"body\"]","description":"store.file returns None for a missing row, and no foreign key ties links to files. If a shared file is removed, download commits the decrement and then raises TypeError instead of refusing with 404. No code in this tree deletes files, so this is latent.","fix":"Fetch the file before decrementing and raise Refused(404) if it is missing. Delete a file's links with it, since SQLite may reuse its id.","test":"Share a file, delete its row and download. Expect Refused(404) and an unchanged count."}],
      "verdict":"PASS",
      "assumptions":["Handlers are reached only through dispatch.","user is the integer account id stored in files.owner.","The token rule accepts the generated tokens."],
      "evidence":["files/sharing.py and files/__init__.py (diff)","files/http.py","files/store.py","README.md","REVIEW.md as quoted in the pack"],
      "would_change":["A token rule that rejects the output of secrets.token_urlsafe(24).","A need for strict single-use links on a concurrent server, or file deletion elsewhere that leaves links behind."],
      "open_questions":["Does the redacted RULES[\"token\"] accept 32 characters from A-Z, a-z, 0-9, - and _?","Are requests served concurrently?","Can files be deleted outside this tree?"],
      "confidence":"high",
      "confidence_reason":"I traced all four handlers through the dispatcher and schema. I ran nothing and could not see the token rule or the deployment."}
    test engineer:
    - |
      {
      "summary":"Sharing, listing, expiry and revocation are correct for sequential requests. Concurrent downloads can exceed the limit, a missing file is mishandled, and there are no tests, but none of these blocks the change.",
      "analysis":"I traced all four handlers through dispatch and the schema. share checks the owner as REVIEW.md requires, stores whole seconds and uses a 192-bit token. Listing and revocation are scoped to the caller. The interpolated ORDER BY is safe because dispatch full-matches order against created|expires; days and downloads are bounded there too.\n\nThe weak spots are in download: it checks the count apart from the decrement, and assumes that the file still exists. These need concurrent requests and file deletion respectively, neither of which this tree shows. I did not run the code or the proposed tests.",
      "findings":[
      {"severity":"MEDIUM","title":"Concurrent downloads can exceed the limit","file":"files/sharing.py","line":40,"quote":"        db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))","description":"The count is read before the write transaction and the decrement is unconditional. Two connections can both read 1, both serve the file and leave the count at -1.","fix":"Add AND downloads_left > 0 AND expires > ? to the UPDATE and raise Refused(404) unless rowcount is 1.","test":"Open two connections to a temporary database with a one-download link. Wrap the first so that a full download runs on the second just before its UPDATE. Assert one success, one 404 and a count of 0."},
      {"severity":"MEDIUM","title":"No test covers the new routes or their access checks","file":"files/sharing.py","line":14,"quote":"@route(\"share\", \"id\", \"days\", \"downloads\")","description":"The project has no tests. Removing an owner check, changing the expiry unit, loosening the order rule or generating tokens that the router rejects would all go unnoticed.","fix":"Add tests through dispatch with real SQLite, two users and a controlled clock.","test":"Assert that sharing another user's file gives 404; a two-use link returns the exact body twice, then 404; a one-day link with spare downloads works at +86399 and fails at +86400; revoke removes only the caller's named link; listings contain only the caller's links; and an unknown order gives 400."},
      {"severity":"LOW","title":"A link to a missing file spends a download and raises TypeError","file":"files/sharing.py","line":41,"quote":"    return store.file(db, link[\"file_id\"])[\"body\"]","description":"store.file can return None and no foreign key ties links to files. If a file row is removed, download commits the decrement and then crashes instead of giving 404. This is latent, as the tree has no deletion code.","fix":"Fetch the file before decrementing and refuse with 404 if it is missing. Any deletion code must also remove the file's links, since SQLite can reuse its id for another file.","test":"Share a file, delete its row and download. Expect Refused(404) and an unchanged count."}
      ],
      "verdict":"PASS",
      "assumptions":["Handlers are reached only through dispatch.","user is the integer account id stored in the owner columns.","The redacted token rule accepts the generated tokens."],
      "evidence":["The diff of files/sharing.py and files/__init__.py","files/http.py","files/store.py","REVIEW.md as quoted in the pack","The project's file listing, which has no tests"],
      "would_change":["A token rule that rejects generated tokens.","Code elsewhere that deletes files and leaves their links, which could expose another account's file when an id is reused."],
      "open_questions":["Does RULES['token'], redacted in my copy, accept 32 characters from A-Z, a-z, 0-9, '-' and '_'?","Does the server handle requests concurrently?"],
      "confidence":"medium",
      "confidence_reason":"I read all the code, but could not see the token rule on which every download and revoke depends."
      }
    security analyst:
    - |
      {
        "summary": "Ownership checks, tokens, expiry and revocation are sound. The listing puts a request parameter into SQL, which is safe only if the router restricts it, and concurrent downloads can exceed a link's limit.",
        "analysis": "share checks the owner as REVIEW.md requires and gives the same 404 for missing and foreign files. Tokens carry 192 bits from secrets. Listing and revoke are scoped to the caller, and every SQL value is bound except order.\n\nThe public download route checks expiry and count, but the count check is separate from the decrement.\n\nI could not read files/http.py or files/store.py, so I do not know what validation the router applies, whether requests run concurrently, or whether files can be deleted. I ran nothing.",
        "findings": [
          {
            "severity": "HIGH",
            "title": "The order parameter is interpolated into SQL",
            "file": "files/sharing.py",
            "line": 30,
            "quote": "rows = db.execute(f\"SELECT * FROM links WHERE owner = ? ORDER BY {order}\", (user,))",
            "description": "Unless the router restricts order, a signed-in user with two links can put a subquery in ORDER BY, read other accounts' tokens bit by bit from the row order, and download their files. I could not see files/http.py; if it allows only fixed column names, this finding does not apply.",
            "fix": "Map allowed sort names to constant SQL fragments and refuse anything else.",
            "test": "Send an order containing a subquery through the router and expect a refusal; check that the allowed names sort correctly."
          },
          {
            "severity": "MEDIUM",
            "title": "Concurrent downloads can exceed the limit",
            "file": "files/sharing.py",
            "line": 40,
            "quote": "db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))",
            "description": "The count is checked in an earlier SELECT and the decrement is unconditional. If requests run concurrently, a token holder can send several at once and each receives the body of a single-use link, leaving a negative count.",
            "fix": "Add AND downloads_left > 0 AND expires > ? to the UPDATE and raise Refused(404) unless exactly one row changed.",
            "test": "On two connections, pause downloads of a single-use link after the SELECT, then release both. Exactly one succeeds and the count ends at zero."
          }
        ],
        "verdict": "CONCERNS",
        "assumptions": ["Routes require sign-in unless public=True.", "store.file returns an owner field of the same type as user.", "The links table's columns match the order of the INSERT."],
        "evidence": ["The diff of files/sharing.py and files/__init__.py in the pack", "REVIEW.md as quoted in the pack"],
        "would_change": ["Seeing that files/http.py restricts order to fixed names would make this a PASS; seeing that it passes order unchecked would make it a FAIL."],
        "open_questions": ["Does the router validate order and bound days and downloads?", "Can a file be deleted while its links remain? download would then raise TypeError, or serve another file if ids are reused."],
        "confidence": "medium",
        "confidence_reason": "The whole diff was visible, but the gravest finding depends on a router I could not read."
      }
  review:
    backend engineer:
    - |
      {"summary":"The SQL injection finding does not apply, because the router allows only two fixed column names. The download race and the latent missing-file error are real, but neither blocks the change.",
      "responses":[
      {"point":"p7e3e1f","stance":"challenge","mechanism":"does-not-apply","reason":"dispatch applies re.fullmatch to order with the rule created|expires and raises Refused(400) otherwise. listing has no other caller in the project, so the finding's own condition for not applying is met.","file":"files/http.py","line":9,"quote":"    \"order\": r\"created|expires\","},
      {"point":"p477677","stance":"confirm","reason":"The SELECT precedes the write transaction and the UPDATE has no condition on the count, so concurrent requests can both spend the last download.","file":"files/sharing.py","line":40,"quote":"        db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))"},
      {"point":"p1e0560","stance":"confirm","reason":"Nothing in dispatch or the store serialises the check and decrement. A conditional UPDATE with a rowcount check closes the gap."},
      {"point":"p76bf5a","stance":"confirm","reason":"store.file returns None for a missing row, after the decrement has committed. There is no foreign key, but also no deletion code, so LOW fits.","file":"files/sharing.py","line":41,"quote":"    return store.file(db, link[\"file_id\"])[\"body\"]"},
      {"point":"pef367d","stance":"downgrade","severity":"LOW","reason":"There are no tests, but that causes no wrong behaviour by itself. The access checks are correct as written, and the project has no existing suite or guidance requiring one."}],
      "risks":["The token rule in files/http.py is redacted in this copy. One share, download and revoke through dispatch would confirm that it accepts the generated tokens."]}
    test engineer:
    - |
      {
      "summary":"The SQL injection finding does not apply, because the router allows only created or expires as the order. The download race and missing-file error are real but do not block the change.",
      "responses":[
      {"point":"p7e3e1f","stance":"challenge","mechanism":"does-not-apply","reason":"dispatch applies re.fullmatch with created|expires before calling listing, and the project has no other caller. A subquery gets 400 without reaching SQL. This meets the finding's own condition for not applying; its proposed test would pass on the present code.","file":"files/http.py","line":9,"quote":"    \"order\": r\"created|expires\","},
      {"point":"pc56bc0","stance":"confirm","reason":"The SELECT precedes the write transaction, and the UPDATE neither checks the count nor has its rowcount inspected. Two connections can spend the last use, and the proposed paused-download test would expose that deterministically.","file":"files/sharing.py","line":40,"quote":"        db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))"},
      {"point":"p477677","stance":"confirm","reason":"Nothing in dispatch or the store serialises the check and decrement, and the schema allows a negative count. A conditional UPDATE with a rowcount check fixes it."},
      {"point":"pc93f6e","stance":"confirm","reason":"store.file returns None for a missing row after the decrement has committed, and there is no foreign key. LOW fits because the tree has no file deletion.","file":"files/sharing.py","line":41,"quote":"    return store.file(db, link[\"file_id\"])[\"body\"]"},
      {"point":"p950547","stance":"confirm","reason":"dispatch refuses anonymous callers with 401 unless the route is public.","file":"files/http.py","line":30,"quote":"    if user is None and not public:"},
      {"point":"p862163","stance":"confirm","reason":"The schema's order is token, file_id, owner, created, expires, downloads_left, matching the INSERT."}
      ],
      "risks":["The token rule is redacted in this copy, so its acceptance of generated tokens is unverified. Test download and revoke through dispatch with a generated token and with a fixed 32-character one containing '-' and '_'."]
      }
    security analyst:
    - |
      {
        "summary": "I withdraw my SQL injection finding: it depended on the router passing order unchecked, and both other councillors report that it allows only created or expires. The download race and the missing-file error are real, but neither blocks the change.",
        "responses": [
          {"point": "p7e3e1f", "stance": "withdraw", "reason": "Both other councillors read files/http.py and report that order must fully match created or expires, which leaves no injection. I could not read that file and rely on their reading."},
          {"point": "p1e0560", "stance": "confirm", "reason": "The count is checked before the transaction and the decrement is unconditional, so a token holder sending concurrent requests can fetch a single-use link more than once.", "file": "files/sharing.py", "line": 40, "quote": "db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))"},
          {"point": "pc56bc0", "stance": "confirm", "reason": "The UPDATE's row count is ignored, so a link spent or revoked after the SELECT is still served. A conditional update with a row count check closes both cases.", "file": "files/sharing.py", "line": 40, "quote": "db.execute(\"UPDATE links SET downloads_left = downloads_left - 1 WHERE token = ?\", (token,))"},
          {"point": "p76bf5a", "stance": "confirm", "reason": "The decrement commits first, and the lookup is then subscripted without the None check that share makes. It is latent unless files can be deleted. I did not see the schema.", "file": "files/sharing.py", "line": 41, "quote": "return store.file(db, link[\"file_id\"])[\"body\"]"}
        ],
        "risks": [
          "No councillor saw the router's token rule. Run one share, download and revoke through the router to check that it accepts 32 URL-safe characters.",
          "The listing's SQL is safe only through a rule in another file. A test should hold that rule in place.",
          "If file deletion is added and ids are reused, an old link could serve another account's file. A None check would not prevent that; links must be deleted with their file."
        ]
      }
  examination:
    examiner:
    - |
      {"summary":"The revoke and expiry defects are fixed. The download race is the same one a person already dismissed; the missing-file error remains latent, and the lack of tests is not itself wrong behaviour.",
      "gradings":[
      {"point":"pe6c9d9","likelihood":2,"same_as":["f4a08f8"],"path":"There are no tests, but this names no present failure and the project guidance does not require them."},
      {"point":"p27f04a","likelihood":3,"same_as":["f5c0a49"],"path":"If the file row were gone, line 40 would commit the decrement and line 41 would subscript None. share checks that the file exists, and nothing in the project deletes files."},
      {"point":"p0d3a9c","likelihood":7,"same_as":["f0370f8"],"path":"Lines 36-37 check the count outside the write transaction and line 40 decrements unconditionally. If requests run concurrently, two connections can both read 1 and both return the file."}],
      "fixes":[
      {"point":"f22bcbc","file":"files/sharing.py","line":47,"quote":"        db.execute(\"DELETE FROM links WHERE token = ? AND owner = ?\", (token, user))","reason":"Both token and owner must now match, so revoke deletes only the named link, and only if it is the caller's."},
      {"point":"f43dbdb","file":"files/sharing.py","line":23,"quote":"            (token, found[\"id\"], user, now, now + int(days) * 86400, int(downloads)),","reason":"Days are now multiplied by 86400 seconds, so links last as long as requested."}]}
  chair:
    chair:
    - |
      {"summary":"The change can be merged: the revoke and expiry defects are fixed, and no critical or high finding remains. Run one share, download and revoke through the router first, because its token rule was redacted and the council could not check it.",
      "analysis":"Backend, testing and security each found ownership checks, tokens, expiry and revocation sound. The examiner confirmed both fixes since the last sitting.\n\nSecurity's initial concern was SQL injection in the listing, raised without access to the router. It withdrew that after backend and testing showed that dispatch allows only created or expires as the order.\n\nAll three found that concurrent downloads could exceed a link's limit, and none considered it blocking. A person had already dismissed this because one worker serves all downloads. It stays dismissed; the council did not see the deployment.\n\nThe two open points can follow later. Testing rated the absence of tests medium, backend rated it low, and the examiner saw no wrong behaviour in it. The missing-file error, raised by backend and testing and confirmed by security, needs a file to be deleted, which nothing in this project does.\n\nThese conclusions come from reading the code; no seat ran it.",
      "risks":["The download limit can be exceeded if downloads are ever served concurrently.","If file deletion is added and leaves links behind, a reused id could make an old link serve another account's file. A None check alone would not prevent that.","The listing's SQL is safe only through the order rule in files/http.py, which no test protects."],
      "assumptions":["Handlers are reached only through dispatch.","RULES[\"token\"] accepts the output of secrets.token_urlsafe(24).","user is the integer account id stored in the owner columns.","Nothing outside this project deletes files while leaving their links."],
      "would_change":["A token rule that rejects generated tokens, which would break download and revoke.","A way to reach listing without the router's validation.","File deletion that leaves links behind."],
      "recommendations":["Run share, download and revoke through dispatch, and check that RULES[\"token\"] accepts a 32-character token containing both - and _. Then merge.","As a follow-up, add tests through dispatch for ownership, expiry, the download count, revoking one link and refusing an invalid order.","Before adding file deletion, make it remove the file's links, and have download return 404 for a missing file before spending a use.","Before serving downloads concurrently, make the decrement conditional on downloads_left > 0 and refuse unless one row changed."],
      "open_questions":["Does the redacted token rule accept every generated token?","Can files be deleted outside this project?"]}

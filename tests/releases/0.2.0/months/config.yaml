runtimes:
  a:
    kind: api
    model: openai-chat:claude-test
    base_url: MOCK/v1
    price:
      input: 1
      output: 10
  b:
    kind: api
    model: openai-chat:gpt-test
    base_url: MOCK/v1
    price:
      input: 1
      output: 10
  c:
    kind: api
    model: openai-chat:gemini-test
    base_url: MOCK/v1
    price:
      input: 1
      output: 10
settle_seconds: 0

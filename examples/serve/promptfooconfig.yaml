# Start `uiproof serve`, and run `promptfoo eval` in this folder.
prompts:
  - |
    {{ request }} Reply with one HTML document that loads no other file.

    {{ data | dump }}
providers:
  - openai:chat:gpt-5-mini
defaultTest:
  assert:
    - type: javascript
      value: file://assertion.mjs
tests:
  - vars:
      request: Show the product.
      data: { name: Lamp, price: 39.49 }
  - vars:
      request: Show the product.
      data: { name: Stool, price: 58.25 }

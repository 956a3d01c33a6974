version: 1
theme: mine
engine: lab
keys:
  run: f5 r
profiles:
  lab:
    model: small
    base_url: http://localhost:8000/v1
    key_variable: LAB_KEY
    api: chat
    temperature: 0.2
    max_tokens: 2000
    system: false
    extra: {seed: 1}
    prices: {input: 0.15, output: 0.6}

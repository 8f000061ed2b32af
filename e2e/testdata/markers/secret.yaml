vars:
  base_url: {required: true}
  token: {secret_ref: "env://PLAYBOOK"}
  expected: Word
steps:
  - {action: navigate, url: /page.html}
  - {action: fill, selector: "#word", secret: "env://TYPED"}
  - {action: ask, prompt: Answer, secret: true, output: answer}
  - {action: fill, selector: "#note", value: "{answer}"}
  - {action: fill, selector: "#token", value: "{token}"}
  - {action: click, selector: "#show"}
  - {action: read, output: text}
  - {action: fetch, url: /_/echo, headers: {X-Plain: "{token}"}, output: echoed}
  - {action: assert, text: "{expected}", timeout: 1s}

version: 1
name: totp
description: Enter the current one-time code on the page that asks for it, and verify that it was taken
origins: ["{url}"]
vars:
  seed: {secret_ref: "env://TABWIRE_TOTP", description: The set-up key or otpauth address}
  url: {required: false, description: "The site that may have the code, unless the calling playbook names it"}
  field: {required: false, description: "The code's field, or the first of its boxes, if it is not found"}
  success: {required: false, description: A target that only the logged-in page shows}
steps:
  - {action: invoke, playbook: totp-enter, vars: {field: "{field}", seed: "{seed}"}, output: first}
  - action: group
    if: first[asks_again]
    steps:
      - {action: wait, ms: 30s, note: "a site takes each code once, so try the next"}
      - {action: invoke, playbook: totp-enter, vars: {field: "{field}", seed: "{seed}"}, output: second}
      - {action: fail, message: the site refused two codes; check the key and this machine's clock, if: "second[asks_again]"}
  - {action: invoke, playbook: login-verify, vars: {success: "{success}"}}

version: 1
name: totp-enter
description: Send one code, and say whether the page still asks for it; a part of totp
vars:
  seed: {required: true, secret: true, description: The set-up key or otpauth address}
  field: {required: true, description: "The code's field, or the first of its boxes"}
steps:
  - {action: fill, selector: "{field}", nth: 0, totp: "{seed}", expect_status: [400, 401, 403, 422]}
  - {action: invoke, playbook: login-submit, if: {selector: "{field}"}, note: some pages send the code themselves}
  - {action: auth check, output: passed, optional: true, timeout: 1s, note: "a logged-in page may have such a field too, as for a gift card"}
  - {action: set, var: again, value: false}
  - action: group
    if: not passed[offers_logout]
    steps:
      - {action: set, var: again, value: true, if: {selector: "{field}", state: hidden, timeout: 5s, not: true}}
  - {action: eval, js: vars.again, output: asks_again}

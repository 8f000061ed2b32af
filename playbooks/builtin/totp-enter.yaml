version: 1
name: totp-enter
description: Send one code, and say whether the page still asks for it; a part of totp
vars:
  seed: {required: true, secret: true, description: The set-up key or otpauth address}
  field: {required: false, description: "The code's field, or the first of its boxes"}
steps:
  - {action: set, var: target, value: "{field}", if: field}
  - action: group
    if: not field
    steps:
      - {action: auth form, need: code, output: form}
      - {action: set, var: target, value: "{form[code]}"}
  - {action: fill, selector: "{target}", nth: 0, totp: "{seed}", expect_status: [400, 401, 403, 422]}
  - {action: auth form, output: form}
  - action: group
    note: some pages send the code themselves
    if: {js: "vars.field ? true : vars.form.code === vars.target"}
    steps:
      - {action: invoke, playbook: login-submit, if: {selector: "{target}"}}
  - {action: auth check, output: passed, optional: true, timeout: 1s, note: "a logged-in page may have such a field too, as for a gift card"}
  - {action: set, var: again, value: false}
  - action: group
    if: not passed[offers_logout]
    steps:
      - {action: wait, selector: "{target}", state: hidden, timeout: 5s, optional: true}
      - {action: auth form, output: form}
      - {action: set, var: again, value: true, if: "form[code]"}
      - action: group
        if: field
        steps:
          - {action: set, var: again, value: true, if: {selector: "{field}"}}
  - {action: eval, js: vars.again, output: asks_again}

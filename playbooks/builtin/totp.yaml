version: 1
name: totp
description: Enter the current one-time code on the page that asks for it, and verify that it was taken
origins: ["{url}"]
vars:
  seed: {secret_ref: "env://TABWIRE_TOTP", description: The set-up key or otpauth address}
  url: {required: false, description: "The site that may have the code, unless the calling playbook names it"}
  field:
    description: The code's field, or the first of its boxes
    default: >-
      input[autocomplete~=one-time-code], input[inputmode=numeric], input[maxlength="1"],
      input:is([type=text], [type=tel], [type=number], :not([type])):is([name*=otp i], [name*=code i], [name*=2fa i], [id*=otp i])
steps:
  - {action: fill, selector: "{field}", nth: 0, totp: "{seed}"}
  - {action: invoke, playbook: login-submit, if: {selector: "{field}"}, note: some pages send the code themselves}
  - action: group
    if: {selector: "{field}", state: hidden, timeout: 5s, not: true}
    steps:
      - {action: wait, ms: 30s, note: "a site takes each code once, so try the next"}
      - {action: fill, selector: "{field}", nth: 0, totp: "{seed}"}
      - {action: invoke, playbook: login-submit, if: {selector: "{field}"}}
      - action: fail
        message: the site refused two codes; check the key and this machine's clock
        if: {selector: "{field}", state: hidden, timeout: 5s, not: true}
  - {action: invoke, playbook: login-verify}

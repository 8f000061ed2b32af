version: 1
name: login
description: Log in by a one-page or two-step form, with a TOTP code if the site asks, and verify that it worked
origins: ["{url}", "{login_origin}"]
vars:
  url: {required: true, description: The login page}
  user: {required: true, description: The user name or e-mail address}
  password: {secret_ref: "env://TABWIRE_PASSWORD", description: The password}
  seed: {required: false, secret: true, description: The TOTP key; by default env://TABWIRE_TOTP}
  login_origin: {required: false, description: "The origin of the form, if single sign-on leads away from url"}
  success: {required: false, description: A target that only the logged-in page shows}
x-find-fields:
  - &find-decoys {action: invoke, playbook: login-decoys, output: decoys}
  - &name-fields
    action: set
    vars:
      password_field: "input[type=password]:not([autocomplete=new-password], {decoys[selector]})"
      any_field: "input:is([type=password], [type=email], [type=text], [type=tel], :not([type])):not({decoys[selector]})"
      any_user_field: "input:is([type=text], [type=email], [type=tel], :not([type])):not({decoys[selector]})"
      named_user_field: >-
        input:is([autocomplete~=username], :is([type=text], [type=email], :not([type])):is([name*=user i], [name*=login i],
        [name*=mail i], [id*=user i], [type=email])):not({decoys[selector]})
      user_field_in_form: >-
        form:has(input[type=password]:not([autocomplete=new-password]))
        input:is([type=text], [type=email], [type=tel], :not([type])):not([name*=search i], [name=q], {decoys[selector]})
steps:
  - action: set
    vars:
      code_field: >-
        input[autocomplete~=one-time-code], input[type=text]:is([name*=otp i], [name*=passcode i], [name*=2fa i], [name=code], [id*=otp i])
      any_code_field: >-
        input:is([autocomplete~=one-time-code], [maxlength="1"], [name*=otp i], [name*=passcode i], [name*=2fa i], [name=code], [id*=otp i]),
        body:not(:has(input[type=password])) input[inputmode=numeric]
  - {action: navigate, url: "{url}", expect_status: [200, 401, 403]}
  - {action: wait, selector: "input:is([type=password], [type=email], [type=text], :not([type]))", timeout: 10s, note: the login form}
  # A field that is yet to fade or slide in looks like a decoy, so they are looked for again while waiting.
  - {action: repeat, max: 20, until: {selector: "{any_field}", timeout: 500ms}, steps: [*find-decoys, *name-fields]}

  - {action: set, var: user_field, value: "{any_user_field}"}
  - {action: set, var: user_field, value: "{named_user_field}", if: {selector: "{named_user_field}"}}
  - {action: set, var: user_field, value: "{user_field_in_form}", if: {selector: "{user_field_in_form}"}}
  - {action: fill, selector: "{user_field}", nth: 0, value: "{user}"}

  - *find-decoys
  - *name-fields
  - action: group
    note: a two-step form asks for the password on its next page
    if: {selector: "{password_field}", state: hidden}
    steps:
      - {action: invoke, playbook: login-submit}
      - {action: repeat, max: 20, until: {selector: "{password_field}", timeout: 500ms}, steps: [*find-decoys, *name-fields], note: the password's field}
      - *find-decoys
      - *name-fields
  - {action: fill, selector: "{password_field}", nth: 0, value: "{password}"}
  - {action: invoke, playbook: login-submit}

  - {action: wait, selector: "{password_field}", state: hidden, timeout: 5s, optional: true}
  - {action: auth check, output: passed, optional: true, timeout: 1s, note: "a field on a logged-in page, as for a gift card, gets no code"}
  - {action: set, var: code_field, value: "{any_code_field}", if: not passed}
  - action: group
    if: not passed[offers_logout]
    steps:
      - action: group
        if: {selector: "{code_field}"}
        steps:
          - {action: invoke, playbook: totp, if: seed, vars: {seed: "{seed}"}}
          - {action: invoke, playbook: totp, if: not seed}
  - {action: invoke, playbook: login-verify, vars: {success: "{success}"}}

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
steps:
  - {action: navigate, url: "{url}", expect_status: [200, 401, 403]}
  - {action: auth form, need: user, timeout: 10s, output: form}
  - {action: fill, selector: "{form[user]}", value: "{user}"}

  - {action: auth form, output: form}
  - action: group
    note: a two-step form asks for the password on its next page
    if: not form[password]
    steps:
      - {action: invoke, playbook: login-submit}
      - {action: auth form, need: password, timeout: 10s, output: form}
  - {action: fill, selector: "{form[password]}", value: "{password}"}
  - {action: invoke, playbook: login-submit}

  - {action: wait, selector: "{form[password]}", state: hidden, timeout: 5s, optional: true}
  - {action: auth check, optional: true, timeout: 1s, note: the next page gets a moment to draw}
  - {action: auth form, output: form}
  - action: group
    note: "a field on a logged-in page, as for a gift card, gets no code"
    if: {js: "vars.form.second_factor && vars.form.code !== ''"}
    steps:
      - {action: invoke, playbook: totp, if: seed, vars: {seed: "{seed}", success: "{success}"}}
      - {action: invoke, playbook: totp, if: not seed, vars: {success: "{success}"}}
  - {action: invoke, playbook: login-verify, vars: {success: "{success}"}}

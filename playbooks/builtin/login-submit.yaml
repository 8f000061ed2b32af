version: 1
name: login-submit
description: Send the step of a login whose field has focus; a part of the other login playbooks
# A site may refuse a step to ask for a second factor, or for the next code. login-verify judges the page.
steps:
  - {action: eval, js: "Boolean(document.activeElement?.form || document.activeElement?.shadowRoot)", output: in_form}
  - {action: key, key: Enter, if: in_form, expect_status: &refusals [400, 401, 403, 422]}
  - action: click
    if: not in_form
    nth: 0
    expect_status: *refusals
    selector: >-
      button:has-text("Log in"), button:has-text("Login"), button:has-text("Sign in"), button:has-text("Next"),
      button:has-text("Continue"), button:has-text("Verify"), input[type=submit]

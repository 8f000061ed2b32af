version: 1
name: login-submit
description: Send the step of a login whose field has focus; a part of the other login playbooks
# A site may refuse a step to ask for a second factor, or for the next code. login-verify judges the page.
steps:
  - {action: auth form, output: form}
  - {action: key, key: Enter, if: "not form[submit]", expect_status: &refusals [400, 401, 403, 422]}
  - {action: click, selector: "{form[submit]}", if: "form[submit]", expect_status: *refusals}

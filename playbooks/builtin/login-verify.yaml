version: 1
name: login-verify
description: Fail unless the page looks logged in; a part of the other login playbooks
vars:
  success: {required: false, description: A target that only the logged-in page shows}
steps:
  - {action: assert, selector: "{success}", timeout: 10s, if: success}
  - action: group
    if: not success
    steps:
      - action: fail
        message: the login did not work; the server answered with an error
        if: {js: "performance.getEntriesByType('navigation')[0].responseStatus >= 400"}
      - {action: auth check}

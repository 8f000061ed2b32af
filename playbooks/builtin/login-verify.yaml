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
        message: the login did not work; the page still asks for a password or a code
        if: {selector: "input[type=password], input[autocomplete~=one-time-code]"}
      - action: fail
        message: the login did not work; the server answered with an error
        if: {js: "performance.getEntriesByType('navigation')[0].responseStatus >= 400"}
      - action: fail
        message: the login did not work; the page says that it was refused
        if:
          js: >-
            [...document.querySelectorAll("[role=alert], [class*=error], h1, body")]
            .filter((part) => part.checkVisibility() && part.innerText.length < 300)
            .some((part) => /\b(invalid|incorrect|wrong|failed|expired|locked|denied|too many|bad (credentials|password|login))\b/i.test(part.innerText))

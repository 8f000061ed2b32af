version: 1
name: google-consent
description: Choose an account and allow an app on Google's consent screens, which the tab is on, and wait for the way back
vars:
  account: {required: false, description: "The account's e-mail address; needed where there are several"}
  app: {required: false, description: "The app's name, to refuse a screen for any other"}
  provider: {default: "https://accounts.google.com", description: The origin of the screens}
steps:
  - action: group
    note: Google skips the screens for an app that was allowed before
    if: {js: "location.origin === vars.provider"}
    steps:
      - {action: fail, message: Google wants a login first, if: {selector: "input[type=password], input[type=email]"}}
      - {action: assert, text: "{app}", if: app}
      - action: group
        if: {selector: "[data-identifier]"}
        steps:
          - {action: click, selector: '[data-identifier="{account}"]', if: account}
          - {action: click, selector: "[data-identifier]", if: not account}
      - action: repeat
        max: 3
        until: {js: "location.origin !== vars.provider", timeout: 2s}
        steps:
          - action: click
            if: {js: "location.origin === vars.provider"}
            selector: '#submit_approve_access, button:has-text("Continue"), button:has-text("Allow")'
            nth: -1
  - {action: invoke, playbook: login-verify}

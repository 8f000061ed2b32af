version: 1
name: github-consent
description: Authorize an app on GitHub's consent screen, which the tab is on, and wait for the way back
vars:
  app: {required: false, description: "The app's name, to refuse a screen for any other"}
  provider: {default: "https://github.com", description: "The origin of GitHub, or of a GitHub Enterprise Server"}
steps:
  - action: group
    note: GitHub skips the screen for an app that was authorized before
    if: {js: "location.origin === vars.provider"}
    steps:
      - {action: fail, message: GitHub wants a login first, if: {selector: "input[type=password]"}}
      - {action: assert, text: "{app}", if: app}
      - {action: click, selector: "button[name=authorize][value='1']", timeout: 10s, note: it is disabled for a moment}
      - {action: wait, js: "location.origin !== vars.provider"}
  - {action: invoke, playbook: login-verify}

version: 1
name: github-consent
description: Authorize an app on GitHub's consent screen, which the tab is on, and wait for the way back
vars:
  app: {required: false, description: "The app's whole name, to refuse a screen for any other"}
  client_id: {required: false, description: "The app's client ID, which unlike its name no other app can have"}
  provider: {default: "https://github.com", description: "The origin of GitHub, or of a GitHub Enterprise Server"}
  success: {required: false, description: A target that only the app's logged-in page shows}
steps:
  - {action: eval, js: "location.origin === new URL(vars.provider).origin", output: asked}
  - action: group
    if: asked
    steps:
      - {action: auth form, output: form}
      - {action: fail, message: GitHub wants a login first, if: "form[password]"}
      - {action: wait, selector: "button[name=authorize][value='1']", note: the consent screen}
      - {action: invoke, playbook: consent-app, vars: {app: "{app}", client_id: "{client_id}"}, output: screen}
      - {action: fail, message: "the screen's heading does not name {app}", if: "not screen[is_the_app]"}
      - {action: click, selector: "button[name=authorize][value='1']", timeout: 10s, note: it is disabled for a moment}
      - {action: wait, js: "location.origin !== new URL(vars.provider).origin"}
  - {action: invoke, playbook: consent-verify, vars: {asked: "{asked}", provider: "{provider}", success: "{success}"}}

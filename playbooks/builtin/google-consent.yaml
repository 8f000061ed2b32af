version: 1
name: google-consent
description: Choose an account and allow an app all that it asks for on Google's consent screens, which the tab is on, and wait for the way back
vars:
  account: {required: false, description: "The account's e-mail address; needed where there are several"}
  app: {required: false, description: "The app's whole name, to refuse a screen for any other"}
  client_id: {required: false, description: "The app's client ID, which unlike its name no other app can have"}
  provider: {default: "https://accounts.google.com", description: The origin of the screens}
  success: {required: false, description: A target that only the app's logged-in page shows}
x-check-app:
  - &read-screen {action: invoke, playbook: consent-app, vars: {app: "{app}", client_id: "{client_id}"}, output: screen}
  - &note-app {action: set, var: named, value: true, if: "screen[is_the_app]"}
  - &require-app {action: fail, message: "no screen's heading names {app}", if: not named}
steps:
  - action: set
    vars:
      named: false
      unticked: "input[type=checkbox]:not(:checked, :disabled), [role=checkbox][aria-checked=false]:not([aria-disabled=true])"
  - {action: eval, js: &at-provider "location.origin === new URL(vars.provider).origin", output: asked}
  - action: group
    if: asked
    steps:
      - {action: auth form, output: form}
      - {action: fail, message: Google wants a login first, if: {js: "vars.form.user + vars.form.password !== ''"}}
      - action: group
        note: choosing an account is all that an app needs which was allowed before
        if: {selector: "[data-identifier]"}
        steps:
          - *read-screen
          - *note-app
          - *require-app
          - {action: click, selector: '[data-identifier="{account}"]', if: account}
          - {action: click, selector: "[data-identifier]", if: not account}
      - action: repeat
        max: 3
        until: {js: "location.origin !== new URL(vars.provider).origin", timeout: 2s}
        steps:
          - action: group
            if: {js: *at-provider}
            steps:
              - *read-screen
              - *note-app
              - *require-app
              - action: repeat
                note: an app gets only the scopes that are ticked
                if: {selector: "{unticked}"}
                max: 50
                until: {selector: "{unticked}", state: hidden}
                steps:
                  - {action: check, selector: "{unticked}", nth: 0}
              - action: click
                selector: '#submit_approve_access, button:has-text("Continue"), button:has-text("Allow")'
                nth: -1
  - {action: invoke, playbook: consent-verify, vars: {asked: "{asked}", provider: "{provider}", success: "{success}"}}

version: 1
name: consent-verify
description: Fail unless the tab has come back from a provider logged in; a part of the consent playbooks
vars:
  asked: {required: true, description: Whether a consent screen was answered}
  provider: {required: true, description: The provider's origin}
  success: {required: false, description: A target that only the app's logged-in page shows}
steps:
  - action: group
    note: a provider skips the screen for an app that was allowed before
    if: {js: "!vars.asked && !vars.success"}
    steps:
      - {action: auth check, via: "{provider}"}
  - action: fail
    message: the provider sent the app an error, not a login
    if: {js: "/[?&#]error=/.test(location.href)"}
  - {action: invoke, playbook: login-verify, vars: {success: "{success}"}}

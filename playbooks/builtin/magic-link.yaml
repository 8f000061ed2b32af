version: 1
name: magic-link
description: Request a login link, have the person paste it, open it, and verify that it worked
origins: ["{url}", "{link_origin}"]
vars:
  url: {required: true, description: The login page}
  user: {required: false, description: "The e-mail address; without one, the link has been requested already"}
  link_origin: {required: false, description: "The link's origin, if it is not that of url"}
  success: {required: false, description: A target that only the logged-in page shows}
steps:
  - action: group
    if: user
    steps:
      - {action: navigate, url: "{url}"}
      - {action: auth form, need: user, output: form}
      - {action: fill, selector: "{form[user]}", value: "{user}"}
      - {action: invoke, playbook: login-submit}
  - {action: ask, prompt: "Paste the login link from the e-mail:", secret: true, output: link}
  - {action: navigate, url: "{link}"}
  - {action: invoke, playbook: login-verify, vars: {success: "{success}"}}

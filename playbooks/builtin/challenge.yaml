version: 1
name: challenge
description: Have the person solve a bot challenge in a real window, and save the clearance
vars:
  url: {required: true, description: The page behind the challenge}
  state: {default: clearance, description: The name to save it under}
  success: {required: false, description: A target that only the page behind it shows}
steps:
  - {action: auth, url: "{url}", challenge: true, success_selector: "{success}", save: "{state}"}

version: 1
name: basic-auth
description: Open a page behind HTTP authentication; the browser keeps the answer until it ends
origins: ["{url}"]
vars:
  url: {required: true, description: The page}
  user: {required: true, description: The user name}
  password: {secret_ref: "env://TABWIRE_PASSWORD", description: The password}
steps:
  - {action: auth basic, url: "{url}", user: "{user}", secret: "{password}"}

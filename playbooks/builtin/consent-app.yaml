version: 1
name: consent-app
description: Fail if a consent screen is for another app, and say whether it names this one; a part of the consent playbooks
vars:
  app: {required: false, description: "The app's whole name; without one, any app will do"}
  client_id: {required: false, description: The app's client ID}
steps:
  - action: fail
    message: the screen is not for the client {client_id}
    if:
      js: |
        const given = document.querySelector('input[name=client_id]')?.value ?? new URLSearchParams(location.search).get('client_id');
        Boolean(vars.client_id) && given !== String(vars.client_id)
  # An app chooses its own description and owner, and may put another's name there. Only the heading is the provider's.
  - action: eval
    output: named_app
    js: |
      const textOf = (element) => element.innerText.replace(/\s+/g, ' ').trim();
      const shown = (selector) => [...(document.querySelector('main') ?? document).querySelectorAll(selector)].filter((each) => each.checkVisibility());
      const [heading] = [...shown('h1'), ...shown('h2')];
      const below = heading?.nextElementSibling ? textOf(heading.nextElementSibling) : '';
      // Under the general heading, the line that follows is the one that names the app.
      const title = heading ? textOf(heading).replace(/^Authorize application$/, () => below) : '';
      // A name may hold these words too, so it is taken as far as it can reach.
      const [, fromWords] =
        /^(?:Authorize|Sign in to|You.re signing back in to|Choose an account to continue to) (.+)$/.exec(title) ??
        /^(.+) by \S+ (?:wants to access your |would like permission to)/.exec(title) ??
        /^(.+) wants (?:to access|(?:additional )?access to) your /.exec(title) ??
        /^to continue to (.+)$/.exec(below) ?? [];
      // In other languages the name is the one part of the heading that has an element of its own.
      const parts = heading ? [...heading.querySelectorAll('a, button, strong, b')] : [];
      fromWords ?? (parts.length === 1 ? textOf(parts[0]) : '')
  - action: eval
    output: is_the_app
    js: "!vars.app || vars.named_app.toLowerCase() === String(vars.app).trim().toLowerCase()"
  - action: group
    if: not is_the_app
    steps:
      - {action: fail, message: "the screen is for {named_app}, not {app}", if: {js: "vars.named_app !== ''"}}

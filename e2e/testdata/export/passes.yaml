name: "passes \"); throw 1; //"
description: "Every kind of step.\u2028throw 2"
vars:
  password: {secret: true}
  odd: a"b'`${note('ran')}\
  rows: [Invoice 1, Invoice 12]
steps:
  - {action: emulate, viewport: 900x700, locale: de-DE}
  - {action: navigate, url: /shop.html, note: "*/\nthrow 3"}
  - {action: fill, selector: 'label="Name"', value: "{odd}", fingerprint: {role: textbox, name: Name}}
  - {action: form, fields: ["Password={password}", "#size=Large", Gift=yes]}
  - {action: upload, selector: "#file", file: inner.yaml}
  - {action: click, selector: 'role=button[name="ORDER"]', expect_write: true}
  - action: for_each
    var: row
    items: rows
    steps: [{action: click, selector: 'li:has-exact-text("{row}") >> role=button[name="Open"]'}]
  - {action: click, selector: 'li:has-text("{odd}") > button'}
  - {action: click, selector: testid=drop, dialog: accept}
  - {action: click, selector: .more}
  - {action: fill, selector: label=Town, value: Oslo}
  - {action: fill, selector: "label=Don't \"call\"", value: ever}
  - {action: check, selector: label=Wrap it}
  - {action: click, selector: text=Keep}
  - {action: click, selector: "#absent", optional: true, timeout: 200}
  - {action: click, selector: .more, if: {selector: "#absent"}}
  - {action: invoke, playbook: inner.yaml}
  - {action: click, selector: text=Help}
  - {action: follow, name: help}
  - {action: click, selector: text=Pay, session: help}
  - {action: fetch, url: "/_/echo?q={rows[0]}", body: {n: "{odd}"}, output: echo}
  - {action: eval, js: "const sent = JSON.parse(vars.echo.body); note(sent.n === vars.odd && navigator.language + innerWidth)"}
  - {action: assert, selector: "#status", text: Ready, url: "/shop*"}
  - {action: assert, selector: li, count: 3}
  - {action: assert, selector: "#gift", state: checked}
  - {action: assert, text: Saved, state: hidden}
  - {action: assert, text: ordered today}
  - {action: assert, text: Pay}
  - {action: assert, selector: label=Country, state: hidden}
  - {action: assert, title: shop, regex: 'shop\.html$', in: url}
  - {action: assert, title: Cart, not: true}
  - {action: assert, regex: '(?i)invoice \d\d'}
  - {action: assert, selector: "#status", regex: ^Ready$}
  - {action: assert, selector: "#word", attr: type=password}
  - {action: assert, selector: "#who", attr: placeholder, regex: ^Na}
  - {action: assert, selector: "#size", value: Small, not: true}
  - {action: click, selector: .more, if: {text: Saved}}
  - {action: click, selector: .more, if: {js: "vars.rows.length > 2"}}
  - {action: click, selector: .more, if: {text: Ready}}
  - {action: wait, js: "return vars.rows.length === 2"}
finally:
  - {action: eval, js: "note('cleaned up')"}

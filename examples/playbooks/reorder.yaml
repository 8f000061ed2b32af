# SHOP_PASSWORD=... tabwire replay reorder.yaml --var user=ann@shop.test --var base_url=https://your.shop
name: reorder
description: Order an item again and list the open orders
base_url: https://shop.test
auth: browser                 # default for fetch steps: browser (or browser-session) | none
vars:
  item: Blue mug              # a default; --var item=... overrides it
  user: {required: true, description: Account e-mail}
  password: {secret_ref: "env://SHOP_PASSWORD"}
steps:
  - action: navigate
    url: /login
  - {action: fill, selector: "label=E-mail", value: "{user}"}
  - {action: fill, selector: "label=Password", value: "{password}"}
  - {action: key, key: Enter, note: submits the form}
  - {action: wait, selector: "#orders", state: visible, timeout: 10000}
  - action: fetch
    url: /api/orders?q={item}
    headers: {Accept: application/json}
    expect_status: [200]
    output: found
  - action: for_each
    var: order
    items: "{found[orders]}"
    steps:
      - {action: navigate, url: "/orders/{order[id]}"}
      - {action: assert, selector: "text=Open"}

name: order
base_url: http://localhost:8000
vars:
  email: {required: true}
  delivery: Standard
steps:
  - {action: goto, url: /shop.html}
  - {action: fill, selector: label=Email, value: "{email}"}
  - {action: select, selector: label=Delivery, value: "{delivery}"}
  - {action: click, selector: text=Check out}
  - {action: read, selector: text=Receipt sent, output: receipt}

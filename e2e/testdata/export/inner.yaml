steps:
  - {action: click, selector: text=Pay}
  - {action: click, selector: button, frame: inner}

steps:
  - action: emulate
    device: Pixel 7
    timezone: Asia/Tokyo
    time: 2030-01-31
    media: print,reduced-motion
    permission: geolocation
    init_script: first.js
  - action: navigate
    url: /phone.html
  - action: click
    selector: button
  - action: assert
    text: touch 2030-01-30T15:00:00.000Z true granted first
  - action: screenshot
    mask: button
    out: phone.png

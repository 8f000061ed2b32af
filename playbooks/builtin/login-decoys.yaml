version: 1
name: login-decoys
description: Give a selector for the fields that no person could fill in, which pages set for bots and autofill; a part of login
steps:
  - action: eval
    output: selector
    retry: 2
    js: |
      const decoys = ['[aria-hidden=true]', '[aria-hidden=true] [tabindex="-1"]', '[inert]', '[inert] *'];
      const isSeen = (field) => {
        const view = field.ownerDocument.defaultView;
        let {left, top, right, bottom} = field.getBoundingClientRect();
        let opacity = 1;
        for (let box = field; box; box = box.parentElement ?? box.getRootNode().host) {
          const style = view.getComputedStyle(box), edge = box.getBoundingClientRect();
          if (/^rect\(([01]px,? ?){4}\)/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)) return false;
          if (style.overflow !== 'visible' && box.localName !== 'body' && box.localName !== 'html' && Math.min(edge.width, edge.height) < 4) return false;
          opacity *= style.opacity;
        }
        const leftOfPage = right + view.scrollX <= 0, abovePage = bottom + view.scrollY <= 0;
        return opacity > 0.05 && Math.min(right - left, bottom - top) >= 4 && !leftOfPage && !abovePage;
      };
      const placeOf = (element) => element.parentElement
        ? `${placeOf(element.parentElement)} > :nth-child(${[...element.parentElement.children].indexOf(element) + 1})`
        : element.localName;
      const roots = [document];
      for (const root of roots) {
        for (const element of root.querySelectorAll('*')) {
          if (element.shadowRoot ?? element.contentDocument) roots.push(element.shadowRoot ?? element.contentDocument);
          if (element.localName !== 'input' || !element.checkVisibility() || isSeen(element)) continue;
          // A selector is tried in every frame and shadow root, where another field may have the same place.
          const names = ['id', 'name', 'type'].filter((name) => element.hasAttribute(name));
          decoys.push(placeOf(element) + names.map((name) => `[${name}="${CSS.escape(element.getAttribute(name))}"]`).join(''));
        }
      }
      decoys.join(', ')

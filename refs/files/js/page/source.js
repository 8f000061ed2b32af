// Where the file behind a link, picture or player is, and the name that the page gives it.
/** @param {Element} element */
(element) => {
  const SHOWN = "img, video, audio, embed, object, iframe";
  const holders = element.querySelectorAll(`a[href], ${SHOWN}`);
  const holder = element.matches(SHOWN) ? element : (element.closest("a[href], area[href]") ?? (holders.length === 1 && !element.closest("button, [role=button]") ? holders[0] : null));
  const { currentSrc, src, data, href, download } = /** @type {any} */ (holder ?? {});
  const url = [currentSrc, src, data, href].find((each) => each && typeof each === "string") ?? "";
  // A link to its own page is a button in disguise.
  const leadsOn = /^(https?|blob|data):/.test(url) && url.split("#")[0] !== location.href.split("#")[0];
  return leadsOn ? { url, name: download ?? "" } : {};
}

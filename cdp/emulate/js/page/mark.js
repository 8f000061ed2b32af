/** Marks a document as one that has been seen, and says whether it is a site's that was not yet. */
() => {
  const CHANNEL = "tabwire:seen";
  if (!dispatchEvent(new Event(CHANNEL, { cancelable: true }))) return false;
  addEventListener(CHANNEL, (event) => event.preventDefault());
  return /^(https?|file):$/.test(location.protocol);
}

/**
 * Makes a blank page into a field that copies a given text, and keeps what is pasted.
 * @param {string} text
 */
(text) => {
  const field = document.createElement("textarea");
  field.value = " ";
  document.documentElement.append(field);
  field.focus();
  field.select();
  /** @type {{text: string, types: string[]} | null} */
  let pasted = null;
  field.addEventListener("copy", (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  });
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    const data = event.clipboardData;
    pasted = data && { text: data.getData("text/plain"), types: [...data.types] };
  });
  return { pasted: () => pasted };
}

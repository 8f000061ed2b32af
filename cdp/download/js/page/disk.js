// Reads a file from the disk of the browser's machine, by way of a file input.
() => {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  return { input: () => input, file: () => input.files?.[0] };
}

/**
 * Ends permissions.js, and lists the permissions that were asked for and are neither granted nor denied.
 * @returns {Promise<PermissionName[]>}
 */
async () => {
  /** @type {PermissionName[]} */
  const asked = [];
  dispatchEvent(new CustomEvent("tabwire:permissions", { detail: asked }));
  const statuses = await Promise.all(asked.map((name) => navigator.permissions.query({ name })));
  return asked.filter((_, index) => statuses[index].state === "prompt");
}

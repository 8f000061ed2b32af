/**
 * Keeps from the page the resize events that come only of the pixel ratio, which goes and returns with each command.
 * Many lists close at one.
 * @param {number} ratio the emulated one
 */
(ratio) => {
  const world = /** @type {{emulated?: {ratio: number, size?: string}}} */ (globalThis);
  const isInstalled = Object.hasOwn(world, "emulated");
  if (world.emulated?.ratio !== ratio) world.emulated = { ratio };
  if (isInstalled) return;
  const isNewSize = () => {
    const { emulated = { ratio } } = world;
    const before = emulated.size;
    emulated.size = `${innerWidth}x${innerHeight}`;
    return emulated.size !== before;
  };
  addEventListener("DOMContentLoaded", isNewSize);
  addEventListener("resize", (event) => {
    if (event.isTrusted && !isNewSize()) event.stopImmediatePropagation();
  }, { capture: true });
};

// Confirms raw mouse events, which are aimed at a point and not at an element.

let mouseArrived = false;

ops.expectMouse = () => {
  mouseArrived = false;
  listenDuringAction(["pointermove", "pointerdown", "pointerup", "wheel"], (/** @type {Event} */ event) => (mouseArrived ||= event.isTrusted));
};

ops.mouseLanded = async () => {
  // A wheel event is acknowledged before the page has it.
  for (let frames = 0; !mouseArrived && frames < 5; frames++) await nextFrame();
  if (!mouseArrived) throw new Refusal("not_delivered", "the page did not get the mouse event", { lasting: true, hint: "tabwire screenshot" });
};

ops.viewportMiddle = () => ({ x: Math.round(innerWidth / 2), y: Math.round(innerHeight / 2) });

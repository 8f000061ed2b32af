import { DndContext } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import Sortable from "sortablejs";
import { each, explore, imperative } from "../explorer.jsx";

document.head.insertAdjacentHTML("beforeend", "<style>.card { padding: 10px; margin: 4px; border: 1px solid; background: white; cursor: grab }</style>");

const sortable = (settings, style = "") => imperative(
  ({ options }) => `<div style="${style}">${each(options, (name) => `<div class="card" data-id="${name}">${name}</div>`)}</div>`,
  ({ firstChild }, { changed }) => {
    const list = Sortable.create(firstChild, { animation: 150, onEnd: changed, ...settings });
    return { get: () => list.toArray(), put: (names) => list.sort(names, true) };
  },
);

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  return <div ref={setNodeRef} className="card" style={{ transition, transform: CSS.Transform.toString(transform) }} {...attributes} {...listeners}>{id}</div>;
}

explore({
  sortablejs: ["order", sortable({})],
  // SortableJS takes any point right of a row's last item for its end, so nobody could sort one that runs right to left.
  sortablejsRow: ["order", sortable({}, "display: flex; direction: ltr")],
  sortablejsPointer: ["order", sortable({ forceFallback: true })],
  dndKit: ["order", ({ value, set }) => (
    <DndContext onDragEnd={({ active, over }) => over && set(arrayMove(value, value.indexOf(active.id), value.indexOf(over.id)))}>
      <SortableContext items={value}>{value.map((id) => <Card key={id} id={id} />)}</SortableContext>
    </DndContext>
  )],
});

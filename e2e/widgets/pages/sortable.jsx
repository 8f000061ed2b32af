import { DndContext } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { useEffect, useRef } from "react";
import Sortable from "sortablejs";
import { mount } from "../app.jsx";

const row = { padding: 12, margin: 4, width: 200, border: "1px solid", background: "white" };
const chores = ["Wash", "Dry", "Iron", "Fold"];

/** SortableJS uses HTML5 drag and drop. */
function Chores({ onOrder }) {
  const list = useRef(null);
  useEffect(() => {
    const sortable = Sortable.create(list.current, { animation: 150, onEnd: () => onOrder(sortable.toArray()) });
    return () => sortable.destroy();
  }, []);
  return <div id="sortablejs" ref={list}>{chores.map((name) => <div key={name} data-id={name} style={row}>{name}</div>)}</div>;
}

/** dnd-kit follows pointer events. */
function Step({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { ...row, transition, transform: CSS.Transform.toString(transform) };
  return <div ref={setNodeRef} style={style} {...attributes} {...listeners}>{id}</div>;
}

function Page({ state: { dndkit }, set }) {
  const drop = ({ active, over }) => over && set({ dndkit: arrayMove(dndkit, dndkit.indexOf(active.id), dndkit.indexOf(over.id)) });
  return (
    <>
      <Chores onOrder={(sortablejs) => set({ sortablejs })} />
      <hr />
      <DndContext onDragEnd={drop}>
        <SortableContext items={dndkit}><div id="dndkit">{dndkit.map((id) => <Step key={id} id={id} />)}</div></SortableContext>
      </DndContext>
    </>
  );
}

mount(Page, { sortablejs: chores, dndkit: ["Plan", "Build", "Test", "Ship"] });

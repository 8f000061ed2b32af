import Select from "react-select";
import AsyncSelect from "react-select/async";
import { mount } from "../app.jsx";

const options = (...names) => names.map((label) => ({ label, value: label.toLowerCase() }));
const colours = options("Blue", "Dark blue", "Green", "Red");
const people = options("Ada", "Adam", "Grace");
const search = (text) =>
  new Promise((resolve) => setTimeout(resolve, 300, people.filter(({ label }) => label.startsWith(text))));

function Page({ set }) {
  return (
    <div style={{ width: 360 }}>
      <label htmlFor="colour">Colour</label>
      <Select inputId="colour" options={colours} onChange={({ value }) => set({ colour: value })} />
      <label htmlFor="palette">Palette</label>
      <Select inputId="palette" isMulti options={colours} onChange={(all) => set({ palette: all.map(({ value }) => value) })} />
      <label htmlFor="owner">Owner</label>
      <AsyncSelect inputId="owner" loadOptions={search} onChange={({ value }) => set({ owner: value })} />
      <label htmlFor="trim">Trim</label>
      <Select inputId="trim" isSearchable={false} options={colours} onChange={({ value }) => set({ trim: value })} />
    </div>
  );
}

mount(Page, { colour: "", palette: [], owner: "", trim: "" });

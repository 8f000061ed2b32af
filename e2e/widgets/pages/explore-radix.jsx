import * as Checkbox from "@radix-ui/react-checkbox";
import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Radio from "@radix-ui/react-radio-group";
import * as Select from "@radix-ui/react-select";
import * as Slider from "@radix-ui/react-slider";
import * as Switch from "@radix-ui/react-switch";
import ReactSelect from "react-select";
import { dir } from "../explorer-app.js";
import { explore } from "../explorer.jsx";

const box = { display: "inline-block", width: 24, height: 24, border: "1px solid" };
const panel = { background: "white", border: "1px solid" };
const withLabel = (draw) => (c) => <><label htmlFor={c.id}>{c.label}</label> {draw(c)}</>;
const option = (name) => ({ value: name, label: name });
const listed = (c) => ({ inputId: c.id, isRtl: dir === "rtl", options: c.options.map(option) });

explore({
  select: ["choice", withLabel((c) => (
    <Select.Root dir={dir} value={c.value} onValueChange={c.set}>
      <Select.Trigger id={c.id}><Select.Value /></Select.Trigger>
      <Select.Portal>
        <Select.Content style={panel}>
          <Select.Viewport>{c.options.map((name) => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}</Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  ))],
  checkbox: ["toggle", withLabel((c) => (
    <Checkbox.Root id={c.id} style={box} checked={c.value} onCheckedChange={c.set}><Checkbox.Indicator>✓</Checkbox.Indicator></Checkbox.Root>
  ))],
  switch: ["toggle", withLabel((c) => <Switch.Root id={c.id} style={box} checked={c.value} onCheckedChange={c.set} />)],
  radios: ["radio", (c) => (
    <Radio.Root dir={dir} aria-label={c.label} value={c.value} onValueChange={c.set}>
      {c.options.map((name) => <label key={name}><Radio.Item value={name} style={box}><Radio.Indicator>•</Radio.Indicator></Radio.Item>{name}</label>)}
    </Radio.Root>
  )],
  slider: ["slider", (c) => (
    <Slider.Root dir={dir} style={{ position: "relative", display: "flex", height: 24 }} value={[c.value]} onValueChange={([value]) => c.set(value)}>
      <Slider.Track style={{ flexGrow: 1, background: "silver" }} />
      <Slider.Thumb aria-label={c.label} style={{ ...box, display: "block" }} />
    </Slider.Root>
  )],
  menu: ["menu", (c) => (
    <Menu.Root dir={dir}>
      <Menu.Trigger>{c.label}</Menu.Trigger>
      <Menu.Portal><Menu.Content style={panel}>{c.options.map((name) => <Menu.Item key={name} onSelect={() => c.set(name)}>{name}</Menu.Item>)}</Menu.Content></Menu.Portal>
    </Menu.Root>
  )],
  reactSelect: ["choice", withLabel((c) => <ReactSelect {...listed(c)} value={option(c.value)} onChange={({ value }) => c.set(value)} />)],
  reactSelectPlain: ["choice", withLabel((c) => <ReactSelect {...listed(c)} isSearchable={false} value={option(c.value)} onChange={({ value }) => c.set(value)} />)],
  reactSelectMulti: ["additions", withLabel((c) => (
    <ReactSelect {...listed(c)} isMulti value={c.value.map(option)} onChange={(chosen) => c.set(chosen.map(({ value }) => value))} />
  ))],
});

import { parseDate, toCalendar, GregorianCalendar } from "@internationalized/date";
import * as A from "react-aria-components";
import { locale } from "../explorer-app.js";
import { explore } from "../explorer.jsx";

// The library is unstyled, so this is the least that draws its parts.
document.head.insertAdjacentHTML("beforeend", `<style>
  .react-aria-Popover { background: white; border: 1px solid; overflow: auto }
  .react-aria-Checkbox, .react-aria-Switch, .react-aria-Radio { display: flex; gap: 8px; position: relative }
  .mark { width: 18px; height: 18px; border: 1px solid }
  [data-selected] > .mark, [role=option][data-selected], .react-aria-CalendarCell[data-selected], [role=tab][data-selected] { background: plum }
  .react-aria-SliderTrack { height: 20px; background: silver }
  .react-aria-SliderThumb { width: 20px; height: 20px; top: 50%; background: purple }
  .react-aria-Group, .react-aria-TabList { display: flex; gap: 8px }
  .react-aria-CalendarCell { padding: 4px }
  .react-aria-CalendarCell[data-outside-month] { display: none }
</style>`);

const mark = <div className="mark" />;
const items = (options) => options.map((name) => <A.ListBoxItem key={name} id={name}>{name}</A.ListBoxItem>);
const segments = <A.DateInput>{(segment) => <A.DateSegment segment={segment} />}</A.DateInput>;
const calendar = (
  <>
    <header><A.Button slot="previous">◀</A.Button><A.Heading /><A.Button slot="next">▶</A.Button></header>
    <A.CalendarGrid>{(date) => <A.CalendarCell date={date} />}</A.CalendarGrid>
  </>
);
const dated = ({ value, set }) => ({
  value: value ? parseDate(value) : null,
  onChange: (date) => set(date ? toCalendar(date, new GregorianCalendar()).toString() : ""),
});

explore({
  text: ["text", (c) => <A.TextField value={c.value} onChange={c.set}><A.Label>{c.label}</A.Label><A.Input /></A.TextField>],
  number: ["number", (c) => (
    <A.NumberField value={c.value ?? NaN} onChange={(value) => c.set(Number.isNaN(value) ? null : value)}>
      <A.Label>{c.label}</A.Label>
      <A.Group><A.Button slot="decrement">-</A.Button><A.Input /><A.Button slot="increment">+</A.Button></A.Group>
    </A.NumberField>
  )],
  checkbox: ["toggle", (c) => <A.Checkbox isSelected={c.value} onChange={c.set}>{mark}{c.label}</A.Checkbox>],
  switch: ["toggle", (c) => <A.Switch isSelected={c.value} onChange={c.set}>{mark}{c.label}</A.Switch>],
  toggleButton: ["toggle", (c) => <A.ToggleButton isSelected={c.value} onChange={c.set}>{c.label}</A.ToggleButton>],
  radios: ["radio", (c) => (
    <A.RadioGroup value={c.value} onChange={c.set}>
      <A.Label>{c.label}</A.Label>
      {c.options.map((name) => <A.Radio key={name} value={name}>{mark}{name}</A.Radio>)}
    </A.RadioGroup>
  )],
  checkboxes: ["checkboxes", (c) => (
    <A.CheckboxGroup value={c.value} onChange={c.set}>
      <A.Label>{c.label}</A.Label>
      {c.options.map((name) => <A.Checkbox key={name} value={name}>{mark}{name}</A.Checkbox>)}
    </A.CheckboxGroup>
  )],
  slider: ["slider", (c) => (
    <A.Slider value={c.value} onChange={c.set}><A.Label>{c.label}</A.Label> <A.SliderOutput /><A.SliderTrack><A.SliderThumb /></A.SliderTrack></A.Slider>
  )],
  select: ["choice", (c) => (
    <A.Select value={c.value} onChange={c.set}>
      <A.Label>{c.label}</A.Label>
      <A.Button><A.SelectValue /><span aria-hidden>▼</span></A.Button>
      <A.Popover><A.ListBox>{items(c.options)}</A.ListBox></A.Popover>
    </A.Select>
  )],
  comboBox: ["choice", (c) => (
    <A.ComboBox value={c.value} onChange={c.set}>
      <A.Label>{c.label}</A.Label>
      <A.Input /><A.Button>▼</A.Button>
      <A.Popover><A.ListBox>{items(c.options)}</A.ListBox></A.Popover>
    </A.ComboBox>
  )],
  listBox: ["choices", (c) => (
    <A.ListBox aria-label={c.label} selectionMode="multiple" selectedKeys={c.value} onSelectionChange={(keys) => c.set([...keys])}>{items(c.options)}</A.ListBox>
  )],
  dateField: ["date", (c) => <A.DateField {...dated(c)}><A.Label>{c.label}</A.Label>{segments}</A.DateField>],
  datePicker: ["calendar", (c) => (
    <A.DatePicker {...dated(c)}>
      <A.Label>{c.label}</A.Label>
      <A.Group>{segments}<A.Button>▼</A.Button></A.Group>
      <A.Popover><A.Dialog><A.Calendar>{calendar}</A.Calendar></A.Dialog></A.Popover>
    </A.DatePicker>
  )],
  menu: ["menu", (c) => (
    <A.MenuTrigger>
      <A.Button>{c.label}</A.Button>
      <A.Popover><A.Menu onAction={(name) => c.set(name)}>{c.options.map((name) => <A.MenuItem key={name} id={name}>{name}</A.MenuItem>)}</A.Menu></A.Popover>
    </A.MenuTrigger>
  )],
  tabs: ["tabs", (c) => (
    <A.Tabs selectedKey={c.value} onSelectionChange={c.set}>
      <A.TabList aria-label={c.label}>{c.options.map((name) => <A.Tab key={name} id={name}>{name}</A.Tab>)}</A.TabList>
      {c.options.map((name, index) => <A.TabPanel key={name} id={name}>{index}</A.TabPanel>)}
    </A.Tabs>
  )],
  button: ["button", (c) => <A.Button onPress={() => c.set(c.value + 1)}>{c.label}</A.Button>],
}, ({ children }) => <A.I18nProvider locale={locale}>{children}</A.I18nProvider>);

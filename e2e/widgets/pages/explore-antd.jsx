import { AutoComplete, Button, Checkbox, ConfigProvider, DatePicker, Dropdown, Form, Input, InputNumber, Radio, Segmented, Select, Slider, Switch, Tabs } from "antd";
import ar from "antd/es/locale/ar_EG";
import de from "antd/es/locale/de_DE";
import en from "antd/es/locale/en_US";
import fr from "antd/es/locale/fr_FR";
import he from "antd/es/locale/he_IL";
import ja from "antd/es/locale/ja_JP";
import ru from "antd/es/locale/ru_RU";
import th from "antd/es/locale/th_TH";
import { toDayjs, toISO } from "../dayjs-locales.js";
import { dir, language } from "../explorer-app.js";
import { explore } from "../explorer.jsx";

const item = (draw) => (c) => <Form.Item label={c.label} htmlFor={c.id} layout="vertical" style={{ margin: 0 }}>{draw(c)}</Form.Item>;
const bound = (c) => ({ id: c.id, value: c.value, onChange: (value) => c.set(value) });
const byEvent = (c) => ({ id: c.id, value: c.value, onChange: (event) => c.set(event.target.value) });
const listed = (c) => ({ ...bound(c), options: c.options.map((name) => ({ value: name, label: name })) });
const keyed = (c) => c.options.map((name, index) => ({ key: name, label: name, children: index }));

explore({
  input: ["text", item((c) => <Input allowClear {...byEvent(c)} />)],
  autoComplete: ["text", item((c) => <AutoComplete showSearch={{ filterOption: true }} {...listed(c)} />)],
  number: ["number", item((c) => <InputNumber {...bound(c)} />)],
  checkbox: ["toggle", (c) => <Checkbox checked={c.value} onChange={(event) => c.set(event.target.checked)}>{c.label}</Checkbox>],
  switch: ["toggle", item((c) => <Switch {...bound(c)} />)],
  radios: ["radio", item((c) => <Radio.Group options={c.options} {...byEvent(c)} />)],
  radioButtons: ["radio", item((c) => <Radio.Group optionType="button" options={c.options} {...byEvent(c)} />)],
  segmented: ["radio", item((c) => <Segmented {...listed(c)} />)],
  checkboxes: ["checkboxes", item((c) => <Checkbox.Group {...listed(c)} />)],
  slider: ["slider", item((c) => <Slider {...bound(c)} />)],
  select: ["choice", item((c) => <Select {...listed(c)} />)],
  searchSelect: ["choice", item((c) => <Select showSearch {...listed(c)} />)],
  multiSelect: ["choices", item((c) => <Select mode="multiple" {...listed(c)} />)],
  datePicker: ["calendar", item((c) => <DatePicker id={c.id} value={toDayjs(c.value)} onChange={(date) => c.set(toISO(date))} />)],
  dropdown: ["menu", (c) => (
    <Dropdown trigger={["click"]} menu={{ items: c.options.map((name) => ({ key: name, label: name })), onClick: ({ key }) => c.set(key) }}>
      <Button aria-haspopup="menu">{c.label}</Button>
    </Dropdown>
  )],
  tabs: ["tabs", (c) => <Tabs activeKey={c.value} onChange={c.set} items={keyed(c)} />],
  button: ["button", (c) => <Button onClick={() => c.set(c.value + 1)}>{c.label}</Button>],
}, ({ children }) => <ConfigProvider direction={dir} locale={{ ar, de, en, fr, he, ja, ru, th }[language]}>{children}</ConfigProvider>);

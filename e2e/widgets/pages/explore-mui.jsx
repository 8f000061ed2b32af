import {
  Autocomplete, Checkbox, createTheme, FormControl, FormControlLabel, FormLabel, MenuItem, Radio, RadioGroup, Slider, Switch, Tab, Tabs,
  TextField, ThemeProvider, ToggleButton,
} from "@mui/material";
import { DateField, DesktopDatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { deDE, enUS, frFR, heIL, jaJP, ruRU } from "@mui/x-date-pickers/locales";
import { toDayjs, toISO } from "../dayjs-locales.js";
import { dir, language } from "../explorer-app.js";
import { explore } from "../explorer.jsx";

const field = (c) => ({ label: c.label, fullWidth: true, value: c.value, onChange: (event) => c.set(event.target.value) });
const bound = (c) => ({ value: c.value, onChange: (_, value) => c.set(value) });
const flag = (c) => ({ checked: c.value, onChange: (_, on) => c.set(on) });
const items = (c) => c.options.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>);
const completed = (c) => ({ ...bound(c), options: c.options, renderInput: (props) => <TextField {...props} label={c.label} /> });
const dated = (c) => ({ label: c.label, value: toDayjs(c.value), onChange: (date) => c.set(toISO(date)) });
const theme = createTheme({ direction: dir }, { de: deDE, fr: frFR, he: heIL, ja: jaJP, ru: ruRU }[language] ?? enUS);

explore({
  text: ["text", (c) => <TextField {...field(c)} />],
  checkbox: ["toggle", (c) => <FormControlLabel label={c.label} control={<Checkbox {...flag(c)} />} />],
  switch: ["toggle", (c) => <FormControlLabel label={c.label} control={<Switch {...flag(c)} />} />],
  toggleButton: ["toggle", (c) => <ToggleButton value="on" selected={c.value} onChange={() => c.set(!c.value)}>{c.label}</ToggleButton>],
  radios: ["radio", (c) => (
    <FormControl>
      <FormLabel id={c.id}>{c.label}</FormLabel>
      <RadioGroup row aria-labelledby={c.id} {...bound(c)}>
        {c.options.map((name) => <FormControlLabel key={name} value={name} label={name} control={<Radio />} />)}
      </RadioGroup>
    </FormControl>
  )],
  slider: ["slider", (c) => <Slider aria-label={c.label} {...bound(c)} />],
  select: ["choice", (c) => <TextField select {...field(c)}>{items(c)}</TextField>],
  multiSelect: ["choices", (c) => <TextField select slotProps={{ select: { multiple: true } }} {...field(c)}>{items(c)}</TextField>],
  autocomplete: ["choice", (c) => <Autocomplete {...completed(c)} />],
  multiAutocomplete: ["choices", (c) => <Autocomplete multiple {...completed(c)} />],
  dateField: ["date", (c) => <DateField {...dated(c)} />],
  datePicker: ["calendar", (c) => <DesktopDatePicker {...dated(c)} />],
  tabs: ["tabs", (c) => <Tabs {...bound(c)}>{c.options.map((name) => <Tab key={name} label={name} value={name} />)}</Tabs>],
}, ({ children }) => (
  <ThemeProvider theme={theme}><LocalizationProvider dateAdapter={AdapterDayjs} adapterLocale={language}>{children}</LocalizationProvider></ThemeProvider>
));

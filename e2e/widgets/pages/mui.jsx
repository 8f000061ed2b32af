import {
  Autocomplete, Button, Checkbox, Dialog, DialogActions, DialogTitle, FormControl, FormControlLabel, FormLabel,
  Menu, MenuItem, Radio, RadioGroup, Slider, Snackbar, Stack, SvgIcon, Switch, Tab, Tabs, TextField,
} from "@mui/material";
import { useState } from "react";
import { mount } from "../app.jsx";

const cities = ["Lima", "Lisbon", "Lisburn", "London", "New York", "York"];
const items = (names) => names.map((name) => <MenuItem key={name} value={name.toLowerCase()}>{name}</MenuItem>);
const caret = <SvgIcon><path d="M7.4 8.6 12 13.2l4.6-4.6L18 10l-6 6-6-6z" /></SvgIcon>;
const arrow = <SvgIcon><path d="M16 11H4v2h12v3l4-4-4-4z" /></SvgIcon>;

function Fields({ state, set }) {
  const text = (key) => ({ value: state[key], onChange: (event) => set({ [key]: event.target.value }) });
  const flag = (key) => ({ checked: state[key], onChange: (_, on) => set({ [key]: on }) });
  const choice = (key) => ({ value: state[key], onChange: (_, value) => set({ [key]: value }) });
  return (
    <>
      <TextField label="Name" {...text("name")} />
      <TextField label="Notes" multiline {...text("notes")} />
      <TextField label="Size" select {...text("size")}>{items(["Small", "Medium", "Large"])}</TextField>
      <TextField label="Toppings" select slotProps={{ select: { multiple: true } }} {...text("toppings")}>
        {items(["Basil", "Olives", "Onion"])}
      </TextField>
      <Autocomplete options={cities} {...choice("city")} renderInput={(props) => <TextField {...props} label="City" />} />
      <Autocomplete multiple options={cities} {...choice("stops")} renderInput={(props) => <TextField {...props} label="Stops" />} />
      <FormControlLabel label="Gift wrap" control={<Checkbox {...flag("wrap")} />} />
      <FormControlLabel label="Alerts" control={<Switch {...flag("alerts")} />} />
      <FormControl>
        <FormLabel id="speed">Delivery</FormLabel>
        <RadioGroup row aria-labelledby="speed" {...choice("delivery")}>
          <FormControlLabel value="post" label="By post" control={<Radio />} />
          <FormControlLabel value="courier" label="By courier" control={<Radio />} />
        </RadioGroup>
      </FormControl>
      <Slider aria-label="Volume" {...choice("volume")} />
    </>
  );
}

function Page({ state, set }) {
  const [anchor, setAnchor] = useState(null);
  const [asking, setAsking] = useState(false);
  const act = (action) => () => {
    set({ action });
    setAnchor(null);
    setAsking(false);
  };
  return (
    <Stack spacing={1} sx={{ width: 420, m: 2 }}>
      <Tabs value={state.tab} onChange={(_, tab) => set({ tab })}>
        <Tab label="Order" value="order" />
        <Tab label="History" value="history" />
      </Tabs>
      {state.tab === "order" ? <Fields state={state} set={set} /> : <p>No earlier orders</p>}
      <Stack direction="row">
        <Button onClick={(event) => setAnchor(event.currentTarget)}>Actions</Button>
        <Button onClick={(event) => setAnchor(event.currentTarget)} endIcon={caret}>Order 7</Button>
        <Button onClick={() => setAsking(true)}>Delete</Button>
        <Button onClick={act("forward")} endIcon={arrow}>Forward</Button>
        <Button onClick={() => set({ saved: true })}>Save</Button>
      </Stack>
      <Menu anchorEl={anchor} open={anchor !== null} onClose={() => setAnchor(null)}>
        <MenuItem onClick={act("duplicate")}>Duplicate</MenuItem>
        <MenuItem onClick={act("archive")}>Archive</MenuItem>
      </Menu>
      <Dialog open={asking} onClose={() => setAsking(false)}>
        <DialogTitle>Delete this order?</DialogTitle>
        <DialogActions>
          <Button onClick={() => setAsking(false)}>Cancel</Button>
          <Button onClick={act("delete")}>Confirm</Button>
        </DialogActions>
      </Dialog>
      <Snackbar open={state.saved} message="Order saved" />
    </Stack>
  );
}

mount(Page, {
  name: "", notes: "", size: "small", toppings: [], city: null, stops: [], wrap: false, alerts: true,
  delivery: "post", volume: 30, tab: "order", action: "", saved: false,
});

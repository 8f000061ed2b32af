import { DesktopDatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import dayjs from "dayjs";
import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { useEffect, useRef } from "react";
import ReactDatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { mount } from "../app.jsx";

const iso = (date) => (date ? dayjs(date).format("YYYY-MM-DD") : "");

function Flatpickr({ value, onValue }) {
  const input = useRef(null);
  useEffect(() => {
    const options = { defaultDate: dayjs(value).toDate(), dateFormat: "d.m.Y", disable: ["25.12.2031"] };
    const picker = flatpickr(input.current, { ...options, onChange: ([date]) => onValue(iso(date)) });
    return () => picker.destroy();
  }, []);
  return <label>Arrival <input ref={input} /></label>;
}

function Page({ state, set }) {
  const picker = (key) => ({ selected: dayjs(state[key]).toDate(), onChange: (date) => set({ [key]: iso(date) }) });
  return (
    <div style={{ display: "grid", gap: 16, width: 360, marginLeft: 120 }}>
      <Flatpickr value={state.arrival} onValue={(arrival) => set({ arrival })} />
      <div><label htmlFor="departure">Departure </label><ReactDatePicker id="departure" {...picker("departure")} /></div>
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DesktopDatePicker label="Birthday" defaultValue={dayjs("2031-06-15")} onChange={(date) => set({ birthday: iso(date) })} />
      </LocalizationProvider>
      <div id="inline"><ReactDatePicker inline {...picker("meeting")} /></div>
    </div>
  );
}

mount(Page, { arrival: "2031-06-15", departure: "2031-06-15", birthday: "2031-06-15", meeting: "2031-06-15" });

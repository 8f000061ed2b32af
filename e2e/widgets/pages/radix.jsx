import * as Checkbox from "@radix-ui/react-checkbox";
import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Radio from "@radix-ui/react-radio-group";
import * as Select from "@radix-ui/react-select";
import * as Slider from "@radix-ui/react-slider";
import * as Switch from "@radix-ui/react-switch";
import { mount } from "../app.jsx";

const box = { display: "block", width: 20, height: 20, border: "1px solid" };
const panel = { background: "white", border: "1px solid" };

function Page({ state, set }) {
  return (
    <form style={{ display: "grid", gap: 12, width: 300 }}>
      <Select.Root value={state.fruit} onValueChange={(fruit) => set({ fruit })}>
        <Select.Trigger aria-label="Fruit"><Select.Value placeholder="Choose" /></Select.Trigger>
        <Select.Portal>
          <Select.Content style={panel}>
            <Select.Viewport>
              {["Apple", "Fig", "Plum", "Quince"].map((name) => (
                <Select.Item key={name} value={name.toLowerCase()} disabled={name === "Quince"}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <label htmlFor="terms">Accept terms</label>
      <Checkbox.Root id="terms" style={box} checked={state.terms} onCheckedChange={(terms) => set({ terms })}>
        <Checkbox.Indicator>✓</Checkbox.Indicator>
      </Checkbox.Root>
      <Switch.Root aria-label="Dark mode" style={box} checked={state.dark} onCheckedChange={(dark) => set({ dark })} />
      <Radio.Root aria-label="Density" value={state.density} onValueChange={(density) => set({ density })}>
        <Radio.Item value="roomy" aria-label="Roomy" style={box} />
        <Radio.Item value="tight" aria-label="Tight" style={box} />
      </Radio.Root>
      <Slider.Root style={{ position: "relative", display: "flex", height: 20 }} step={5}
        value={[state.zoom]} onValueChange={([zoom]) => set({ zoom })}>
        <Slider.Track style={{ flexGrow: 1, background: "silver" }} />
        <Slider.Thumb aria-label="Zoom" style={box} />
      </Slider.Root>
      <Menu.Root>
        <Menu.Trigger>Options</Menu.Trigger>
        <Menu.Portal>
          <Menu.Content style={panel}>
            <Menu.Item onSelect={() => set({ action: "rename" })}>Rename</Menu.Item>
            <Menu.Item onSelect={() => set({ action: "share" })}>Share</Menu.Item>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
    </form>
  );
}

mount(Page, { fruit: "", terms: false, dark: false, density: "roomy", zoom: 50, action: "" });

import * as Checkbox from "@radix-ui/react-checkbox";
import { Label } from "@radix-ui/react-label";
import * as Select from "@radix-ui/react-select";
import * as Switch from "@radix-ui/react-switch";
import { createRoot } from "react-dom/client";

const box = { width: 30, height: 20 };

function Choice({ id, items }) {
  return (
    <Select.Root name={id}>
      <Select.Trigger id={id}><Select.Value placeholder="Choose" /></Select.Trigger>
      <Select.Portal>
        <Select.Content position="popper" style={{ background: "white" }}>
          <Select.Viewport>
            {items.map((item) => <Select.Item key={item} value={item}><Select.ItemText>{item}</Select.ItemText></Select.Item>)}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

createRoot(document.getElementById("root")).render(
  <form>
    <p><Label htmlFor="room">Room<span aria-hidden="true"> *</span></Label> <Choice id="room" items={["Single", "Double"]} /></p>
    <p><Label>Board <Choice items={["Half", "Full"]} /></Label></p>
    <p><Label htmlFor="alerts">Alerts <span hidden>(beta)</span></Label> <Switch.Root id="alerts" style={box} /></p>
    <p><Label><Checkbox.Root style={box} /> Accept <span style={{ visibility: "hidden" }}>is required</span></Label></p>
    <p><Label htmlFor="news" className="optional">News</Label> <Switch.Root id="news" style={box} /></p>
  </form>,
);

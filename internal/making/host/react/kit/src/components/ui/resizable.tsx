import { GripVertical } from "lucide-react";
import { Panel, PanelGroup, PanelResizeHandle } from "react-resizable-panels";
import { compose, type Props, part } from "@/lib/kit/part";
import { center, focus } from "@/lib/kit/styles";

type Direction = "horizontal" | "vertical";
type Size = number | string;

const Group = part("resizable-panel-group", PanelGroup);
const Handle = part(
  "resizable-handle",
  PanelResizeHandle,
  `${center} ${focus} group/handle bg-border data-[panel-group-direction=horizontal]:w-px data-[panel-group-direction=vertical]:h-px`,
);
const percent = (size?: Size) => (typeof size === "string" ? Number.parseFloat(size) : size);

// `orientation` and sizes such as "25%" are the spellings of later versions of react-resizable-panels.
export const ResizablePanelGroup = compose<typeof Group, { direction?: Direction; orientation?: Direction }>(({ orientation = "horizontal", direction = orientation, ...props }, ref) => (
  <Group {...props} ref={ref} direction={direction} />
));

export const ResizablePanel = compose<typeof Panel, { defaultSize?: Size; minSize?: Size; maxSize?: Size }>(({ defaultSize, minSize, maxSize, ...props }, ref) => (
  <Panel data-slot="resizable-panel" {...props} ref={ref} defaultSize={percent(defaultSize)} minSize={percent(minSize)} maxSize={percent(maxSize)} />
));

export const ResizableHandle = ({ withHandle, ...props }: Props<typeof Handle> & { withHandle?: boolean }) => (
  <Handle {...props}>{withHandle && <GripVertical aria-hidden className="z-10 h-4 w-3 shrink-0 rounded-[3px] bg-border group-data-[panel-group-direction=vertical]/handle:rotate-90" />}</Handle>
);

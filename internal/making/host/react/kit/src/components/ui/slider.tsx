import { Range, Root, Thumb, Track } from "@radix-ui/react-slider";
import { useEffect, useState } from "react";
import { compose, part } from "@/lib/kit/part";
import { focus } from "@/lib/kit/styles";

const Rail = part("slider", Root, "relative flex w-full touch-none items-center select-none data-[disabled]:opacity-50 data-[orientation=vertical]:h-full data-[orientation=vertical]:min-h-40 data-[orientation=vertical]:w-4 data-[orientation=vertical]:flex-col");
const Knob = part("slider-thumb", Thumb, `${focus} block size-4 rounded-full border border-primary bg-background`);
const across = "rounded-full data-[orientation=horizontal]:h-1.5 data-[orientation=vertical]:w-1.5";

// The thumbs have the slider role but are out of the caller's reach, so they take the name meant for the root.
export const Slider = compose<typeof Root>(({ "aria-label": name, "aria-labelledby": labelledBy, ...props }, ref) => {
  const [label, setLabel] = useState<string | null>();
  useEffect(() => setLabel(props.id && document.querySelector(`label[for="${CSS.escape(props.id)}"]`)?.textContent));
  const thumbs = Array.from({ length: (props.value ?? props.defaultValue)?.length ?? 1 }, (_, index) => index);
  return (
    <Rail {...props} ref={ref}>
      <Track data-slot="slider-track" className={`${across} relative grow bg-primary/15`}>
        <Range data-slot="slider-range" className={`${across} absolute bg-primary`} />
      </Track>
      {thumbs.map((index) => (
        <Knob key={index} aria-labelledby={labelledBy} aria-label={`${name || label || "Value"}${thumbs.length > 1 ? ` ${index + 1}` : ""}`} />
      ))}
    </Rail>
  );
});

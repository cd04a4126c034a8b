import useEmbla, { type UseEmblaCarouselType } from "embla-carousel-react";
import { ArrowLeft, ArrowRight } from "lucide-react";
import { createContext, type KeyboardEvent, useContext, useEffect, useReducer } from "react";
import { Button } from "@/components/ui/button";
import { compose, part } from "@/lib/kit/part";
import { cn } from "@/lib/utils";

export type CarouselApi = UseEmblaCarouselType[1];
type Setup = Parameters<typeof useEmbla>;
type CarouselProps = { opts?: Setup[0]; plugins?: Setup[1]; orientation?: "horizontal" | "vertical"; setApi?: (api: CarouselApi) => void };

const State = createContext<{ viewport?: UseEmblaCarouselType[0]; api?: CarouselApi; vertical?: boolean }>({});
const Frame = part("carousel", "div", "relative", { role: "group", "aria-roledescription": "carousel" });

export const Carousel = compose<"div", CarouselProps>(({ opts, plugins, orientation, setApi, ...props }, ref) => {
  const vertical = orientation === "vertical";
  const [viewport, api] = useEmbla({ ...opts, axis: vertical ? "y" : "x" }, plugins);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    api?.on("select", redraw).on("reInit", redraw);
    return () => void api?.off("select", redraw).off("reInit", redraw);
  }, [api]);
  useEffect(() => {
    if (api) setApi?.(api);
  }, [api, setApi]);
  const onKeyDown = ({ key, target }: KeyboardEvent) => {
    if ((target as Element).matches("input, textarea")) return;
    if (key === (vertical ? "ArrowUp" : "ArrowLeft")) api?.scrollPrev();
    if (key === (vertical ? "ArrowDown" : "ArrowRight")) api?.scrollNext();
  };
  return (
    <State.Provider value={{ viewport, api, vertical }}>
      <Frame onKeyDown={onKeyDown} {...props} ref={ref} />
    </State.Provider>
  );
});

export const CarouselContent = compose<"div">(({ className, ...props }, ref) => {
  const { viewport, vertical } = useContext(State);
  return (
    <div ref={viewport} data-slot="carousel-content" className="overflow-hidden">
      <div {...props} ref={ref} className={cn(vertical ? "-mt-4 flex flex-col" : "-ml-4 flex", className)} />
    </div>
  );
});

const Slide = part("carousel-item", "div", "min-w-0 shrink-0 basis-full", { role: "group", "aria-roledescription": "slide" });

export const CarouselItem = compose<"div">(({ className, ...props }, ref) => <Slide {...props} ref={ref} className={cn(useContext(State).vertical ? "pt-4" : "pl-4", className)} />);

function arrow(way: "Prev" | "Next", name: string, Icon: typeof ArrowLeft, beside: string, over: string) {
  const Arrow = part(`carousel-${name.toLowerCase()}`, Button, "absolute rounded-full", { type: "button", variant: "outline", size: "icon-sm", "aria-label": `${name} slide`, children: <Icon aria-hidden /> });
  return compose<typeof Button>(({ className, ...props }, ref) => {
    const { api, vertical } = useContext(State);
    const place = vertical ? `${over} left-1/2 -translate-x-1/2 rotate-90` : `${beside} top-1/2 -translate-y-1/2`;
    return <Arrow disabled={!api?.[`canScroll${way}`]()} onClick={() => api?.[`scroll${way}`]()} {...props} ref={ref} className={cn(place, className)} />;
  });
}

export const CarouselPrevious = arrow("Prev", "Previous", ArrowLeft, "-left-12", "-top-12");
export const CarouselNext = arrow("Next", "Next", ArrowRight, "-right-12", "-bottom-12");

import { type ComponentType, createContext, type ReactElement, type ReactNode, useContext, useId } from "react";
import { ResponsiveContainer } from "recharts";
import { compose, part } from "@/lib/kit/part";
import { center, floating } from "@/lib/kit/styles";
import { cn } from "@/lib/utils";

export { Legend as ChartLegend, Tooltip as ChartTooltip } from "recharts";

export type ChartConfig = Record<string, { label?: ReactNode; icon?: ComponentType; color?: string; theme?: { light: string; dark: string } }>;

/** What recharts 2 and 3 both tell a tooltip or a legend about a series. */
type Entry = { name?: string | number; dataKey?: unknown; value?: unknown; color?: string; type?: string; payload?: Record<string, unknown> };
// biome-ignore lint/suspicious/noExplicitAny: callers' formatters know their own data
type Formatter = (...values: any[]) => ReactNode;

const Config = createContext<ChartConfig>({});
const Frame = part(
  "chart",
  "div",
  "flex aspect-video max-w-full justify-center text-xs [&_.recharts-tooltip-cursor]:opacity-40 [&_line[stroke='#ccc']]:stroke-border [&_text[fill='#666']]:fill-muted-foreground",
);

/** Declares --color-KEY for each key of the config, inside the chart whose data-chart is `id`. */
export function ChartStyle({ id, config }: { id: string; config: ChartConfig }) {
  const rule = (scope: string, scheme: "light" | "dark") => {
    const colors = Object.entries(config).map(([key, { theme, color }]) => [CSS.escape(`--color-${key}`), theme?.[scheme] ?? color]);
    return `${scope}[data-chart="${CSS.escape(id)}"]{${colors.flatMap(([name, color]) => (color ? `${name}:${color}` : [])).join(";")}}`;
  };
  return <style>{rule("", "light") + rule(".dark ", "dark")}</style>;
}

export const ChartContainer = compose<"div", { config: ChartConfig; children: ReactElement; initialDimension?: { width: number; height: number } }>(
  ({ config = {}, children, initialDimension = { width: 320, height: 180 }, ...props }, ref) => {
    const unique = useId();
    const id = `chart-${props.id ?? unique}`;
    return (
      <Config.Provider value={config}>
        <Frame data-chart={id} {...props} ref={ref}>
          <ChartStyle id={id} config={config} />
          {/* Until Tailwind has styled the frame it has no size, at which recharts warns. */}
          <ResponsiveContainer initialDimension={initialDimension} minWidth={1} minHeight={1}>
            {children}
          </ResponsiveContainer>
        </Frame>
      </Config.Provider>
    );
  },
);

/** Finds the config for an entry: under the value that its data has at the first key, or under a key itself. */
function lookUp(config: ChartConfig, entry: Entry, ...keys: unknown[]) {
  for (const key of keys.filter((key) => key != null).map(String)) {
    const found = config[String(entry.payload?.[key] ?? (entry as Entry["payload"])?.[key])] ?? config[key];
    if (found) return found;
  }
}

const shown = (entries: readonly Entry[] = []) => entries.filter((entry) => entry.type !== "none").map((entry, index) => ({ entry, index }));
const swatches = { dot: "size-2.5", line: "h-3.5 w-1", dashed: "h-3.5 w-0 border-l-2 border-dashed !bg-transparent" };

function Swatch({ color, shape = "dot", icon: Icon }: { color?: string; shape?: keyof typeof swatches; icon?: ComponentType }) {
  return Icon ? <Icon /> : <span className={cn("shrink-0 rounded-[2px]", swatches[shape])} style={{ backgroundColor: color, borderColor: color }} />;
}

type ContentProps = { payload?: readonly Entry[]; className?: string; nameKey?: string };
type TooltipProps = ContentProps & {
  active?: boolean;
  label?: ReactNode;
  labelKey?: string;
  labelClassName?: string;
  labelFormatter?: Formatter;
  formatter?: Formatter;
  color?: string;
  indicator?: keyof typeof swatches;
  hideLabel?: boolean;
  hideIndicator?: boolean;
};

export function ChartTooltipContent({ active, payload, label, labelKey, nameKey, labelFormatter, formatter, ...style }: TooltipProps) {
  const config = useContext(Config);
  if (!active || !payload?.length) return null;
  const [first] = payload;
  const title = labelKey || label == null ? lookUp(config, first, labelKey, first.dataKey)?.label : (config[String(label)]?.label ?? label);
  return (
    <div className={cn(floating, "grid min-w-32 gap-1 px-2.5 py-1.5 text-xs [:where(&)_svg]:size-3", style.className)}>
      {!style.hideLabel && <div className={cn("font-medium empty:hidden", style.labelClassName)}>{labelFormatter ? labelFormatter(title, payload) : title}</div>}
      {shown(payload).map(({ entry, index }) => {
        const series = lookUp(config, entry, nameKey, entry.name, entry.dataKey);
        return (
          <div key={index} className="flex flex-wrap items-center gap-2">
            {formatter ? (
              formatter(entry.value, entry.name, entry, index, entry.payload)
            ) : (
              <>
                {!style.hideIndicator && <Swatch color={style.color ?? (entry.payload?.fill as string) ?? entry.color} shape={style.indicator} icon={series?.icon} />}
                <span className="grow text-muted-foreground">{series?.label ?? entry.name}</span>
                <span className="font-medium tabular-nums">{entry.value?.toLocaleString()}</span>
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}

export function ChartLegendContent({ payload, className, nameKey, hideIcon, verticalAlign }: ContentProps & { hideIcon?: boolean; verticalAlign?: string }) {
  const config = useContext(Config);
  return (
    <div className={cn(center, "flex-wrap gap-x-4 gap-y-1 [:where(&)_svg]:size-3", verticalAlign === "top" ? "pb-3" : "pt-3", className)}>
      {shown(payload).map(({ entry, index }) => {
        const series = lookUp(config, entry, nameKey, entry.dataKey, entry.value);
        return (
          <div key={index} className="flex items-center gap-1.5">
            <Swatch color={entry.color} icon={hideIcon ? undefined : series?.icon} />
            {series?.label ?? String(entry.value ?? "")}
          </div>
        );
      })}
    </div>
  );
}

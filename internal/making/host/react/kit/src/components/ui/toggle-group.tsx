import { Item, Root } from "@radix-ui/react-toggle-group";
import { createContext, forwardRef, useContext } from "react";
import { toggleVariants } from "@/components/ui/toggle";
import { compose, type Props, part } from "@/lib/kit/part";
import { cn } from "@/lib/utils";

type Shared = typeof toggleVariants.defaults;

const Group = createContext<Shared>({});
const Member = part("toggle-group-item", Item, toggleVariants);

export const ToggleGroup = forwardRef<HTMLDivElement, Props<typeof Root> & Shared & { spacing?: number }>(({ variant, size, spacing, className, style, ...props }, ref) => (
  <Group.Provider value={{ variant, size }}>
    <Root
      data-slot="toggle-group"
      {...props}
      ref={ref}
      className={cn("flex w-fit items-center gap-1", props.orientation === "vertical" && "flex-col items-stretch", className)}
      style={{ gap: spacing && `${spacing / 4}rem`, ...style }}
    />
  </Group.Provider>
));

export const ToggleGroupItem = compose<typeof Member>(({ variant, size, ...props }, ref) => {
  const group = useContext(Group);
  return <Member {...props} ref={ref} variant={group.variant ?? variant} size={group.size ?? size} />;
});

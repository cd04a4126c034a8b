// Uses every module of the kit, in the way that models do.
import { Mail, Plus, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { Bar, BarChart, CartesianGrid, Pie, PieChart, XAxis } from "recharts";
import { Accordion, AccordionContent, AccordionItem, AccordionTrigger } from "@/components/ui/accordion";
import { AlertDialog, AlertDialogAction, AlertDialogCancel, AlertDialogContent, AlertDialogDescription, AlertDialogFooter, AlertDialogHeader, AlertDialogTitle, AlertDialogTrigger } from "@/components/ui/alert-dialog";
import { Alert, AlertDescription, AlertTitle } from "@/components/ui/alert";
import { AspectRatio } from "@/components/ui/aspect-ratio";
import { Avatar, AvatarFallback, AvatarImage } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { Breadcrumb, BreadcrumbEllipsis, BreadcrumbItem, BreadcrumbLink, BreadcrumbList, BreadcrumbPage, BreadcrumbSeparator } from "@/components/ui/breadcrumb";
import { ButtonGroup } from "@/components/ui/button-group";
import { Button, buttonVariants } from "@/components/ui/button";
import { Calendar } from "@/components/ui/calendar";
import { Card, CardAction, CardContent, CardDescription, CardFooter, CardHeader, CardTitle } from "@/components/ui/card";
import { Carousel, CarouselContent, CarouselItem, CarouselNext, CarouselPrevious } from "@/components/ui/carousel";
import { type ChartConfig, ChartContainer, ChartLegend, ChartLegendContent, ChartTooltip, ChartTooltipContent } from "@/components/ui/chart";
import { Checkbox } from "@/components/ui/checkbox";
import { Collapsible, CollapsibleContent, CollapsibleTrigger } from "@/components/ui/collapsible";
import { CommandDialog, CommandEmpty, CommandGroup, CommandInput, CommandItem, CommandList, CommandSeparator, CommandShortcut } from "@/components/ui/command";
import { ContextMenu, ContextMenuContent, ContextMenuItem, ContextMenuTrigger } from "@/components/ui/context-menu";
import { Dialog, DialogContent, DialogDescription, DialogFooter, DialogHeader, DialogTitle, DialogTrigger } from "@/components/ui/dialog";
import { Drawer, DrawerClose, DrawerContent, DrawerDescription, DrawerFooter, DrawerHeader, DrawerTitle, DrawerTrigger } from "@/components/ui/drawer";
import { DropdownMenu, DropdownMenuCheckboxItem, DropdownMenuContent, DropdownMenuItem, DropdownMenuLabel, DropdownMenuPortal, DropdownMenuRadioGroup, DropdownMenuRadioItem, DropdownMenuSeparator, DropdownMenuSub, DropdownMenuSubContent, DropdownMenuSubTrigger, DropdownMenuTrigger } from "@/components/ui/dropdown-menu";
import { Empty, EmptyDescription, EmptyHeader, EmptyMedia, EmptyTitle } from "@/components/ui/empty";
import { Field, FieldError, FieldGroup, FieldLabel, FieldLegend, FieldSeparator, FieldSet } from "@/components/ui/field";
import { Form, FormControl, FormDescription, FormField, FormItem, FormLabel, FormMessage } from "@/components/ui/form";
import { HoverCard, HoverCardContent, HoverCardTrigger } from "@/components/ui/hover-card";
import { InputGroup, InputGroupAddon, InputGroupButton, InputGroupInput } from "@/components/ui/input-group";
import { InputOTP, InputOTPGroup, InputOTPSeparator, InputOTPSlot } from "@/components/ui/input-otp";
import { Input } from "@/components/ui/input";
import { Item, ItemActions, ItemContent, ItemDescription, ItemMedia, ItemTitle } from "@/components/ui/item";
import { Kbd, KbdGroup } from "@/components/ui/kbd";
import { Label } from "@/components/ui/label";
import { Menubar, MenubarContent, MenubarItem, MenubarMenu, MenubarShortcut, MenubarTrigger } from "@/components/ui/menubar";
import { NativeSelect, NativeSelectOption } from "@/components/ui/native-select";
import { NavigationMenu, NavigationMenuContent, NavigationMenuItem, NavigationMenuLink, NavigationMenuList, NavigationMenuTrigger, navigationMenuTriggerStyle } from "@/components/ui/navigation-menu";
import { Pagination, PaginationContent, PaginationEllipsis, PaginationItem, PaginationLink, PaginationNext, PaginationPrevious } from "@/components/ui/pagination";
import { Popover, PopoverContent, PopoverTrigger } from "@/components/ui/popover";
import { Progress } from "@/components/ui/progress";
import { RadioGroup, RadioGroupItem } from "@/components/ui/radio-group";
import { ResizableHandle, ResizablePanel, ResizablePanelGroup } from "@/components/ui/resizable";
import { ScrollArea } from "@/components/ui/scroll-area";
import { Select, SelectContent, SelectGroup, SelectItem, SelectLabel, SelectSeparator, SelectTrigger, SelectValue } from "@/components/ui/select";
import { Separator } from "@/components/ui/separator";
import { Sheet, SheetContent, SheetDescription, SheetFooter, SheetHeader, SheetTitle, SheetTrigger } from "@/components/ui/sheet";
import { Sidebar, SidebarContent, SidebarGroup, SidebarGroupLabel, SidebarHeader, SidebarInset, SidebarMenu, SidebarMenuAction, SidebarMenuBadge, SidebarMenuButton, SidebarMenuItem, SidebarMenuSkeleton, SidebarMenuSub, SidebarMenuSubButton, SidebarMenuSubItem, SidebarProvider, SidebarRail, SidebarSeparator, SidebarTrigger } from "@/components/ui/sidebar";
import { Skeleton } from "@/components/ui/skeleton";
import { Slider } from "@/components/ui/slider";
import { toast as notify, Toaster as Sonner } from "@/components/ui/sonner";
import { Spinner } from "@/components/ui/spinner";
import { Switch } from "@/components/ui/switch";
import { Table, TableBody, TableCaption, TableCell, TableHead, TableHeader, TableRow } from "@/components/ui/table";
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/components/ui/tabs";
import { Textarea } from "@/components/ui/textarea";
import { ToastAction } from "@/components/ui/toast";
import { Toaster } from "@/components/ui/toaster";
import { ToggleGroup, ToggleGroupItem } from "@/components/ui/toggle-group";
import { Toggle } from "@/components/ui/toggle";
import { Tooltip, TooltipContent, TooltipProvider, TooltipTrigger } from "@/components/ui/tooltip";
import { useIsMobile } from "@/components/ui/use-mobile";
import { useToast } from "@/components/ui/use-toast";
import { cn } from "@/lib/utils";

const sales = [
  { month: "Jan", web: 1860, shop: 800 },
  { month: "Feb", web: 3050, shop: 2000 },
  { month: "Mar", web: 2370, shop: 1200 },
];
const shares = [
  { kind: "web", total: 7280, fill: "var(--color-web)" },
  { kind: "shop", total: 4000, fill: "var(--color-shop)" },
];
const config = { web: { label: "Web", color: "#2563eb" }, shop: { label: "Shop", theme: { light: "#0f766e", dark: "#5eead4" } } } satisfies ChartConfig;
const march = (day: number) => new Date(2026, 2, day);

function Panel({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Card className="mb-4 break-inside-avoid">
      <CardHeader>
        <CardTitle>{title}</CardTitle>
        <CardDescription>A line about it</CardDescription>
        <CardAction><Badge variant="secondary">New</Badge></CardAction>
      </CardHeader>
      <CardContent className="space-y-4">{children}</CardContent>
      <CardFooter className="text-xs">Updated today</CardFooter>
    </Card>
  );
}

function Signup() {
  const form = useForm({ defaultValues: { email: "" } });
  return (
    <Form {...form}>
      <form onSubmit={form.handleSubmit(() => {})} className="space-y-3">
        <FormField control={form.control} name="email" rules={{ required: "Enter an address" }} render={({ field }) => (
          <FormItem>
            <FormLabel>Email</FormLabel>
            <FormControl><Input placeholder="you@example.com" {...field} /></FormControl>
            <FormDescription>For receipts only.</FormDescription>
            <FormMessage />
          </FormItem>
        )} />
        <Button type="submit">Sign up</Button>
      </form>
    </Form>
  );
}

export default function Gallery() {
  const [day, setDay] = useState<Date | undefined>(march(12));
  const [palette, setPalette] = useState(false);
  const { toast } = useToast();
  return (
    <SidebarProvider>
      <Sidebar collapsible="icon">
        <SidebarHeader><SidebarMenuSkeleton showIcon /></SidebarHeader>
        <SidebarSeparator />
        <SidebarContent>
          <SidebarGroup>
            <SidebarGroupLabel>Shop</SidebarGroupLabel>
            <SidebarMenu>
              <SidebarMenuItem>
                <SidebarMenuButton asChild isActive tooltip="Orders"><a href="#orders"><Mail /><span>Orders</span></a></SidebarMenuButton>
                <SidebarMenuBadge>12</SidebarMenuBadge>
                <SidebarMenuSub><SidebarMenuSubItem><SidebarMenuSubButton href="#late">Late</SidebarMenuSubButton></SidebarMenuSubItem></SidebarMenuSub>
              </SidebarMenuItem>
              <SidebarMenuItem>
                <SidebarMenuButton><Search /><span>Stock</span></SidebarMenuButton>
                <SidebarMenuAction showOnHover aria-label="Add stock"><Plus /></SidebarMenuAction>
              </SidebarMenuItem>
            </SidebarMenu>
          </SidebarGroup>
        </SidebarContent>
        <SidebarRail />
      </Sidebar>
      <SidebarInset className="gap-4 p-4">
        <div className="flex flex-wrap items-center gap-3">
          <SidebarTrigger />
          <Separator orientation="vertical" className="h-4" />
          <h1 className="font-bold">Gallery{useIsMobile() && " (narrow)"}</h1>
          <Breadcrumb>
            <BreadcrumbList>
              <BreadcrumbItem><BreadcrumbLink href="#home">Home</BreadcrumbLink></BreadcrumbItem>
              <BreadcrumbSeparator />
              <BreadcrumbItem><BreadcrumbEllipsis /></BreadcrumbItem>
              <BreadcrumbItem><BreadcrumbPage>Orders</BreadcrumbPage></BreadcrumbItem>
            </BreadcrumbList>
          </Breadcrumb>
          <NavigationMenu>
            <NavigationMenuList>
              <NavigationMenuItem>
                <NavigationMenuTrigger>Products</NavigationMenuTrigger>
                <NavigationMenuContent><NavigationMenuLink href="#tea">Tea and coffee</NavigationMenuLink></NavigationMenuContent>
              </NavigationMenuItem>
              <NavigationMenuItem><NavigationMenuLink href="#help" className={navigationMenuTriggerStyle()}>Help</NavigationMenuLink></NavigationMenuItem>
            </NavigationMenuList>
          </NavigationMenu>
          <Menubar>
            <MenubarMenu>
              <MenubarTrigger>File</MenubarTrigger>
              <MenubarContent><MenubarItem>Print<MenubarShortcut>⌘P</MenubarShortcut></MenubarItem></MenubarContent>
            </MenubarMenu>
          </Menubar>
        </div>
        <div className="gap-4 md:columns-2 xl:columns-4">
          <Panel title="Buttons">
            <div className="flex flex-wrap items-center gap-2">
              {(["default", "secondary", "destructive", "outline", "ghost", "link"] as const).map((variant) => <Button key={variant} variant={variant}>{variant}</Button>)}
              <Button size="icon" aria-label="Add"><Plus className="h-6 w-6" /></Button>
              <Button disabled><Spinner />Saving</Button>
              <Button asChild className="bg-blue-700 bg-opacity-90 text-white"><a href="#blue">Blue</a></Button>
              <a href="#plain" className={cn(buttonVariants({ variant: "outline", size: "sm" }), "rounded-full")}>Anchor</a>
              <Badge>Paid</Badge><Badge variant="destructive">Late</Badge><Badge variant="outline">Draft</Badge>
              <ButtonGroup><Button variant="outline">Day</Button><Button variant="outline">Week</Button></ButtonGroup>
              <Toggle defaultPressed>Bold</Toggle>
              <ToggleGroup type="single" variant="outline" defaultValue="a"><ToggleGroupItem value="a">A</ToggleGroupItem><ToggleGroupItem value="b">B</ToggleGroupItem></ToggleGroup>
              <KbdGroup><Kbd>Ctrl</Kbd><Kbd>K</Kbd></KbdGroup>
            </div>
          </Panel>
          <Panel title="Overlays">
            <div className="flex flex-wrap gap-2">
              <Dialog>
                <DialogTrigger asChild><Button>Dialog</Button></DialogTrigger>
                <DialogContent className="sm:max-w-[425px]">
                  <DialogHeader><DialogTitle>Edit order</DialogTitle><DialogDescription>Changes apply at once.</DialogDescription></DialogHeader>
                  <DialogFooter showCloseButton><Button>Save</Button></DialogFooter>
                </DialogContent>
              </Dialog>
              <AlertDialog>
                <AlertDialogTrigger asChild><Button>Confirm</Button></AlertDialogTrigger>
                <AlertDialogContent>
                  <AlertDialogHeader><AlertDialogTitle>Delete it?</AlertDialogTitle><AlertDialogDescription>There is no undo.</AlertDialogDescription></AlertDialogHeader>
                  <AlertDialogFooter><AlertDialogCancel>Keep</AlertDialogCancel><AlertDialogAction variant="destructive">Delete</AlertDialogAction></AlertDialogFooter>
                </AlertDialogContent>
              </AlertDialog>
              <Sheet>
                <SheetTrigger asChild><Button>Sheet</Button></SheetTrigger>
                <SheetContent>
                  <SheetHeader><SheetTitle>Basket</SheetTitle><SheetDescription>Two items</SheetDescription></SheetHeader>
                  <SheetFooter><Button>Pay</Button></SheetFooter>
                </SheetContent>
              </Sheet>
              <Drawer>
                <DrawerTrigger asChild><Button>Drawer</Button></DrawerTrigger>
                <DrawerContent>
                  <DrawerHeader><DrawerTitle>Goal</DrawerTitle><DrawerDescription>Set it for today.</DrawerDescription></DrawerHeader>
                  <DrawerFooter><DrawerClose asChild><Button>Done</Button></DrawerClose></DrawerFooter>
                </DrawerContent>
              </Drawer>
              <DropdownMenu>
                <DropdownMenuTrigger asChild><Button>Menu</Button></DropdownMenuTrigger>
                <DropdownMenuContent align="start" className="w-48">
                  <DropdownMenuLabel inset>Account</DropdownMenuLabel>
                  <DropdownMenuItem><Mail />Write</DropdownMenuItem>
                  <DropdownMenuCheckboxItem checked>Notify</DropdownMenuCheckboxItem>
                  <DropdownMenuRadioGroup value="top"><DropdownMenuRadioItem value="top">Top</DropdownMenuRadioItem></DropdownMenuRadioGroup>
                  <DropdownMenuSeparator />
                  <DropdownMenuSub>
                    <DropdownMenuSubTrigger>Share</DropdownMenuSubTrigger>
                    <DropdownMenuPortal><DropdownMenuSubContent><DropdownMenuItem>Link</DropdownMenuItem></DropdownMenuSubContent></DropdownMenuPortal>
                  </DropdownMenuSub>
                  <DropdownMenuItem variant="destructive">Leave</DropdownMenuItem>
                </DropdownMenuContent>
              </DropdownMenu>
              <ContextMenu>
                <ContextMenuTrigger className="border p-1">Context</ContextMenuTrigger>
                <ContextMenuContent><ContextMenuItem inset>Back</ContextMenuItem></ContextMenuContent>
              </ContextMenu>
              <Popover><PopoverTrigger asChild><Button>Popover</Button></PopoverTrigger><PopoverContent>Opens at nine.</PopoverContent></Popover>
              <HoverCard><HoverCardTrigger href="#ada">Hover</HoverCardTrigger><HoverCardContent>Joined in May.</HoverCardContent></HoverCard>
              <Tooltip><TooltipTrigger asChild><Button>Tip</Button></TooltipTrigger><TooltipContent>Without a provider</TooltipContent></Tooltip>
              <TooltipProvider><Tooltip><TooltipTrigger>Hint</TooltipTrigger><TooltipContent>With one</TooltipContent></Tooltip></TooltipProvider>
              <Button onClick={() => toast({ title: "Not saved", description: "You are offline.", variant: "destructive", action: <ToastAction altText="Retry">Retry</ToastAction> })}>Toast</Button>
              <Button onClick={() => notify.success("Saved", { description: "Just now" })}>Sonner</Button>
              <Button onClick={() => setPalette(true)}>Palette</Button>
              <CommandDialog open={palette} onOpenChange={setPalette}>
                <CommandInput placeholder="Find" />
                <CommandList>
                  <CommandEmpty>Nothing found.</CommandEmpty>
                  <CommandGroup heading="Go to"><CommandItem><Mail />Inbox<CommandShortcut>⌘I</CommandShortcut></CommandItem></CommandGroup>
                  <CommandSeparator />
                  <CommandItem>Settings</CommandItem>
                </CommandList>
              </CommandDialog>
            </div>
          </Panel>
          <Panel title="Controls">
            <Signup />
            <div className="space-y-2"><Label htmlFor="note">Note</Label><Textarea id="note" /></div>
            <div className="space-y-2">
              <Label htmlFor="fruit">Fruit</Label>
              <Select>
                <SelectTrigger id="fruit"><SelectValue placeholder="Choose" /></SelectTrigger>
                <SelectContent>
                  <SelectGroup><SelectLabel>Sweet</SelectLabel><SelectItem value="fig"><Plus />Fig</SelectItem></SelectGroup>
                  <SelectSeparator />
                  {Array.from({ length: 60 }, (_, n) => `Lime ${n}`).map((name) => <SelectItem key={name} value={name}>{name}</SelectItem>)}
                </SelectContent>
              </Select>
            </div>
            <NativeSelect aria-label="Size"><NativeSelectOption>Small</NativeSelectOption></NativeSelect>
            <div className="flex items-center gap-2">
              <Checkbox id="terms" defaultChecked /><Label htmlFor="terms">Terms</Label>
              <Checkbox aria-label="Some" checked="indeterminate" />
              <Switch id="wifi" defaultChecked /><Label htmlFor="wifi">Wi-Fi</Label>
              <Switch aria-label="Sound" />
            </div>
            <RadioGroup defaultValue="post">
              {["post", "courier"].map((way) => <div key={way} className="flex items-center gap-2"><RadioGroupItem id={way} value={way} /><Label htmlFor={way}>{way}</Label></div>)}
            </RadioGroup>
            <Slider defaultValue={[20, 70]} />
            <Progress value={40} />
            <Progress value={140} className="h-3 [&>div]:bg-red-600" />
            <InputGroup>
              <InputGroupInput placeholder="Search" />
              <InputGroupAddon><Search /></InputGroupAddon>
              <InputGroupAddon align="inline-end"><InputGroupButton>Go</InputGroupButton></InputGroupAddon>
            </InputGroup>
            <InputOTP maxLength={3}>
              <InputOTPGroup><InputOTPSlot index={0} /><InputOTPSlot index={1} /></InputOTPGroup>
              <InputOTPSeparator />
              <InputOTPGroup><InputOTPSlot index={2} /></InputOTPGroup>
            </InputOTP>
            <FieldSet>
              <FieldLegend>Address</FieldLegend>
              <FieldGroup>
                <Field data-invalid><FieldLabel htmlFor="town">Town</FieldLabel><Input id="town" aria-invalid /><FieldError errors={[{ message: "Required" }]} /></Field>
                <FieldSeparator>or</FieldSeparator>
                <Field orientation="horizontal"><Checkbox id="same" /><FieldLabel htmlFor="same">Same as billing</FieldLabel></Field>
              </FieldGroup>
            </FieldSet>
          </Panel>
          <Panel title="Data">
            <Tabs defaultValue="open">
              <TabsList className="grid w-full grid-cols-2"><TabsTrigger value="open">Open</TabsTrigger><TabsTrigger value="done">Done</TabsTrigger></TabsList>
              <TabsContent value="open">
                <Table>
                  <TableCaption>Sales</TableCaption>
                  <TableHeader><TableRow><TableHead>Month</TableHead><TableHead className="text-right">Web</TableHead></TableRow></TableHeader>
                  <TableBody>{sales.map(({ month, web }) => <TableRow key={month}><TableCell>{month}</TableCell><TableCell className="text-right">{web}</TableCell></TableRow>)}</TableBody>
                </Table>
              </TabsContent>
              <TabsContent value="done" className="grid">None yet</TabsContent>
            </Tabs>
            <Tabs defaultValue="all"><TabsList variant="line"><TabsTrigger value="all">All</TabsTrigger><TabsTrigger value="mine">Mine</TabsTrigger></TabsList></Tabs>
            <ChartContainer config={config} className="h-[180px]">
              <BarChart data={sales}>
                <CartesianGrid vertical={false} />
                <XAxis dataKey="month" />
                <ChartTooltip content={<ChartTooltipContent />} />
                <ChartLegend content={<ChartLegendContent />} />
                <Bar dataKey="web" fill="var(--color-web)" isAnimationActive={false} />
                <Bar dataKey="shop" fill="var(--color-shop)" isAnimationActive={false} />
              </BarChart>
            </ChartContainer>
            <ChartContainer config={config}>
              <PieChart>
                <Pie data={shares} dataKey="total" nameKey="kind" isAnimationActive={false} />
                <ChartLegend content={<ChartLegendContent nameKey="kind" />} />
              </PieChart>
            </ChartContainer>
            <Pagination>
              <PaginationContent>
                <PaginationItem><PaginationPrevious href="#0" /></PaginationItem>
                <PaginationItem><PaginationLink href="#1" isActive>1</PaginationLink></PaginationItem>
                <PaginationItem><PaginationEllipsis /></PaginationItem>
                <PaginationItem><PaginationNext onClick={() => {}} /></PaginationItem>
              </PaginationContent>
            </Pagination>
          </Panel>
          <Panel title="Dates">
            <Calendar mode="single" defaultMonth={day} selected={day} onSelect={setDay} className="rounded-md border" />
            <Calendar mode="range" captionLayout="dropdown" hideNavigation defaultMonth={march(1)} selected={{ from: march(9), to: march(18) }} />
          </Panel>
          <Panel title="Content">
            <Alert><Mail /><AlertTitle>New mail</AlertTitle><AlertDescription>Two unread.</AlertDescription></Alert>
            <Alert variant="destructive"><AlertDescription>Payment failed.</AlertDescription></Alert>
            <Accordion type="single" collapsible defaultValue="Returns">
              {["Returns", "Delivery"].map((topic) => <AccordionItem key={topic} value={topic}><AccordionTrigger>{topic}</AccordionTrigger><AccordionContent>Within 30 days.</AccordionContent></AccordionItem>)}
            </Accordion>
            <Collapsible><CollapsibleTrigger>More</CollapsibleTrigger><CollapsibleContent>The rest</CollapsibleContent></Collapsible>
            <Item variant="outline">
              <ItemMedia><Avatar><AvatarImage src="" /><AvatarFallback>AL</AvatarFallback></Avatar></ItemMedia>
              <ItemContent><ItemTitle>Ada</ItemTitle><ItemDescription>Owner</ItemDescription></ItemContent>
              <ItemActions><Button size="sm" variant="outline">Call</Button></ItemActions>
            </Item>
            <Empty className="border">
              <EmptyHeader><EmptyMedia variant="icon"><Mail /></EmptyMedia><EmptyTitle>No mail</EmptyTitle><EmptyDescription>Check later.</EmptyDescription></EmptyHeader>
            </Empty>
            <ScrollArea className="h-16 rounded-md border p-2">{sales.map(({ month }) => <p key={month}>{month}</p>)}</ScrollArea>
            <Carousel className="mx-12">
              <CarouselContent>{sales.map(({ month }) => <CarouselItem key={month}><AspectRatio ratio={2} className="bg-muted p-2">{month}</AspectRatio></CarouselItem>)}</CarouselContent>
              <CarouselPrevious />
              <CarouselNext />
            </Carousel>
            <ResizablePanelGroup direction="horizontal" className="min-h-16 rounded-md border">
              <ResizablePanel defaultSize={30}>Left</ResizablePanel>
              <ResizableHandle withHandle />
              <ResizablePanel defaultSize="70%"><Skeleton className="m-4 h-4" /></ResizablePanel>
            </ResizablePanelGroup>
          </Panel>
        </div>
      </SidebarInset>
      <Toaster />
      <Sonner />
    </SidebarProvider>
  );
}

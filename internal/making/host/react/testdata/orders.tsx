import { Coffee, Package, TrendingUp } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardContent, CardHeader, CardTitle } from "@/components/ui/card";
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from "@/components/ui/table";

type Order = { id: string; tea: string; status: string; total: number };

export default function Orders({ data }: { data: { orders: Order[] } }) {
  const tiles = [
    { label: "Orders", value: data.orders.length, Icon: Package },
    { label: "Revenue", value: `$${data.orders.reduce((sum, order) => sum + order.total, 0)}`, Icon: TrendingUp },
    { label: "Teas", value: new Set(data.orders.map((order) => order.tea)).size, Icon: Coffee },
  ];
  return (
    <main className="mx-auto max-w-4xl space-y-6 p-6">
      <header className="flex items-center justify-between">
        <h1 className="text-2xl font-bold tracking-tight">Tea orders</h1>
        <Button>Export</Button>
      </header>
      <div className="grid gap-4 sm:grid-cols-3">
        {tiles.map(({ label, value, Icon }) => (
          <Card key={label}>
            <CardHeader>
              <CardTitle className="flex items-center gap-2 text-sm"><Icon className="size-4" /> {label}</CardTitle>
            </CardHeader>
            <CardContent className="text-3xl font-semibold">{value}</CardContent>
          </Card>
        ))}
      </div>
      {/* chart */}
      <Table>
        <TableHeader>
          <TableRow>{["Order", "Tea", "Status", "Total"].map((name) => <TableHead key={name}>{name}</TableHead>)}</TableRow>
        </TableHeader>
        <TableBody>
          {data.orders.map((order) => (
            <TableRow key={order.id}>
              <TableCell className="font-medium">{order.id}</TableCell>
              <TableCell>{order.tea}</TableCell>
              <TableCell><Badge variant="secondary">{order.status}</Badge></TableCell>
              <TableCell className="tabular-nums">${order.total}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </main>
  );
}

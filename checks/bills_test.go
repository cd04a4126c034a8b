package checks_test

import (
	"strings"
	"testing"
)

const invoiceData = `{"currency": "usd", "shipping_amount": 795, "tax_amount": 2168, "discount": 1500, "items": [
	{"name": "Team seat", "quantity": 4, "unit_amount": 2450}, {"name": "Extra storage", "quantity": 2, "unit_amount": 1199},
	{"name": "Priority support", "quantity": 1, "unit_amount": 14900}]}`

var invoiceRows = []string{"Team seat|4|$24.50|$98.00", "Extra storage|2|$11.99|$23.98", "Priority support|1|$149.00|$149.00"}

// belowTable and inTableFoot show an invoice with lines such as "Tax|$21.68".
func belowTable(lines ...string) string {
	html := sheet("Item|Qty|Price|Amount", invoiceRows, "")
	for _, line := range lines {
		html += `<div style="display:flex;justify-content:space-between;width:500px"><span>` + strings.Replace(line, "|", "</span><span>", 1) + "</span></div>"
	}
	return html
}

func inTableFoot(lines ...string) string {
	return sheet("Item|Qty|Price|Amount", invoiceRows, strings.ReplaceAll(strings.Join(lines, "<tr><th>"), "|", "|||"))
}

func TestTheFootOfABillAddsUp(t *testing.T) {
	t.Run("below the table", func(t *testing.T) { checkBills(t, belowTable) })
	t.Run("in its foot", func(t *testing.T) { checkBills(t, inTableFoot) })
}

func checkBills(t *testing.T, invoicePage func(lines ...string) string) {
	const subtotal, shipping, tax = "Subtotal|$270.98", "Shipping|$7.95", "Tax|$21.68"
	invoice, withTotal := auto(invoiceData), auto(strings.Replace(invoiceData, "{", `{"subtotal": 27098, "total": 30061, `, 1))
	off := is("wrong: the subtotal and the lines below it come to $300.61")
	runClaims(t, []claimsCase{
		{"right", invoice, invoicePage(subtotal, shipping, tax, "Total|$300.61"), nil},
		{"with a discount", invoice, invoicePage(subtotal, "Discount|$15.00", shipping, tax, "Total|$285.61"), nil},
		{"a tax that is said to be included", invoice, invoicePage(subtotal, shipping, "Tax (included)|$21.68", "Total|$278.93"), nil},
		{"a tax that works out as included", auto(strings.Replace(invoiceData, "2168", "4649", 1)), invoicePage(subtotal, shipping, "VAT|$46.49", "Total|$278.93"), nil},
		{"a total before tax", invoice, invoicePage(subtotal, shipping, "Total before tax|$278.93", tax, "Total|$300.61"), nil},
		{"a line for information", auto(strings.Replace(invoiceData, "{", `{"hold": 30000, `, 1)),
			invoicePage("Subtotal · 7 items|$270.98", "Discount|$15.00", "Shipping|<s>$7.95</s> Free", tax, "Security hold|$300.00", "Total|$277.66"), nil},
		{"a sum of each column", invoice, sheet("Item|Qty|Price|Amount", invoiceRows, "Total|7|$185.49|$270.98"), nil},
		{"no tax", invoice, invoicePage(subtotal, shipping, tax, "Total|$278.93"), off},
		{"no tax, where the data has the total", withTotal, invoicePage(subtotal, shipping, tax, "Total|$278.93"), off},
		{"no shipping", invoice, invoicePage(subtotal, shipping, tax, "Order total|$292.66"), off},
		{"the subtotal again", invoice, invoicePage(subtotal, shipping, tax, "Total|$270.98"), off},
		{"ten too many", invoice, invoicePage(subtotal, shipping, tax, "Total|$310.61"), off},
		{"no quantities", invoice, invoicePage("Subtotal|$185.49", shipping, tax, "Total|$215.12"), is("wrong: leaves out the quantities: the lines add up to $270.98")},
	}, expectClaims)
}

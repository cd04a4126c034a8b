package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

const pageSize = 20

type customer struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Email   string `json:"-"`
	Balance string `json:"-"`
}

type settings struct {
	Company string `json:"company"`
	Digest  bool   `json:"digest"`
}

// sandbox is one browser's copy of the data, so that runs can change it side by side.
type sandbox struct {
	settings  settings
	customers []customer
}

func (s *server) sandboxOf(w http.ResponseWriter, r *http.Request) *sandbox {
	if box := s.sandboxes[cookie(r, "sandbox")]; box != nil {
		return box
	}
	id, box := rand.Text(), &sandbox{settings: settings{Company: "Example Ltd"}}
	for _, place := range strings.Fields("Alder Birch Cedar Elm Hazel Juniper Larch Maple Rowan Willow") {
		for _, trade := range strings.Fields("Bakery Books Cycles Dental Florist") {
			n := len(box.customers) + 1
			box.customers = append(box.customers, customer{n, place + " " + trade,
				strings.ToLower(trade + "@" + place + ".example"), fmt.Sprintf("$%d.50", 100+17*n)})
		}
	}
	s.sandboxes[id] = box
	setCookie(w, "sandbox", id)
	return box
}

func (s *server) showSettings(w http.ResponseWriter, _ *http.Request, box *sandbox) {
	render(w, "settings", box.settings)
}

func (s *server) saveSettings(w http.ResponseWriter, r *http.Request, box *sandbox) {
	var sent settings
	if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	switch s.bug {
	case saveFails:
		http.Error(w, "The database is read-only.", http.StatusInternalServerError)
	case settingReverts:
		box.settings.Company = sent.Company
	default:
		box.settings = sent
	}
}

func (s *server) showCustomers(w http.ResponseWriter, _ *http.Request, box *sandbox) {
	render(w, "customers", len(box.customers))
}

func (s *server) listCustomers(w http.ResponseWriter, r *http.Request, box *sandbox) {
	all := box.customers
	if s.bug == shortList {
		all = all[:len(all)/pageSize*pageSize] // the last page is lost unless it is full
	}
	offset, _ := strconv.Atoi(r.FormValue("offset"))
	rest := all[min(max(offset, 0), len(all)):]
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(rest[:min(pageSize, len(rest))]) // the browser may have gone
}

// find returns the index of the customer that the request names, or answers 404.
func (box *sandbox) find(w http.ResponseWriter, r *http.Request) (index int, found bool) {
	index = slices.IndexFunc(box.customers, func(c customer) bool { return strconv.Itoa(c.ID) == r.PathValue("id") })
	if index < 0 {
		http.NotFound(w, r)
	}
	return index, index >= 0
}

func (s *server) showCustomer(w http.ResponseWriter, r *http.Request, box *sandbox) {
	index, found := box.find(w, r)
	if !found {
		return
	}
	shown := box.customers[index]
	if s.bug == wrongRecord {
		shown = box.customers[(index+1)%len(box.customers)]
	}
	render(w, "customer", map[string]any{"ID": r.PathValue("id"), "Customer": shown, "WideDialog": s.bug == dialogOffScreen})
}

func (s *server) deleteCustomer(w http.ResponseWriter, r *http.Request, box *sandbox) {
	if index, found := box.find(w, r); found && s.bug != deleteIgnored {
		box.customers = slices.Delete(box.customers, index, index+1)
	}
}

package promises

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/types"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/entry/cli"
	"github.com/uiproof/uiproof/internal/entry/mcp"
	"github.com/uiproof/uiproof/internal/making/generate"
	"github.com/uiproof/uiproof/internal/records/trend"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

var update = flag.Bool("update", false, "add the new names to surface.txt")

const module = "github.com/uiproof/uiproof"

// surface has a line for each thing that a program or a script can depend on.
type surface []string

func (s *surface) add(format string, args ...any) { *s = append(*s, fmt.Sprintf(format, args...)) }

func TestSurfaceOnlyGrows(t *testing.T) {
	var now surface
	now.addPackages(t)
	now.addCommand(cli.Command())
	now.addKeys("config ", reflect.TypeFor[scenarios.Config](), nil)
	now.addKeys("results ", reflect.TypeFor[results.Record](), nil)
	now.addKeys("trend ", reflect.TypeFor[trend.Trend](), nil)
	now.addKeys("generator-request ", reflect.TypeFor[generate.Request](), nil)
	now.addKeys("check-element ", reflect.TypeFor[checks.Element](), nil)
	now.addTools(t)
	now.addRoutes(t)
	for _, name := range checks.Builtin().Catalogue().Names() {
		now.add("rule %s", name)
	}
	for _, rule := range gates.ScenarioRules() {
		now.add("rule %s", rule.ID)
	}

	promised := strings.FieldsFunc(string(must(os.ReadFile("surface.txt"))), func(r rune) bool { return r == '\n' || r == '\r' })
	if *update {
		promised = slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, now))))
		check(t, os.WriteFile("surface.txt", []byte(strings.Join(promised, "\n")+"\n"), 0o644))
	}
	for _, line := range promised {
		if !slices.Contains(now, line) {
			t.Errorf("a release has promised this, and it is gone or changed: %s", line)
		}
	}
	for _, line := range now {
		if !slices.Contains(promised, line) {
			t.Errorf(`this is new; if it is to be a promise, run "make generate": %s`, line)
		}
	}
}

func (s *surface) addPackages(t *testing.T) {
	for _, p := range must(packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module+"/...")) {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		for _, err := range p.Errors {
			t.Fatal(err)
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				s.addObject("go "+p.Name+"."+name, object)
			}
		}
	}
	for _, line := range *s {
		if strings.Contains(line, "internal/") {
			t.Errorf("an internal type would become a promise: %s", line)
		}
	}
}

func (s *surface) addObject(name string, object types.Object) {
	if constant, ok := object.(*types.Const); ok && constant.Val().Kind().String() == "String" {
		s.add("%s %s = %s", name, spell(object.Type()), constant.Val())
		return
	} else if _, ok := object.(*types.TypeName); !ok {
		s.add("%s %s", name, spell(object.Type()))
		return
	}
	switch shape := object.Type().Underlying().(type) {
	case *types.Struct:
		s.add("%s struct", name)
		if types.Comparable(shape) { // a new field that is a slice would break == and its use as a key
			s.add("%s comparable", name)
		}
		for field := range shape.Fields() {
			if field.Exported() {
				s.add("%s.%s %s", name, field.Name(), spell(field.Type()))
			}
		}
	default: // an interface is one line, since a new method would break those who implement it
		s.add("%s %s", name, spell(shape))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			s.add("%s.%s %s", name, method.Obj().Name(), spell(method.Type()))
		}
	}
}

// spell writes a type without the names of its parameters, which may change.
func spell(of types.Type) string {
	if signature, ok := of.(*types.Signature); ok {
		unnamed := func(list *types.Tuple) *types.Tuple {
			var bare []*types.Var
			for v := range list.Variables() {
				bare = append(bare, types.NewParam(0, nil, "", v.Type()))
			}
			return types.NewTuple(bare...)
		}
		of = types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
	}
	return types.TypeString(of, func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module+"/") })
}

func (s *surface) addCommand(command *cobra.Command) {
	s.add("command %s", command.CommandPath())
	command.Flags().VisitAll(func(f *pflag.Flag) {
		takes := map[bool]string{true: " VALUE"}[f.NoOptDefVal == ""]
		if s.add("command %s --%s%s", command.CommandPath(), f.Name, takes); f.Shorthand != "" {
			s.add("command %s -%s%s", command.CommandPath(), f.Shorthand, takes)
		}
	})
	for _, child := range command.Commands() {
		s.addCommand(child)
	}
}

// addKeys lists the JSON keys below a path. within holds the types that lead to it, since one can hold itself.
func (s *surface) addKeys(path string, of reflect.Type, within []reflect.Type) {
	switch kind := of.Kind(); {
	case kind == reflect.Pointer:
		s.addKeys(path, of.Elem(), within)
	case kind == reflect.Slice:
		s.addKeys(strings.TrimSuffix(path, ".")+"[].", of.Elem(), within)
	case kind == reflect.Map:
		s.addKeys(path+"*.", of.Elem(), within)
	case kind == reflect.Struct && of != reflect.TypeFor[time.Time]() && !slices.Contains(within, of):
		for _, field := range reflect.VisibleFields(of) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				s.add("%s%s", path, key)
				s.addKeys(path+key+".", field.Type, append(within, of))
			}
		}
	}
}

func (s *surface) addTools(t *testing.T) {
	toServer, fromClient := io.Pipe()
	toClient, fromServer := io.Pipe()
	served, root := make(chan error), t.TempDir()
	go func() {
		err := mcp.Serve(t.Context(), mcp.Options{Root: root}, toServer, fromServer)
		_ = fromServer.Close()
		served <- err
	}()
	session := must(sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: toClient, Writer: fromClient}, nil))
	for _, tool := range must(session.ListTools(t.Context(), nil)).Tools {
		s.add("mcp %s", tool.Name)
		input := recode[jsonschema.Schema](t, tool.InputSchema)
		for name := range input.Properties {
			if s.add("mcp %s %s", tool.Name, name); !slices.Contains(input.Required, name) {
				s.add("mcp %s %s is optional", tool.Name, name)
			}
		}
	}
	check(t, session.Close())
	check(t, <-served)
}

// addRoutes reads the service's description, which its own tests hold against what it does.
func (s *surface) addRoutes(t *testing.T) {
	described := recode[struct {
		Paths      map[string]map[string]struct{ Responses map[string]any }
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}](t, json.RawMessage(must(os.ReadFile("../entry/serve/openapi.json"))))
	for path, methods := range described.Paths {
		for method, route := range methods {
			for status := range route.Responses {
				s.add("serve %s %s %s", strings.ToUpper(method), path, status)
			}
		}
	}
	for name, schema := range described.Components.Schemas {
		for key := range schema.Properties {
			s.add("serve %s.%s", name, key)
		}
	}
}

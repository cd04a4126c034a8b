package flow_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/internal/seeing/login"
)

// staging is a reserved name that only the proxy knows.
const staging = "staging.test"

func selfSigned(t *testing.T) tls.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{DNSNames: []string{staging}, Subject: pkix.Name{CommonName: staging}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	return tls.Certificate{Certificate: [][]byte{certificate}, PrivateKey: key}
}

// officeProxy stands for a proxy that wants a password, with one app behind it on http and https. It
// returns its own host, and a PEM file with the app's certificate.
func officeProxy(t *testing.T, site http.Handler) (host, caFile string) {
	plain, secure := httptest.NewServer(site), httptest.NewUnstartedServer(site)
	secure.TLS = &tls.Config{Certificates: []tls.Certificate{selfSigned(t)}}
	secure.StartTLS()
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	servers := map[string]*httptest.Server{staging + ":80": plain, staging + ":443": secure}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("ada:s3cret")):
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method != http.MethodConnect && r.Host == staging:
			site.ServeHTTP(w, r)
		case r.Method == http.MethodConnect && servers[r.Host] != nil:
			tunnel(t, w, servers[r.Host])
		default:
			t.Errorf("the proxy was asked for %s", r.Host)
		}
	}))
	t.Cleanup(proxy.Close)
	caFile = filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o644); err != nil {
		t.Fatal(err)
	}
	return proxy.Listener.Addr().String(), caFile
}

func tunnel(t *testing.T, w http.ResponseWriter, to *httptest.Server) {
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		t.Error(err)
		return
	}
	defer client.Close()
	server, err := net.Dial("tcp", to.Listener.Addr().String())
	if err != nil {
		return // the test is over
	}
	fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

func useProxy(t *testing.T, address string) {
	for name, value := range map[string]string{"HTTP_PROXY": address, "HTTPS_PROXY": address, "NO_PROXY": "", "no_proxy": ""} {
		t.Setenv(name, value)
	}
}

func TestAnAppBehindAProxy(t *testing.T) {
	local := serve(t, routes{"/": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `say("local script")`)
	})})
	forbidden := serve(t, routes{"/": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another origin was reached") })})
	site := http.NewServeMux()
	site.Handle("/socket", websocket.Handler(func(socket *websocket.Conn) { fmt.Fprint(socket, "socket") }))
	site.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s %s", body, r.URL.RawQuery)
	})
	site.Handle("/", page(`<body><script>
		const say = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }));
		say(location.origin);
		fetch("/echo?a;b", { method: "POST", body: "posted" }).then((answer) => answer.text()).then(say);
		new WebSocket(location.origin.replace("http", "ws") + "/socket").onmessage = (event) => say(event.data);
		for (const [name, address] of [["far", "wss://other.test"], ["near", "`+strings.Replace(forbidden.URL, "http", "ws", 1)+`"]])
			new WebSocket(address).onerror = () => say(name + " refused");
		</script><script src="`+local.URL+`"></script>`))
	proxy, caFile := officeProxy(t, site)
	config := patient()
	config.App.CAFile = caFile

	for _, address := range []string{"http://" + staging, "https://" + staging} {
		useProxy(t, "http://ada:s3cret@"+proxy)
		session := open(t, setupFor(t, config, address, address, local.URL))
		for _, text := range []string{address, "posted a;b", "socket", "far refused", "near refused", "local script"} {
			play(t, session, fmt.Sprintf("assert = 'visible', target.text = %q", text))
		}

		dead := httptest.NewServer(nil)
		dead.Close()
		for through, want := range map[string]string{"http://ada:wrong@" + proxy: "user name and password", dead.URL: "to NO_PROXY"} {
			useProxy(t, through)
			a, err := app.Open(t.Context(), app.Options{Config: config, URL: address, AllowOrigins: []string{address}})
			if err != nil {
				t.Fatal(err)
			}
			a.Close()
			if !strings.Contains(a.Down, "through the proxy 127.0.0.1:") || !strings.Contains(a.Down, want) || strings.Contains(a.Down, "wrong") {
				t.Errorf("%s: %s", through, a.Down)
			}
		}
	}
}

func TestEverySavedCookieReachesTheApp(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page("<ul><li>"+strings.ReplaceAll(r.Header.Get("Cookie"), "; ", "<li>"))(w, r)
	})})
	setup.Login = &login.State{Cookies: []login.Cookie{
		{Name: "none", Value: "1", SameSite: "None", Path: "/"},
		{Name: "__Host-secure", Value: "2", SameSite: "None", Secure: true, Path: "/"},
		{Name: "json", Value: `{"a":"b c"}`},
	}}
	for i := range setup.Login.Cookies {
		setup.Login.Cookies[i].Domain, setup.Login.Cookies[i].Expires = "127.0.0.1", -1
	}
	session := open(t, setup)
	for _, cookie := range setup.Login.Cookies {
		play(t, session, fmt.Sprintf("assert = 'visible', target.text = '%s=%s', timeout = '20s'", cookie.Name, cookie.Value))
	}

	setup.Login.Cookies[1].Secure = false
	if _, summary := run(t, setup, ""); !strings.Contains(summary, `the browser refuses the saved cookie "__Host-secure"`) {
		t.Error(summary)
	}
}

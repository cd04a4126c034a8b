package browser

import "testing"

func TestAResultIsCutFromItsReply(t *testing.T) {
	for reply, want := range map[string]string{
		`{"id":7,"result":{},"sessionId":"A"}`:                               `{}`,
		`{"id":7,"result":{"text":"},\"sessionId\":\"B"},"sessionId":"A"}`:   `{"text":"},\"sessionId\":\"B"}`,
		`{"id":7,"result":{"info":{},"sessionId":"B"},"sessionId":"A"}`:      `{"info":{},"sessionId":"B"}`,
		`{"id":7,"result":{"info":{},"sessionId":"B"}}`:                      "",
		`{"id":7,"error":{"code":-32000,"message":"no"},"sessionId":"A"}`:    "",
		`{"method":"Page.loadEventFired","params":{"id":7},"sessionId":"A"}`: "",
	} {
		got, ok := cutResult([]byte(reply))
		if string(got.Result) != want || ok != (want != "") || ok && got.ID != 7 {
			t.Errorf("%s gave %d, %s, %t", reply, got.ID, got.Result, ok)
		}
	}
}

package harness

import (
	"context"
	"fmt"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"
)

// Reply is the result of a protocol call.
type Reply = gjson.Result

// Call makes one protocol call on a connection of its own.
func Call(socket, method string, params map[string]any) (Reply, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, socket, nil) //nolint:bodyclose // The connection owns the body.
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	if params == nil {
		params = map[string]any{}
	}
	err = wsjson.Write(ctx, conn, map[string]any{"id": 1, "method": method, "params": params})
	for err == nil {
		var data []byte
		_, data, err = conn.Read(ctx)
		message := gjson.ParseBytes(data)
		if refusal := message.Get("error.message"); refusal.Exists() {
			return Reply{}, fmt.Errorf("%s: %s", method, refusal)
		}
		if message.Get("id").Exists() {
			return message.Get("result"), nil
		}
	}
	return Reply{}, fmt.Errorf("%s: %w", method, err)
}

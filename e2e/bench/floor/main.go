// Command floor is the least that a Go process can do with a tab: dial its socket and evaluate once.
package main

import (
	"context"
	"log"
	"os"

	"github.com/coder/websocket"
)

func main() {
	ctx := context.Background()
	socket, _, err := websocket.Dial(ctx, os.Args[1], nil)
	if err == nil {
		err = socket.Write(ctx, websocket.MessageText, []byte(`{"id":1,"method":"Runtime.evaluate","params":{"expression":"1"}}`))
	}
	if err == nil {
		_, _, err = socket.Read(ctx)
	}
	if err != nil {
		log.Fatal(err)
	}
}

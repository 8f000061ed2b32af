package cdp

import (
	"bytes"
	"context"
	"encoding/base64"
	"io"
)

// The browser answers a read only once it has this much, or the end.
const streamChunkBytes = 256 << 10

type stream struct {
	ctx     context.Context
	session *Session
	handle  string
	chunk   bytes.Reader
	ended   bool
}

// Stream reads one of the protocol's streams, a chunk at a time, until ctx ends.
func (s *Session) Stream(ctx context.Context, handle string) io.ReadCloser {
	return &stream{ctx: ctx, session: s, handle: handle}
}

func (s *stream) Read(into []byte) (int, error) {
	for s.chunk.Len() == 0 && !s.ended {
		read, err := s.session.Call(s.ctx, "IO.read", Params{"handle": s.handle, "size": streamChunkBytes})
		if err != nil {
			return 0, err
		}
		text := read.Get("data").Str
		data := []byte(text)
		if read.Get("base64Encoded").Bool() {
			if data, err = base64.StdEncoding.DecodeString(text); err != nil {
				return 0, err
			}
		}
		s.chunk.Reset(data)
		s.ended = read.Get("eof").Bool()
	}
	return s.chunk.Read(into)
}

func (s *stream) Close() error {
	s.session.Send("IO.close", Params{"handle": s.handle})
	return nil
}

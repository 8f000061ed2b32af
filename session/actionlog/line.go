package actionlog

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/seal"
)

// line is an entry as the file has it. Only its number is in the clear, so that appending opens nothing.
type line struct {
	Version int    `json:"version"`
	Number  int    `json:"n"`
	Sealed  string `json:"sealed"`

	raw []byte // in version 1, the entry itself
}

func (l Log) parse(text []byte) (lines []line, err error) {
	for raw := range bytes.SplitSeq(text, []byte("\n")) {
		if !gjson.ValidBytes(raw) {
			continue
		}
		fields := gjson.GetManyBytes(raw, "version", "n", "sealed")
		if fields[0].Int() > version {
			return nil, newerFormat(l.current)
		}
		lines = append(lines, line{int(fields[0].Int()), int(fields[1].Int()), fields[2].Str, raw})
	}
	return lines, nil
}

func (l Log) readFile(path string) ([]line, error) {
	text, err := home.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return l.parse(text)
}

// encode puts the line break first, so that half a line from a killed process spoils no other.
func (l Log) encode(ctx context.Context, number int, object []byte) ([]byte, error) {
	sealed, err := l.keys.Seal(ctx, seal.ByKey, object)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(line{Version: version, Number: number, Sealed: string(sealed)})
	return append([]byte("\n"), text...), err
}

// object returns the entry without its number.
func (l Log) object(ctx context.Context, stored line) ([]byte, error) {
	if stored.Version < version {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(stored.raw, &fields); err != nil {
			return nil, err
		}
		delete(fields, "version")
		delete(fields, "n")
		return json.Marshal(fields)
	}
	object, err := l.keys.Open(ctx, fmt.Sprintf("action %d of session %s", stored.Number, l.name), []byte(stored.Sealed))
	if err != nil {
		return nil, fault.New("damaged_file", "%w", err).WithHint("restore keys/local.key in the home folder, or run tabwire -s %s actions --clear", l.name)
	}
	return object, nil
}

// sealOldEntries rewrites a log of version 1, which held its entries in the clear. The newer file comes last, as
// its last line is what says that this is still to do.
func (l Log) sealOldEntries(ctx context.Context) error {
	for _, path := range []string{l.older, l.current} {
		lines, err := l.readFile(path)
		if err != nil {
			return err
		}
		var text []byte
		for _, stored := range lines {
			object, err := l.object(ctx, stored)
			if err == nil {
				object, err = l.encode(ctx, stored.Number, object)
			}
			if err != nil {
				return err
			}
			text = append(text, object...)
		}
		if text != nil {
			if err := home.Write(path, text); err != nil {
				return err
			}
		}
	}
	recording, err := l.Recording()
	if err != nil || recording == nil {
		return err
	}
	return l.save(ctx, *recording)
}

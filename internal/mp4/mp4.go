// Package mp4 puts one track of encoded video into an MP4 file.
package mp4

import (
	"bytes"
	"encoding/binary"
	"slices"
	"time"
)

// Sample is one encoded frame.
type Sample struct {
	Data   []byte
	Length time.Duration
	Key    bool
}

// Track is a video whose samples are shown in the order in which they are decoded.
type Track struct {
	Width, Height uint16
	// AVC is the decoder configuration of H.264. Without one, the samples are VP9 of profile 0.
	AVC     []byte
	Samples []Sample
}

const (
	ticksPerSecond uint32 = 1000
	fixedOne       uint32 = 1 << 16
	// noFlags starts most boxes: version 0, and no flags.
	noFlags uint32 = 0
	one     uint32 = 1
)

// File has the index first, so that a player can start before it has the rest.
func (t Track) File() []byte {
	var data []byte
	for _, sample := range t.Samples {
		data = append(data, sample.Data...)
	}
	kind := box("ftyp", []byte("isom"), uint32(0), []byte("isommp41"))
	start := len(kind) + len(t.movie(0)) + len(box("mdat"))
	return slices.Concat(kind, t.movie(uint32(start)), box("mdat", data))
}

// movie is the index, for samples that lie together from start on. The layouts are those of ISO/IEC 14496-12.
func (t Track) movie(start uint32) []byte {
	var lengths, sizes, keys []uint32
	var total uint32
	for i, sample := range t.Samples {
		ticks := uint32(max(sample.Length.Milliseconds(), 1))
		total, lengths, sizes = total+ticks, append(lengths, 1, ticks), append(sizes, uint32(len(sample.Data)))
		if sample.Key {
			keys = append(keys, uint32(i+1))
		}
	}
	const enabled, selfContained, noLanguage = uint32(3), uint32(1), uint16(0x55c4)
	count, identity := uint32(len(t.Samples)), []uint32{fixedOne, 0, 0, 0, fixedOne, 0, 0, 0, 1 << 30}
	table := box("stbl",
		box("stsd", noFlags, one, t.format()),
		box("stts", noFlags, count, lengths),
		box("stss", noFlags, uint32(len(keys)), keys),
		box("stsc", noFlags, one, one, count, one),
		box("stsz", noFlags, zeros(4), count, sizes),
		box("stco", noFlags, one, start))
	media := box("mdia",
		box("mdhd", noFlags, zeros(8), ticksPerSecond, total, noLanguage, zeros(2)),
		box("hdlr", noFlags, zeros(4), []byte("vide"), zeros(13)),
		box("minf", box("vmhd", one, zeros(8)), box("dinf", box("dref", noFlags, one, box("url ", selfContained))), table))
	return box("moov",
		box("mvhd", noFlags, zeros(8), ticksPerSecond, total, fixedOne, zeros(12), identity, zeros(24), uint32(2)),
		box("trak", box("tkhd", enabled, zeros(8), one, zeros(4), total, zeros(16), identity, t.Width, zeros(2), t.Height, zeros(2)), media))
}

func (t Track) format() []byte {
	// Version 1; profile 0, level 4; 8 bits in 4:2:0; colours as the stream says.
	name, configuration := "vp09", box("vpcC", []byte{1, 0, 0, 0, 0, 40, 0x82, 2, 2, 2, 0, 0})
	if len(t.AVC) > 0 {
		name, configuration = "avc1", box("avcC", t.AVC)
	}
	const dpi, depth = 72 * fixedOne, uint16(24)
	return box(name, zeros(6), uint16(1), zeros(16), t.Width, t.Height, dpi, dpi, zeros(4), uint16(1), zeros(32), depth, int16(-1), configuration)
}

func box(name string, fields ...any) []byte {
	var content bytes.Buffer
	for _, field := range fields {
		_ = binary.Write(&content, binary.BigEndian, field) // Each has a fixed size.
	}
	const header = 8
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(header+content.Len())), []byte(name), content.Bytes())
}

func zeros(count int) []byte { return make([]byte, count) }

package diff

import (
	"image"
	"image/color"
	"slices"
	"testing"
)

// row draws greys side by side, on one line.
func row(greys ...uint8) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, len(greys), 1))
	for x, grey := range greys {
		picture.SetRGBA(x, 0, color.RGBA{grey, grey, grey, 255})
	}
	return picture
}

func TestWhatDiffersToTheEye(t *testing.T) {
	mask := &color.RGBA{7, 7, 7, 255}
	for name, each := range map[string]struct {
		base, now *image.RGBA
		pixels    int
	}{
		"the same":               {row(0, 255), row(0, 255), 0},
		"rounding":               {row(250, 250), row(255, 255), 0},
		"a pale background":      {row(255, 255), row(240, 240), 2},
		"the smoothing of edges": {row(0, 120, 255), row(0, 150, 255), 0},
		"a lighter stroke":       {row(255, 30, 255), row(255, 60, 255), 1},
		"a moved edge":           {row(0, 255, 255), row(0, 0, 255), 1},
		"a wider picture":        {row(0), row(0, 0, 0), 2},
		"a mask in either":       {row(7, 200, 0), row(90, 7, 255), 1},
	} {
		if got := Of(each.base, each.now, mask).Pixels; got != each.pixels {
			t.Errorf("%s: %d pixels differ, want %d", name, got, each.pixels)
		}
	}
}

func TestRegionsJoinWhatIsClose(t *testing.T) {
	base := make([]uint8, 100)
	now := slices.Clone(base)
	now[2], now[11], now[90] = 255, 255, 255
	found := Of(row(base...), row(now...), nil)
	if want := []image.Rectangle{image.Rect(2, 0, 12, 1), image.Rect(90, 0, 91, 1)}; !slices.Equal(found.Regions, want) {
		t.Errorf("got %v, want %v", found.Regions, want)
	}
	if pictures := found.Pictures(20, 10); len(pictures) != 2 {
		t.Errorf("got %d pictures, want only the 2 with differences", len(pictures))
	}
}

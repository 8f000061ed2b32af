package scenario

import (
	"fmt"
	"image"
	_ "image/jpeg" // The formats of a screenshot.
	_ "image/png"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// describePicture runs "picture FILE [X,Y...]": it prints the format, the size and each point's colour as #rgb.
func describePicture(ts *testscript.TestScript, args []string) {
	file, err := os.Open(ts.MkAbs(args[0]))
	ts.Check(err)
	picture, format, err := image.Decode(file)
	ts.Check(err)
	ts.Check(file.Close())
	words := []string{format, fmt.Sprintf("%dx%d", picture.Bounds().Dx(), picture.Bounds().Dy())}
	for _, point := range args[1:] {
		var x, y int
		_, err := fmt.Sscanf(point, "%d,%d", &x, &y)
		ts.Check(err)
		r, g, b, _ := picture.At(x, y).RGBA()
		words = append(words, fmt.Sprintf("#%x%x%x", r>>12, g>>12, b>>12))
	}
	printLines(ts, strings.Join(words, " "))
}

package grid

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// fakeGrid draws the rows and columns in sight, and some more.
type fakeGrid struct {
	heights, widths []float64
	viewport        [2]float64 // down and across
	overscan        [2]int     // before and after
	indexed         bool
	// drawsLate keeps the last texts in recycled rows until the page has settled.
	drawsLate bool
	// hole is a row that is never drawn, or 0.
	hole int

	offset         [2]float64
	stale          bool
	scrolls, waits int
}

func textAt(y, x int) string { return fmt.Sprint(y, ":", x) }

func (g *fakeGrid) tracks(axis int, sizes []float64) (places []int, tracks []Track, within Range) {
	var all []Track
	for i, size := range sizes {
		all = append(all, Track{Position: within.End, Size: size})
		if within.End += size; g.indexed {
			all[i].Index = i + 1
		}
	}
	within.Size, within.Offset = g.viewport[axis], g.offset[axis]
	within.Max = max(within.End-within.Size, 0)
	first := slices.IndexFunc(all, func(t Track) bool { return t.end() > within.Offset })
	last := slices.IndexFunc(all, func(t Track) bool { return t.end() >= min(within.Offset+within.Size, within.End) })
	for i := max(first-g.overscan[0], 0); i <= min(last+g.overscan[1], len(all)-1); i++ {
		if axis == 0 && g.hole > 0 && i >= g.hole {
			break
		}
		all[i].Follows = len(tracks) > 0
		places, tracks = append(places, i), append(tracks, all[i])
	}
	within.Partial = len(tracks) < len(all)
	return places, tracks, within
}

func (g *fakeGrid) Read(context.Context) (Window, error) {
	ys, rows, down := g.tracks(0, g.heights)
	xs, columns, across := g.tracks(1, g.widths)
	w := Window{Down: down, Across: across}
	for i, track := range columns {
		w.Columns = append(w.Columns, Column{Track: track, Name: fmt.Sprint(xs[i])})
	}
	for i, track := range rows {
		row := Row{Track: track}
		for _, x := range xs {
			if row.Cells = append(row.Cells, new(textAt(ys[i], x))); g.stale {
				*row.Cells[len(row.Cells)-1] = textAt(i, x)
			}
		}
		w.Rows = append(w.Rows, row)
	}
	return w, nil
}

func (g *fakeGrid) Scroll(ctx context.Context, _ Window, top, left float64) error {
	now, _ := g.Read(ctx)
	g.offset = [2]float64{min(max(top, 0), now.Down.Max), min(max(left, 0), now.Across.Max)}
	g.stale = g.drawsLate
	g.scrolls++
	return nil
}

func (g *fakeGrid) Settle(context.Context) error {
	g.stale = false
	g.waits++
	return nil
}

func (*fakeGrid) Activity() int { return 0 }

func scan(t *testing.T, g *fakeGrid) *Scanner {
	t.Helper()
	before := g.offset
	now, _ := g.Read(t.Context())
	scanner := NewScanner(g, now)
	if err := scanner.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	if g.offset != before {
		t.Errorf("it was left at %v, and was found at %v", g.offset, before)
	}
	return scanner
}

func TestAScanEqualsTheData(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		sizes := func(count, least, spread int) (all []float64) {
			for range count {
				all = append(all, float64(least+random.IntN(spread)))
			}
			return all
		}
		g := &fakeGrid{
			heights: sizes(1+random.IntN(120), 20, 1+random.IntN(2)*random.IntN(400)), widths: sizes(1+random.IntN(20), 60, 1+random.IntN(300)),
			viewport: [2]float64{300, 700}, overscan: [2]int{random.IntN(8), random.IntN(8)}, indexed: random.IntN(2) == 0, drawsLate: random.IntN(4) == 0,
		}
		_ = g.Scroll(t.Context(), Window{}, random.Float64()*3000, random.Float64()*1000)
		_ = g.Settle(t.Context())
		scanner := scan(t, g)
		order := scanner.ColumnOrder()
		if scanner.Outcome != Ended || scanner.Shifted || len(scanner.Rows) != len(g.heights) || len(order) != len(g.widths) {
			t.Fatalf("seed %d: outcome %d, shifted %t, %d of %d rows, %d of %d columns", seed, scanner.Outcome, scanner.Shifted, len(scanner.Rows), len(g.heights), len(order), len(g.widths))
		}
		for y := range scanner.Rows {
			for x, place := range order {
				if got := scanner.Text(y, place); got != textAt(y, x) {
					t.Fatalf("seed %d: row %d, column %d is %q", seed, y, x, got)
				}
			}
		}
	}
}

func evenGrid(rows int) *fakeGrid {
	return &fakeGrid{heights: slices.Repeat([]float64{30}, rows), widths: []float64{100}, viewport: [2]float64{300, 700}, overscan: [2]int{10, 10}}
}

func TestAScanUsesAllThatIsDrawnAndSeldomWaits(t *testing.T) {
	g := evenGrid(3000)
	scan(t, g)
	if g.scrolls > 110 || g.waits > windowsChecked+2 {
		t.Errorf("3000 rows, 30 at a time, took %d scrolls and %d waits", g.scrolls, g.waits)
	}
}

func TestRoomThatIsNeverDrawnIsNoEnd(t *testing.T) {
	g := evenGrid(300)
	g.hole = 100
	if scanner := scan(t, g); scanner.Outcome != Stuck || len(scanner.Rows) != 100 {
		t.Errorf("outcome %d after %d rows", scanner.Outcome, len(scanner.Rows))
	}
}

package extract

import (
	"testing"

	"tabwire/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

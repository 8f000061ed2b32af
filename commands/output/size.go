package output

import "fmt"

// Size words a number of bytes.
func Size(bytes int64) string {
	switch {
	case bytes < 1e3:
		return fmt.Sprintf("%dB", bytes)
	case bytes < 1e6:
		return fmt.Sprintf("%.1fkB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1fMB", float64(bytes)/1e6)
}

module tabwire/refs/script/generate

go 1.26.0

require (
	github.com/evanw/esbuild v0.28.2
	github.com/tdewolff/parse/v2 v2.25.0
	golang.org/x/tools v0.53.0
)

require (
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

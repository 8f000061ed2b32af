// Package version says which tabwire this is.
package version

// Number is in the source, so that every way of building reports it. The archives and npm packages take theirs from here.
const Number = "0.2.0"

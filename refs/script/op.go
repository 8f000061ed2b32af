// Package script is the Go side of the in-page script in ../js: its bundles, and the types of its ops.
//
// An op is declared once, as a constant in the package that calls it:
//
//	const readField script.ElementOp[script.None, reading] = "forms.readField"
//
// The compiler checks each call against that, and go generate turns it into the types that the script is checked with.
package script

//go:generate go -C generate run .

import (
	"context"
	"strings"
)

// Op is a function of the script that works on a document. Its value is the bundle's name, a dot and its own.
type Op[Args, Result any] string

// ElementOp is one that works on an element, whose ref it gets as one more argument.
type ElementOp[Args, Result any] string

// None stands for no arguments, or no result.
type None = *struct{}

// Request is one use of an op.
type Request struct {
	Op   string `json:"op"`
	Args any    `json:"args,omitempty"`
	Ref  int    `json:"ref,omitempty"`
	// Kind is not sent.
	Kind Kind `json:"-"`
}

// Bundle names the bundle that has the op.
func (r Request) Bundle() string {
	bundle, _, _ := strings.Cut(r.Op, ".")
	return bundle
}

// Kind says what a request may do.
type Kind int

const (
	// Describes may give out refs, and so holds the tab's counter while it runs.
	Describes Kind = iota
	// Queries gives out none, and lets other commands on the tab go on meanwhile.
	Queries
	// Inputs changes the page as a person's input would, and so is never repeated.
	Inputs
)

// Document is a frame's.
type Document interface {
	RunInDocument(ctx context.Context, request Request, result any) error
}

// Element is one that has a ref.
type Element interface {
	RunOnElement(ctx context.Context, request Request, result any) error
}

// Call runs the op.
func (op Op[Args, Result]) Call(ctx context.Context, in Document, args Args) (result Result, err error) {
	err = in.RunInDocument(ctx, Request{Op: string(op), Args: args}, &result)
	return result, err
}

// Query runs an op that gives out no refs.
func (op Op[Args, Result]) Query(ctx context.Context, in Document, args Args) (result Result, err error) {
	err = in.RunInDocument(ctx, Request{Op: string(op), Args: args, Kind: Queries}, &result)
	return result, err
}

// Do runs an op whose result is of no interest.
func (op Op[Args, Result]) Do(ctx context.Context, in Document, args Args) error {
	_, err := op.Call(ctx, in, args)
	return err
}

// Call runs the op.
func (op ElementOp[Args, Result]) Call(ctx context.Context, on Element, args Args) (result Result, err error) {
	err = on.RunOnElement(ctx, Request{Op: string(op), Args: args}, &result)
	return result, err
}

// Do runs an op whose result is of no interest.
func (op ElementOp[Args, Result]) Do(ctx context.Context, on Element, args Args) error {
	_, err := op.Call(ctx, on, args)
	return err
}

// Input runs an op that stands in for a person's input.
func (op ElementOp[Args, Result]) Input(ctx context.Context, on Element, args Args) (result Result, err error) {
	err = on.RunOnElement(ctx, Request{Op: string(op), Args: args, Kind: Inputs}, &result)
	return result, err
}

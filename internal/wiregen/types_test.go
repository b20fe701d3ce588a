package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

const samplePath = "github.com/rowfall/rowfall/internal/wiregen/testdata/sample"

const wantRoot = `
export type Way = "up" | "down";

/**
 * A Root has a {@link Suit},
 * and more.
 */
export interface Root extends Base {
  /** in order */
  suits: Suit[];
  next: Root | null;
  count?: number;
  at?: string;
  size: "s" | "m";
  way: Way;
  raw: number;
  Flags: Record<string, boolean>;
}

export interface Base {
  id: number;
}

/** A Suit is one of two. */
export type Suit =
  /** red */
  | "hearts"
  | "spades";
`

func TestDeclarations(t *testing.T) {
	src, err := load(samplePath)
	if err != nil {
		t.Fatal(err)
	}
	declare := func(name string) *file {
		f := newFile(src)
		f.typeOf(src.packages[samplePath].Types.Scope().Lookup(name).Type())
		f.declareReferred()
		return f
	}

	root := declare("Root")
	if diff := cmp.Diff(wantRoot, root.text.String()); diff != "" || root.errs != nil {
		t.Errorf("errors: %v; text (-want +got):\n%s", root.errs, diff)
	}
	if declare("Vague").errs == nil {
		t.Error("raw JSON without a ts tag was given a type")
	}
}

package main

import (
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

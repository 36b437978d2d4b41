package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestWeightsShowsTheArithmetic(t *testing.T) {
	got := cli(t, "weights", "girder")
	require.Zero(t, got.status, got.stderr)
	assert.Regexp(t, `girder +4 kg +250 +recipe girder: 8 iron-plate × 1 kg = 8 kg`, got.stdout)
	assert.NotContains(t, got.stdout, "stone")
}

func TestWeightsAsJSON(t *testing.T) {
	got := cli(t, "weights", "--json")
	require.Zero(t, got.status, got.stderr)
	assert.Equal(t, "[2500,400,0]", gjson.Get(got.stdout, "[stone.weight,stone.capacity,reactor-core.capacity]").Raw)
	assert.Contains(t, gjson.Get(got.stdout, "reactor-core.why").Str, "too heavy")
}

func TestWeightsSuggestsAnItem(t *testing.T) {
	got := cli(t, "weights", "Iron plate")
	assert.Equal(t, exitInput, got.status)
	assert.Contains(t, got.stderr, `did you mean "iron-plate"?`)
}

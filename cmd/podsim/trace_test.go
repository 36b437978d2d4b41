package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func traceLines(t *testing.T, args ...string) []gjson.Result {
	got := cli(t, append([]string{"trace"}, args...)...)
	require.Zero(t, got.status, got.stderr)
	var lines []gjson.Result
	for line := range strings.Lines(got.stdout) {
		require.True(t, gjson.Valid(line))
		lines = append(lines, gjson.Parse(line))
	}
	return lines
}

func TestTracePrintsEveryTickOfAFlight(t *testing.T) {
	lines := traceLines(t, "--from", "verda:platform", "--to", "verda", "--wait", "7")
	phases := map[string]int{}
	for tick, line := range lines {
		require.EqualValues(t, tick, line.Get("tick").Int())
		phases[line.Get("phase").Str]++
	}
	assert.Equal(t, 7, phases["intermezzo"])
	last := lines[len(lines)-1]
	assert.Equal(t, `["arrival",0,0,0,1]`, last.Get("[phase,x,y,tilt,outside_opacity]").Raw)
	assert.Equal(t, "pod", last.Get(`draws.#(role=="pod").catalogue`).Str)

	alone := traceLines(t, "--procession", last.Get("procession").Str, "--outside")
	require.Len(t, alone, phases["arrival"])
	assert.Equal(t, lines[len(lines)-100].Get("y").Num, alone[len(alone)-100].Get("y").Num)
	assert.False(t, alone[0].Get(`draws.#(kind=="cover")`).Exists())
}

func TestTraceSaysWhatItCannotFind(t *testing.T) {
	for args, want := range map[string]outcome{
		"--from verda":                               {status: exitMisuse, stderr: "--from and --to"},
		"--from vreda --to verda":                    {status: exitInput, stderr: `did you mean "verda"?`},
		"--procession drop-desent":                   {status: exitInput, stderr: `did you mean "drop-descent"?`},
		"--from verda --to verda --pod cargopod":     {status: exitInput, stderr: `did you mean "cargo-pod"?`},
		"--from verda --to verda --style 77":         {status: exitInput, stderr: "its styles are"},
		"--from verda --to verda:platform --ground":  {status: exitInput, stderr: "no open ground"},
		"--from verda --to verda --wait 99999999999": {status: exitInput, stderr: "the wait must be"},
	} {
		got := cli(t, strings.Fields("trace "+args)...)
		assert.Equal(t, want.status, got.status, args)
		assert.Contains(t, got.stderr, want.stderr)
		assert.Empty(t, got.stdout)
	}
}

package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func trialJSON(t *testing.T, line string, more ...string) gjson.Result {
	t.Helper()
	got := cli(t, append(strings.Fields("trial "+line+" --json"), more...)...)
	require.Zero(t, got.status, got.stderr)
	require.True(t, gjson.Valid(got.stdout), got.stdout)
	return gjson.Parse(got.stdout)
}

func writeRules(t *testing.T, levitation string) string {
	path := filepath.Join(t.TempDir(), "rules.ini")
	require.NoError(t, os.WriteFile(path, []byte("[General]\nName=x\n[LEVITATION]\n"+levitation), 0o600))
	return path
}

func TestTrialDescent(t *testing.T) {
	mars := trialJSON(t, "descent --gravity 3.71 --density 0 --height 2000 --sink 50 --lag 8")
	assert.Equal(t, "landed", mars.Get("outcome").Str)
	assert.InDelta(t, 155.2, mars.Get("fuel_bound_kg").Num, 0.1)
	assert.InEpsilon(t, 156, mars.Get("fuel_kg").Num, 0.01)
	assert.InDelta(t, 0.5, mars.Get("touchdown_speed").Num, 0.05)

	assert.Less(t, trialJSON(t, "descent --planet maris --offset 150").Get("miss").Num, 0.5)
	dry := trialJSON(t, "descent --set pod.fuel=20")
	assert.Equal(t, "crashed", dry.Get("outcome").Str)
	assert.Greater(t, dry.Get("touchdown_speed").Num, 30.0)

	heavy := cli(t, "trial", "descent", "--gravity", "30")
	assert.Contains(t, heavy.stderr, "cannot carry")
	assert.Contains(t, heavy.stdout, "crashed after")
}

func TestTrialSplashdown(t *testing.T) {
	for mass, draft := range map[string]float64{"1000": 0.2439, "3000": 0.7317, "7000": 1.7073} {
		calm := trialJSON(t, "splashdown --calm --tilt 20 --mass "+mass)
		assert.InDelta(t, draft, calm.Get("draft").Num, 0.001)
		assert.Less(t, calm.Get("tilt_degrees").Num, 0.1)
	}
	assert.InDelta(t, 12, trialJSON(t, "splashdown --tilt 170 --for 20s").Get("tilt_degrees").Num, 8)
	assert.Equal(t, "sunk", trialJSON(t, "splashdown --mass 8300").Get("outcome").Str)
	assert.Equal(t, `["sunk",true]`, trialJSON(t, "splashdown --speed 16").Get("[outcome,breached]").Raw)
}

func TestTrialTug(t *testing.T) {
	end := func(line string, more ...string) string {
		return trialJSON(t, line, more...).Get("[arrived_frame,x,y]").Raw
	}
	assert.Equal(t, "[251,2434,0]", end("tug --to 2560,0"))
	assert.Equal(t, "[251,-2434,0]", end("tug --to -2560,0"))
	assert.Equal(t, "[244,2436,0]", end("tug --to 2560,0 --target"))

	slow, faster := writeRules(t, "IntentionalDriftVelocity=1.4"), writeRules(t, "IntentionalDriftVelocity=1.42")
	assert.Equal(t, "[167,166,166]", end("tug --to 256,256", "--rules", slow, faster))
	assert.Equal(t, "[null,0,0]", end("tug --to 256,256", "--rules", faster, "--rules", slow))
	assert.Equal(t, "[null,377,0]", end("tug --to 2560,0 --block 2,0", "--rules", writeRules(t, "")))
	assert.Contains(t, cli(t, "trial", "tug", "--rules", slow).stderr, "IntentionalDriftVelocity: is 1.4")

	hang := cli(t, "trial", "tug", "--rules", writeRules(t, "IntentionalDriftVelocity=300"))
	assert.Equal(t, exitInput, hang.status)
	assert.Contains(t, hang.stderr, "rules.ini:4: IntentionalDriftVelocity")
}

func TestTrialDrawsItsGraphs(t *testing.T) {
	svg, picture := filepath.Join(t.TempDir(), "a.svg"), filepath.Join(t.TempDir(), "a.png")
	assert.Contains(t, cli(t, "trial", "descent", "-o", svg).stdout, "█▇")
	text, err := os.ReadFile(svg)
	require.NoError(t, err)
	assert.Contains(t, string(text), ">vertical speed<")
	assert.Contains(t, string(text), ">set-down<")

	require.Zero(t, cli(t, "trial", "tug", "--to", "0,0", "-o", picture).status)
	file, err := os.Open(picture)
	require.NoError(t, err)
	defer file.Close()
	config, err := png.DecodeConfig(file)
	require.NoError(t, err)
	assert.Equal(t, 1000, config.Width)
}

func TestTrialNamesWhatIsWrong(t *testing.T) {
	for line, message := range map[string]string{
		"":                               "choose a trial",
		"descent --gravity NaN":          "planet.gravity: is NaN",
		"descent --height -1":            "height: is -1",
		"descent --set pod.hover.ride=9": "pod.hover.reach",
		"splashdown --mass 0":            "mass: is 0",
		"tug --to 5":                     "as X,Y",
		"tug --set drag=1":               `did you mean "planet.tugs.rules.Drag"`,
		"tug stray.ini":                  "--rules",
	} {
		got := cli(t, strings.Fields("trial "+line)...)
		assert.Equal(t, exitMisuse, got.status, line)
		assert.Contains(t, got.stderr, message)
	}
	assert.Contains(t, cli(t, "trial", "descent", "--planet", "verdo").stderr, "verda")
	assert.Regexp(t, `waves\[2].length +31 m`, cli(t, "trial", "splashdown", "--list").stdout)
}

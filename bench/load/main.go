//go:build unix

// Command load times loading the game's data, cold and cached, beside plain gopher-lua,
// and then loading ten times the usual mods. Without the game's data it does only the latter.
//
//	go run ./bench/load [-game DIR]
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/podsim/podsim/bench/internal/measure"
	"github.com/podsim/podsim/mods"
)

// gcPercent is what the podsim command sets while it loads.
const gcPercent = 600

func main() {
	game := flag.String("game", "", "the game's data folder")
	flag.Parse()
	runtime.GOMAXPROCS(1)
	if *game != "" {
		measureGame(*game)
	}
	debug.SetGCPercent(gcPercent)
	measureScaling()
}

func measureGame(game string) {
	cache, err := os.MkdirTemp("", "podsim-bench-load")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)

	load := func(cacheDir string) []mods.Mod {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
		loaded, err := mods.Load(context.Background(), mods.Options{Game: mods.Source{Path: game}, CacheDir: cacheDir})
		if err != nil {
			log.Fatal(err)
		}
		loaded.Close()
		return loaded.Mods
	}
	order := load(cache)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)

	seconds := func(work func()) func() float64 {
		return func() float64 {
			runtime.GC()
			return measure.CPU(work).Seconds()
		}
	}
	times := measure.Medians(
		seconds(func() { loadPlain(game, order) }),
		seconds(func() { load("") }),
		seconds(func() { load(cache) }),
	)
	plain, cold, cached := times[0], times[1], times[2]
	measure.Figure("plain gopher-lua, running only", plain, "s")
	measure.Figure("cold load, decoded", cold, "s")
	measure.Figure("cached load, decoded", cached, "s")
	measure.AtMost("cold / plain gopher-lua", cold/plain, 0.7)
	measure.AtMost("cached / cold", cached/cold, 0.1)
	measure.AtMost("MB taken from the system by a cold load", float64(memory.Sys)/1e6, 400)
}

// Example is a small game: build a pad and bays, request cargo from orbit, ride a
// pod down and fly its landing. From the ebitengine folder:
//
//	go run ./example
//	go run ./example -join LINK    # a link that "podsim serve" printed
//
// The keys are listed on the screen. It uses only what podsim exports, so it can
// be copied as the start of a game.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/podsim/podsim/mods"
)

const sampleRate = 48000

func main() {
	log.SetFlags(0)
	var options mods.Options
	link := flag.String("join", "", "play on the server that printed this `LINK`")
	mute := flag.Bool("mute", false, "play no sound, as a machine with no sound card must")
	flag.StringVar(&options.Game.Path, "game", "", "the game's data `FOLDER`, in place of the built-in content")
	flag.Func("mods", "a mods folder, a zip, or one mod's folder (repeatable)", func(path string) error {
		options.Mods = append(options.Mods, mods.Source{Path: path})
		return nil
	})
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatal("unexpected argument: to join a server, put -join before the link")
	}
	if err := run(options, *link, *mute); err != nil {
		log.Fatal(err)
	}
}

func run(options mods.Options, link string, mute bool) error {
	ctx := context.Background()
	loaded, err := mods.Load(ctx, options)
	if err != nil {
		return err
	}
	defer loaded.Close()

	var world session
	if link == "" {
		world, err = newLocal(loaded.Content)
	} else {
		world, err = join(ctx, loaded.Content, link)
	}
	if err != nil {
		return err
	}
	defer world.close()

	g, err := newGame(ctx, loaded, world)
	if err != nil {
		return err
	}
	if !mute {
		player, err := audio.NewContext(sampleRate).NewPlayerF32(g.speaker)
		if err != nil {
			return err
		}
		player.SetBufferSize(50 * time.Millisecond)
		player.Play()
	}
	ebiten.SetWindowTitle("podsim")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err = ebiten.RunGame(g); err != nil && strings.HasPrefix(err.Error(), "audio:") {
		return fmt.Errorf("%w\nTo play without sound, add -mute", err)
	}
	return err
}

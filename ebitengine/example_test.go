package ebitengine_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/bezier"
	"github.com/podsim/podsim/ebitengine"
	"github.com/podsim/podsim/mods"
	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/render"
	"github.com/podsim/podsim/render/scenery"
)

// A viewer is the least game that shows a world.
type viewer struct {
	world   *podsim.World
	stage   *scenery.Stage
	drawer  *ebitengine.Drawer
	speaker *ebitengine.Speaker
	sight   scenery.Sight
	frame   procession.Frame
}

func (v *viewer) Update() error {
	v.world.Step()
	if err := v.sight.Look(v.world, "verda"); err != nil {
		return err
	}
	v.speaker.Play(v.stage.Update(nil, &v.sight)...)
	return nil
}

func (v *viewer) Draw(screen *ebiten.Image) {
	v.stage.Frame(&v.frame, 0)
	v.drawer.Draw(screen, &v.frame)
}

func (v *viewer) Layout(width, height int) (int, int) { return width, height }

func Example() {
	loaded, err := mods.Load(context.Background(), mods.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer loaded.Close()
	v := &viewer{}
	if v.world, err = podsim.NewWorld(loaded.Content, podsim.Options{}); err != nil {
		log.Fatal(err)
	}
	if v.stage, err = scenery.New(context.Background(), loaded); err != nil {
		log.Fatal(err)
	}
	assets := render.NewAssets(v.stage, v.stage.Files(), nil)
	if v.drawer, err = ebitengine.NewDrawer(assets); err != nil {
		log.Fatal(err)
	}
	v.speaker = ebitengine.NewSpeaker(assets, 48000)

	// A game would now call ebiten.RunGame(v). This plays one tick of it.
	screen := ebiten.NewImage(320, 180)
	if err := v.Update(); err != nil {
		log.Fatal(err)
	}
	v.Draw(screen)
	_, _, _, alpha := screen.At(160, 90).RGBA()
	fmt.Println("the ground is drawn:", alpha == 0xffff)
	// Output: the ground is drawn: true
}

// Find the tile under the mouse.
func ExampleCamera() {
	frame := procession.Frame{Camera: bezier.Vec{X: 100}, Height: 20}
	toTiles := ebitengine.Camera(image.Rect(0, 0, 1280, 720), &frame)
	toTiles.Invert()
	x, y := toTiles.Apply(1000, 0)
	fmt.Printf("%.0f, %.0f\n", x, y)
	// Output: 110, -10
}

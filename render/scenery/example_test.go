package scenery_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/mods"
	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/render"
	"github.com/podsim/podsim/render/scenery"
)

// Paint a pad on verda, as a host does for each picture of its loop.
func Example() {
	loaded, err := mods.Load(context.Background(), mods.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer loaded.Close()
	world, err := podsim.NewWorld(loaded.Content, podsim.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := world.Apply(podsim.AddStation{Prototype: "cargo-landing-pad", Surface: "verda"}); err != nil {
		log.Fatal(err)
	}
	stage, err := scenery.New(context.Background(), loaded)
	if err != nil {
		log.Fatal(err)
	}
	renderer := render.NewRenderer(render.NewAssets(stage, stage.Files(), nil))

	var sight scenery.Sight
	world.Step()
	if err := sight.Look(world, "verda"); err != nil {
		log.Fatal(err)
	}
	sounds := stage.Update(nil, &sight)

	var frame procession.Frame
	stage.Frame(&frame, 0)
	picture := image.NewRGBA(image.Rect(0, 0, 640, 360))
	renderer.Draw(picture, &frame)

	fmt.Println(len(sounds), "sounds, and behind everything", stage.Files().Name(frame.Draws[0].Image.File))
	// Output: 0 sounds, and behind everything __base__/graphics/verda/ground.png
}

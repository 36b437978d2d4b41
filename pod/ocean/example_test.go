package ocean_test

import (
	"fmt"
	"log"

	"github.com/podsim/podsim/pod/ocean"
	"github.com/podsim/podsim/pod/rigid"
)

// The built-in pod falls upside down into calm water, and its ballast rights it.
func Example() {
	sea, err := ocean.NewSea(ocean.Water{Density: 1025}, 9.81)
	if err != nil {
		log.Fatal(err)
	}
	hull, err := ocean.NewHull(ocean.DefaultShape(), sea)
	if err != nil {
		log.Fatal(err)
	}
	body := rigid.Body{Position: rigid.Vec{Z: 3}, Attitude: rigid.Turn(rigid.Vec{X: 1}, 3)}
	var wetness ocean.Wetness
	for tick := range 3600 {
		hull.Step(&body, &wetness, 3000, rigid.Vec{X: 2000, Y: 2000, Z: 2000}, float64(tick)*rigid.TickSeconds)
	}
	fmt.Printf("draft %.2f m, tilt %.2f\n", hull.Draft(&body, 60), body.Attitude.Tilt())
	// Output: draft 0.73 m, tilt 0.00
}

func ExampleSea_Height() {
	sea, err := ocean.NewSea(ocean.DefaultWater(), 9.81)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f m\n", sea.Height(10, 5, 10))
	// Output: -1.195 m
}

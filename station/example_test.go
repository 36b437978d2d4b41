package station_test

import (
	"encoding/json"
	"fmt"

	"github.com/podsim/podsim/station"
)

func ExampleAddress() {
	for _, to := range []station.Address{
		{Station: 7},       // That pad or hub.
		{Surface: "verda"}, // The force's oldest pad there, or else the ground.
		{Surface: "verda", Ground: true, Position: station.Position{X: 40}},
		{Orbit: true},
	} {
		text, _ := json.Marshal(to)
		fmt.Printf("%s %s\n", to.Kind(), text)
	}
	// Output:
	// station {"station":7}
	// surface {"surface":"verda"}
	// surface {"surface":"verda","ground":true,"position":{"x":40,"y":0}}
	// orbit {"orbit":true}
}

func ExampleHistogram_Percentile() {
	deliveries := station.Histogram{Count: 100, Buckets: []station.Bucket{
		{Min: 1170, Max: 1183, Count: 95},
		{Min: 1980, Max: 1980, Count: 5},
	}}
	fmt.Println(deliveries.Percentile(50), deliveries.Percentile(99))
	// Output: 1183 1980
}
